/** A word as the recogniser read it. `first` and `last` are the frames of its first and last characters. */
export interface ReadWord {
  text: string;
  first: number;
  last: number;
  confidence: number;
  /** The top of a capital and the baseline, as shares of the crop's height. */
  capLine: number;
  baseline: number;
  bold: boolean;
}

/** The network's output for one line, frame by frame. */
export interface Frames {
  /** A probability for each character of the alphabet, whose first is the CTC blank. */
  probabilities: Float32Array;
  /** Cap line, baseline and boldness. */
  metrics: Float32Array;
}

export const METRICS = 3;
const BLANK = 0;

/** Characters less likely than this in a frame are not followed up, nor more spellings than so many. */
const LEAST_PROBABILITY = 0.005;
const BEAM_WIDTH = 6;

/** How likely a spelling is so far, over the alignments that end in a blank and those that end in its last character. */
type Beam = Map<string, { blank: number; character: number }>;

/**
 * The likeliest spelling of one word and its probability, by CTC prefix beam search. It finds the narrow letter whose
 * probability is spread over two frames and wins neither.
 */
function spell(probabilities: Float32Array, alphabet: string): { text: string; confidence: number } {
  const space = alphabet.indexOf(' ');
  let beam: Beam = new Map([['', { blank: 1, character: 0 }]]);
  const ranked = () => [...beam].sort(([, a], [, b]) => b.blank + b.character - a.blank - a.character);
  for (let row = 0; row < probabilities.length; row += alphabet.length) {
    const next: Beam = new Map();
    const entry = (text: string) => next.get(text) ?? next.set(text, { blank: 0, character: 0 }).get(text)!;
    const silence = probabilities[row + BLANK]! + probabilities[row + space]!;
    for (const [text, { blank, character }] of beam) entry(text).blank += (blank + character) * silence;
    for (let index = BLANK + 1, left = 1 - silence; index < alphabet.length && left > LEAST_PROBABILITY; index++) {
      const probability = probabilities[row + index]!;
      if (probability < LEAST_PROBABILITY || index === space) continue;
      left -= probability;
      const letter = alphabet[index]!;
      for (const [text, { blank, character }] of beam) {
        const repeats = text.endsWith(letter);
        if (repeats) entry(text).character += character * probability;
        entry(text + letter).character += (repeats ? blank : blank + character) * probability;
      }
    }
    beam = next;
    if (beam.size > BEAM_WIDTH) beam = new Map(ranked().slice(0, BEAM_WIDTH));
  }
  const [text, { blank, character }] = ranked()[0]!;
  return { text, confidence: Math.min(1, blank + character) };
}

/** The words of a line. Its spaces are found first, and then each word is spelled by itself. */
export function decode({ probabilities, metrics }: Frames, alphabet: string): ReadWord[] {
  const [classes, space] = [alphabet.length, alphabet.indexOf(' ')];
  const frames = probabilities.length / classes;
  const chance = (frame: number, index: number): number => probabilities[frame * classes + index] ?? 0;
  const isSpace = (frame: number): boolean => {
    const [before, here, after] = [chance(frame - 1, space), chance(frame, space), chance(frame + 1, space)];
    return here > before && here >= after && before + here + after > 0.5;
  };
  const isInked = (frame: number): boolean => chance(frame, BLANK) + chance(frame, space) < 0.7;

  const words: ReadWord[] = [];
  for (let start = 0, end = 0; end <= frames; end++) {
    if (end < frames && !isSpace(end)) continue;
    const { text, confidence } = spell(probabilities.subarray(start * classes, end * classes), alphabet);
    let [first, last] = [start, end - 1];
    while (first < last && !isInked(first)) first++;
    while (last > first && !isInked(last)) last--;
    const mean = (metric: number): number => {
      let sum = 0;
      for (let frame = first; frame <= last; frame++) sum += metrics[frame * METRICS + metric]!;
      return sum / (last - first + 1);
    };
    if (text) words.push({ text, first, last, confidence, capLine: mean(0), baseline: mean(1), bold: mean(2) > 0.5 });
    start = end;
  }
  return words;
}
