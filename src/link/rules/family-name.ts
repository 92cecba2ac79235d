import { distance } from 'fastest-levenshtein';
import { sameButForOcr, shapeOf } from '../letters.js';
import { isCommonFamily } from './person-name.js';
import { type Match, match, SURE } from './rules.js';

export const DOUBTFUL = 0.6;
/** Jon and Jan, or Lin and Liu, are not each other's slips. */
export const SHORTEST_MISSPELT = 5;

/** Within one context, this many letters of a family name make a small block, and leave room for a slip after them. */
const KEY_LETTERS = 5;

export const familyKey = (family: string): string => shapeOf(family).replace(/(.)\1/g, '$1').slice(0, KEY_LETTERS);

export const isOneLetterOff = (a: string, b: string): boolean =>
  Math.min(a.length, b.length) >= SHORTEST_MISSPELT && Math.abs(a.length - b.length) <= 1 && distance(a, b) === 1;

/** OCR reads a doubled consonant as one, and loses a thin l. */
export const thinned = (word: string): string => word.replace(/([^aeiou])\1/g, '$1').replace(/l$/, '');

export function compareFamily(a: string, b: string): Match | undefined {
  if (sameButForOcr(a, b)) return match(SURE, 'the same family name');
  if (!isOneLetterOff(a, b) || (isCommonFamily(a) && isCommonFamily(b)) || familyKey(a) !== familyKey(b))
    return undefined;
  const withoutStrokes = (word: string): string => word.replace(/(?<=.{4})[il](?=.)/g, '');
  return thinned(a) === thinned(b) || withoutStrokes(a) === withoutStrokes(b)
    ? match(SURE, 'a slip in the family name')
    : match(DOUBTFUL, 'the family names differ in one letter');
}
