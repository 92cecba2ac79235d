import type { ParameterKey, RecordKind } from '../../domain/document-class.js';
import type { Random } from '../../domain/random.js';
import type { Draft } from '../../extract/records/draft.js';

/** A parameter, and the keys that it has. */
export interface GeneratedRow {
  draft: Draft;
  keys: string[];
}

const BEFORE = ['Maximum', 'Minimum', 'Typical', 'DC', 'Total', 'Static', 'Continuous', 'Max.', 'Internal', 'Digital'];
const AFTER = [
  'range',
  '(Note)',
  'per diode',
  'per channel',
  '(pin 3)',
  '(DC)',
  ', SO package',
  ', all inputs',
  '(typical)',
  ', commercial',
];
/** Wordings that turn a parameter into a different one, with what they add to its unit. */
const DERIVED: [wording: (name: string) => string, perUnit?: string][] = [
  [(name) => `${name} drift`, '/K'],
  [(name) => `Temperature coefficient of ${name}`, '/K'],
  [(name) => `${name} vs. temperature`, '/K'],
  [(name) => `${name} slew rate`, '/s'],
  [(name) => `Change in ${name}`],
  [(name) => `${name} hysteresis`],
  [(name) => `${name} matching`],
  [(name) => `${name} ripple`],
];
/** Common parameters that have no key, but whose names or symbols resemble a key's. */
const OTHERS = [
  ['Soldering temperature', 'Tsd', '°C'],
  ['Lead temperature', 'TL', '°C'],
  ['Thermal shutdown temperature', 'TSD', '°C'],
  ['Input leakage current', 'II', 'A'],
  ['Input current', 'IIN', 'A'],
  ['Input/output current', 'II/O', 'A'],
  ['SW leakage current', 'ILKG', 'A'],
  ['Pin leakage current', '', 'A'],
  ['Drive current', '', 'A'],
  ['Base current', 'IB', 'A'],
  ['Charge current', 'ICHG', 'A'],
  ['Sink current', '', 'A'],
  ['Drain-gate voltage', 'VDG', 'V'],
  ['Emitter-collector voltage', 'VECO', 'V'],
  ['Enable threshold voltage', 'VTH', 'V'],
  ['Undervoltage lockout', 'UVLO', 'V'],
  ['Clamping voltage', 'VC', 'V'],
  ['Input resistance', 'RIN', 'Ω'],
  ['Output resistance', 'RO', 'Ω'],
  ['Turn-on delay time', 'td(on)', 's'],
  ['Hold time', 'th', 's'],
  ['Storage time', 'tstg', 's'],
  ['Clock frequency', 'fCLK', 'Hz'],
  ['Reverse transfer capacitance', 'Crss', 'F'],
] as const;

const draftOf = (name: string, symbol: string, unit: string, section: string): Draft => ({
  columns: { section, ...(name && { name }), ...(symbol && { symbol }), ...(unit && { unit }) },
  text: name,
  page: 1,
  box: { x: 0, y: 0, width: 1, height: 1 },
  sources: [],
  cues: [],
  ocrConfidence: 1,
});

/** A row named after a key or one of its look-alikes, varied as datasheets vary their wording. */
export function generateRow(random: Random, { keys = [], sections = [] }: RecordKind): GeneratedRow {
  const key = random.pick(keys);
  const section = random.pick(sections).name;
  const [alias, unit] = [random.pick(key.aliases), key.units.length ? random.pick(key.units) : ''];
  const symbol = key.symbols.length ? random.pick(key.symbols) : '';
  const otherSymbol = symbol.slice(0, 1) + random.pick(['X', 'n1', 'PIN', '(A)', 'op']);
  const having = (name: string): string[] =>
    keys
      .filter(({ aliases, units }) => aliases.includes(name) && units.includes(unit) === !!unit)
      .map((each) => each.name);
  const form = random.next();
  if (form < 0.12) {
    const [name, own, itsUnit] = random.pick(OTHERS);
    return { draft: draftOf(name, random.chance(0.7) ? own : '', itsUnit, section), keys: having(name) };
  }
  if (form < 0.27 && key.unlike.length) {
    const name = random.pick(key.unlike);
    return { draft: draftOf(name, random.pick([symbol, otherSymbol, '']), unit, section), keys: having(name) };
  }
  if (form < 0.37) {
    const [worded, perUnit = ''] = random.pick(DERIVED);
    return { draft: draftOf(worded(alias), random.pick([`Δ${symbol}`, '']), unit + perUnit, section), keys: [] };
  }
  if (form < 0.45 && symbol && isOnlyWith(symbol, key, keys))
    return { draft: draftOf(random.pick(['', symbol]), symbol, unit, section), keys: [key.name] };
  const name = [random.chance(0.25) ? random.pick(BEFORE) : '', alias, random.chance(0.3) ? random.pick(AFTER) : ''];
  // Symbols are less settled than names: IO is one maker's output current and another's forward current.
  const borrowed = keys.flatMap((other) => (other.units[0] === key.units[0] ? other.symbols : []));
  const printed = random.pick([symbol, symbol, symbol, '', '', otherSymbol, random.pick([...borrowed, ''])]);
  return { draft: draftOf(name.join(' ').trim(), printed, unit, section), keys: having(alias) };
}

const isOnlyWith = (symbol: string, key: ParameterKey, keys: readonly ParameterKey[]): boolean =>
  keys.every((other) => other === key || !other.symbols.includes(symbol));
