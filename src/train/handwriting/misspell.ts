import type { Random } from '../../domain/random.js';
import { addSpelling } from '../../ml/handwriting/word-features.js';

/** Groups of letters that can look alike in handwriting. */
const LOOK_ALIKES = (
  'aoe aou ec nu nm nr rv rs uvw il lt ft hk hb bl gy gq dl sz pf TI IJ MH NW CG OD BR FT SJ PD ' +
  'cC kK mM oO pP sS uU vV wW 17 49 06 38'
).split(' ');
/** The probabilities that an error drops a letter, that it adds one, and that another error follows. */
const [LOST, ADDED, ANOTHER] = [0.2, 0.1, 0.3];
/** A doubtful word is a blend of this many readings. Each letter adds this probability that a reading is wrong. */
const [READINGS, ERRORS_PER_LETTER] = [3, 0.06];

function misspelt(word: string, random: Random): string {
  const at = random.integer(0, word.length - 1);
  const alike = LOOK_ALIKES.filter((group) => group.includes(word[at]!)).join('');
  const kind = random.next();
  const letters = kind < LOST && at ? '' : alike ? random.pick([...alike]) : word[at]!;
  const changed = word.slice(0, at) + letters + word.slice(kind > 1 - ADDED && at ? at : at + 1);
  return random.chance(ANOTHER) ? misspelt(changed, random) : changed;
}

/** Fills in the letter features that the reading head might give for `word` in a new hand, without an image. */
export function synthesiseLetters(features: Float32Array, word: string, random: Random): void {
  const errorRate = Math.min(0.6, ERRORS_PER_LETTER * word.length);
  const shares = Array.from({ length: READINGS }, () => random.next() ** 3 + 1e-6);
  const total = shares.reduce((sum, share) => sum + share);
  for (const share of shares)
    addSpelling(features, random.chance(errorRate) ? misspelt(word, random) : word, share / total);
}
