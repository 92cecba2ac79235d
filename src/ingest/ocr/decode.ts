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
interface Spelling {
  text: string;
  /** Its last character's place in the alphabet. */
  last: number;
  blank: number;
  character: number;
}

const byChance = (a: Spelling, b: Spelling): number => b.blank + b.character - a.blank - a.character;

/** The spellings after a frame in which a character may stand. Its probabilities start at `row`. */
function extended(
  beam: readonly Spelling[],
  probabilities: Float32Array,
  row: number,
  alphabet: string,
  space: number,
): Spelling[] {
  const silence = probabilities[row + BLANK]! + probabilities[row + space]!;
  const next = beam.map(({ text, last, blank, character }) => ({
    text,
    last,
    blank: (blank + character) * silence,
    character: 0,
  }));
  for (let index = BLANK + 1, left = 1 - silence; index < alphabet.length && left > LEAST_PROBABILITY; index++) {
    const probability = probabilities[row + index]!;
    if (probability < LEAST_PROBABILITY || index === space) continue;
    left -= probability;
    for (let at = 0; at < beam.length; at++) {
      const { text, last, blank, character } = beam[at]!;
      if (last === index) next[at]!.character += character * probability;
      const chance = (last === index ? blank : blank + character) * probability;
      const longer = text + alphabet[index]!;
      let same = beam.length - 1;
      while (same >= 0 && (beam[same]!.last !== index || beam[same]!.text !== longer)) same--;
      if (same >= 0) next[same]!.character += chance;
      else next.push({ text: longer, last: index, blank: 0, character: chance });
    }
  }
  return next.length > BEAM_WIDTH ? likeliest(next, BEAM_WIDTH) : next;
}

/** So many of the spellings, the likeliest first. An insertion sort, which for so few is far quicker than `sort`. */
function likeliest(spellings: readonly Spelling[], count: number): Spelling[] {
  const best: Spelling[] = [];
  for (const spelling of spellings) {
    let at = best.length;
    for (; at > 0 && byChance(spelling, best[at - 1]!) < 0; at--) if (at < count) best[at] = best[at - 1]!;
    if (at < count) best[at] = spelling;
  }
  return best;
}

/**
 * The likeliest spelling of the word between two frames, by CTC prefix beam search. It finds the narrow letter whose
 * probability is spread over two frames and wins neither.
 */
function spell(probabilities: Float32Array, start: number, end: number, alphabet: string, space: number): Spelling {
  let beam: Spelling[] = [{ text: '', last: BLANK, blank: 1, character: 0 }];
  for (let row = start * alphabet.length; row < end * alphabet.length; row += alphabet.length) {
    const silence = probabilities[row + BLANK]! + probabilities[row + space]!;
    if (1 - silence > LEAST_PROBABILITY) beam = extended(beam, probabilities, row, alphabet, space);
    else {
      for (const spelling of beam) {
        spelling.blank = (spelling.blank + spelling.character) * silence;
        spelling.character = 0;
      }
    }
  }
  return likeliest(beam, 1)[0]!;
}

/** The words of a line. Its spaces are found first, and then each word is spelled by itself. */
export function decode({ probabilities, metrics }: Frames, alphabet: string): ReadWord[] {
  const [classes, space] = [alphabet.length, alphabet.indexOf(' ')];
  const frames = probabilities.length / classes;
  const chance = (frame: number, index: number): number =>
    frame >= 0 && frame < frames ? probabilities[frame * classes + index]! : 0;
  const isSpace = (frame: number): boolean => {
    const before = chance(frame - 1, space);
    const here = chance(frame, space);
    const after = chance(frame + 1, space);
    return here > before && here >= after && before + here + after > 0.5;
  };
  const isInked = (frame: number): boolean => chance(frame, BLANK) + chance(frame, space) < 0.7;

  const words: ReadWord[] = [];
  for (let start = 0, end = 0; end <= frames; end++) {
    if (end < frames && !isSpace(end)) continue;
    const { text, blank, character } = spell(probabilities, start, end, alphabet, space);
    const confidence = Math.min(1, blank + character);
    let first = start;
    let last = end - 1;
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
