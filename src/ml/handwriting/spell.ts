import { ALPHABET, BLANK } from './alphabet.js';
import type { Lexicon } from './lexicon.js';

export interface Reading {
  text: string;
  /** From 0 to 1: this spelling's share among all that the frames allow. */
  confidence: number;
}

const BEAM = 48;
/** A letter less likely than this starts no new spelling. */
const FAINT = 2e-4;
/** The lexicon's weight against the image, and a bonus a letter to offset its liking for short words. Both were
 * chosen on the held-out writers. */
const [LEXICON_WEIGHT, LETTER_BONUS] = [0.8, 1.2];

/** The chance of a spelling so far, by whether its last frame was a blank or a letter. */
type Ends = [blank: number, letter: number];

/** CTC prefix search: the likeliest spellings of a word's frames, each with its chance. */
function spellings(chances: Float32Array): [string, number][] {
  let beam: [string, Ends][] = [['', [1, 0]]];
  for (let at = 0; at < chances.length; at += ALPHABET.length) {
    const next = new Map<string, Ends>();
    const add = (text: string, end: 0 | 1, chance: number): void => {
      if (!next.has(text)) next.set(text, [0, 0]);
      next.get(text)![end] += chance;
    };
    ALPHABET.forEach((letter, symbol) => {
      const chance = chances[at + symbol]!;
      if (chance < FAINT) return;
      for (const [text, [blank, held]] of beam) {
        if (symbol === BLANK) add(text, 0, (blank + held) * chance);
        else if (text.endsWith(letter)) {
          add(text, 1, held * chance);
          add(text + letter, 1, blank * chance);
        } else add(text + letter, 1, (blank + held) * chance);
      }
    });
    beam = [...next].sort(([, a], [, b]) => b[0] + b[1] - a[0] - a[1]).slice(0, BEAM);
  }
  return beam.map(([text, [blank, held]]) => [text, blank + held]);
}

/** Reads one word from its frames' letter chances. The lexicon only weighs spellings: an unlisted name can win. */
export function spell(chances: Float32Array, lexicon?: Lexicon): Reading {
  const found = spellings(chances);
  const weighed = found.map(([text, chance]) => {
    const prior = lexicon ? LEXICON_WEIGHT * lexicon.logChance(text) + LETTER_BONUS * text.length : 0;
    return { text, weight: text ? chance * Math.exp(prior) : 0 };
  });
  const best = weighed.reduce((a, b) => (b.weight > a.weight ? b : a));
  if (!best.weight) return { text: '', confidence: 0 };
  // What the beam lost counts against the reading: a scrawl spreads its chance over more spellings than it holds.
  const covered = Math.min(
    1,
    found.reduce((sum, [, chance]) => sum + chance, 0),
  );
  return {
    text: best.text,
    confidence: (covered * best.weight) / weighed.reduce((sum, { weight }) => sum + weight, 0),
  };
}
