const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Words that mostly begin a longer word without a hyphen, as in "overvoltage" and "therefore". */
export const PREFIXES = setOf(`
  after any back counter down electro every here inter micro other out over photo semi some super there thermo through
  trans under where with
`);

/** Technical English words that often form hyphenated compounds. Common word endings such as "able" are left out. */
export const COMPOUNDING_WORDS = setOf(`
  acting active address air aided alone ambient analog angle anode antibody area array assisted axis band base based
  bias biased binding bit board body built bus called capacitor carbon case cathode cell channel charge chip circuit
  clock closed coated code coil cold collector common compatible computer connected containing control controlled core
  cost coupled cross current cut cycle data defined dependent described device digital dimensional diode direct doped
  double drain drive driven driver drop dropout dual duty edge effect effective efficiency emitter emitting end energy
  executable fast feed field film first fixed flow flying forming forward four free frequency friendly front full
  function gain gate general grade grain ground half hand heat held high higher hole hot impedance implemented
  independent induced input insulated ion junction known large layer lead left level light like limit limited limiting
  line linear load locked logic long loop loss low lower machine made magnetic making medium memory mentioned metal mode
  mount mounted negative noise non off one only open operated order oriented output oxide package part pass peak
  performance phase pin plane point port positive power powered pressure processing programmable proof protected pull
  pulse purpose push quality rail random range rate rated read readable real rear recovery reference related repetitive
  resistance resistant resolution reverse right rolled saving scale second section sectional self sense sensing
  sensitive series shaped short side signal silicon single size sized slow small solid soluble source space specific
  speed stage stand state steady step strength supply surface switch switched switching system temperature term terminal
  thermal thick thin third three time transistor transitory trigger triggered turn two type ultra user value volatile
  voltage volume water wave way weight well wheel wide width wire write zero
`);
