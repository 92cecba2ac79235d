import { distance } from 'fastest-levenshtein';
import { equalUpToOcrErrors, ocrShapeOf } from '../letters.js';
import { isCommonFamily } from './person-name.js';
import { type Match, match, LINK_THRESHOLD } from './rules.js';

export const DOUBTFUL_SCORE = 0.6;
/** Shorter names that differ in one letter are different names: Jon and Jan, or Lin and Liu. */
export const SHORTEST_MISSPELT = 5;

/** A key of this many letters keeps blocks small within one context, and tolerates an error later in the name. */
const KEY_LETTERS = 5;

export const familyKey = (family: string): string => ocrShapeOf(family).replace(/(.)\1/g, '$1').slice(0, KEY_LETTERS);

export const isOneLetterOff = (a: string, b: string): boolean =>
  Math.min(a.length, b.length) >= SHORTEST_MISSPELT && Math.abs(a.length - b.length) <= 1 && distance(a, b) === 1;

/** Drops what OCR tends to lose: one of a doubled consonant, and a final l. */
export const withoutWeakLetters = (word: string): string => word.replace(/([^aeiou])\1/g, '$1').replace(/l$/, '');

export function compareFamily(a: string, b: string): Match | undefined {
  if (equalUpToOcrErrors(a, b)) return match(LINK_THRESHOLD, 'the same family name');
  if (!isOneLetterOff(a, b) || (isCommonFamily(a) && isCommonFamily(b)) || familyKey(a) !== familyKey(b))
    return undefined;
  const withoutStrokes = (word: string): string => word.replace(/(?<=.{4})[il](?=.)/g, '');
  return withoutWeakLetters(a) === withoutWeakLetters(b) || withoutStrokes(a) === withoutStrokes(b)
    ? match(LINK_THRESHOLD, 'a slip in the family name')
    : match(DOUBTFUL_SCORE, 'the family names differ in one letter');
}
