/** The index of CTC's blank in every alphabet. */
export const BLANK = 0;

export interface BeamOptions {
  /** The characters, in the order of a frame's probabilities. */
  alphabet: string | readonly string[];
  /** How many spellings are kept from one frame to the next. */
  width: number;
  /** A character that is less likely than this in a frame is ignored there. */
  minProbability: number;
  /** The index of a space that counts as a blank, for a network that reads whole lines. */
  space?: number;
}

export interface Spelling {
  text: string;
  /** The index of its last character in the alphabet. */
  last: number;
  /** The summed probability of its alignments that end in a blank. */
  blank: number;
  /** The summed probability of its alignments that end in its last character. */
  character: number;
}

export const probabilityOf = ({ blank, character }: Spelling): number => blank + character;

const byProbability = (a: Spelling, b: Spelling): number => b.blank + b.character - a.blank - a.character;

/** The `count` likeliest spellings, in order. For so few, an insertion sort is far quicker than `sort`. */
function likeliest(spellings: readonly Spelling[], count: number): Spelling[] {
  const best: Spelling[] = [];
  for (const spelling of spellings) {
    let at = best.length;
    for (; at > 0 && byProbability(spelling, best[at - 1]!) < 0; at--) if (at < count) best[at] = best[at - 1]!;
    if (at < count) best[at] = spelling;
  }
  return best;
}

/** The beam after the frame that starts at `row`. `silence` is the probability that the frame has no character. */
function extend(
  beam: readonly Spelling[],
  probabilities: Float32Array,
  row: number,
  silence: number,
  { alphabet, width, minProbability, space }: BeamOptions,
): Spelling[] {
  const next = beam.map(({ text, last, blank, character }) => ({
    text,
    last,
    blank: (blank + character) * silence,
    character: 0,
  }));
  for (let index = BLANK + 1, left = 1 - silence; index < alphabet.length && left > minProbability; index++) {
    const probability = probabilities[row + index]!;
    if (probability < minProbability || index === space) continue;
    left -= probability;
    for (let at = 0; at < beam.length; at++) {
      const { text, last, blank, character } = beam[at]!;
      // A character that repeats is the same one held, unless a blank came between.
      if (last === index) next[at]!.character += character * probability;
      const added = (last === index ? blank : blank + character) * probability;
      const longer = text + alphabet[index]!;
      let same = beam.length - 1;
      while (same >= 0 && (beam[same]!.last !== index || beam[same]!.text !== longer)) same--;
      if (same >= 0) next[same]!.character += added;
      else next.push({ text: longer, last: index, blank: 0, character: added });
    }
  }
  return next.length > width ? likeliest(next, width) : next;
}

/**
 * CTC prefix beam search: the likeliest spellings of one word, in order. `probabilities` has a row for each frame, and
 * the word lies between the offsets `start` and `end`. Unlike taking each frame's best character, this finds a narrow
 * letter that is spread over two frames and wins neither.
 */
export function ctcBeamSearch(
  probabilities: Float32Array,
  options: BeamOptions,
  start = 0,
  end = probabilities.length,
): Spelling[] {
  const { alphabet, width, minProbability, space } = options;
  let beam: Spelling[] = [{ text: '', last: BLANK, blank: 1, character: 0 }];
  for (let row = start; row < end; row += alphabet.length) {
    const silence = probabilities[row + BLANK]! + (space ? probabilities[row + space]! : 0);
    if (1 - silence > minProbability) beam = extend(beam, probabilities, row, silence, options);
    else {
      // Most frames are blank, and need no new beam.
      for (const spelling of beam) {
        spelling.blank = (spelling.blank + spelling.character) * silence;
        spelling.character = 0;
      }
    }
  }
  return likeliest(beam, width);
}
