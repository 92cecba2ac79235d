import { distance } from 'fastest-levenshtein';
import { remembered } from '../domain/remembered.js';

/** Nearly all text is ASCII, which needs no Unicode tables. */
export const isAscii = (text: string): boolean => !/[^ -~\t\n]/.test(text);

/** Changes only the stretches of a text that are not ASCII. A page has a few, and they are the same on every page. */
export function beyondAscii(change: (stretch: string) => string): (text: string) => string {
  const changed = remembered(change);
  return (text) => (isAscii(text) ? text : text.replace(/[\x80-\uffff]+/g, changed));
}

const plainLetters = beyondAscii((stretch) => stretch.normalize('NFKD').replace(/\p{M}/gu, ''));
const onlyLetters = beyondAscii((stretch) => stretch.replace(/[^\p{L}\p{N}]/gu, ''));

/** Lower case, without accents. */
export const unaccented = (text: string): string => plainLetters(text).toLowerCase();

/** Letters and digits only, in lower case and without accents. */
export const folded = (text: string): string =>
  (isAscii(text) ? text.toLowerCase() : onlyLetters(unaccented(text))).replace(/[^a-z\d\x80-\uffff]+/g, '');

/** Every kind of hyphen, dash and minus sign as a plain one. The text keeps its length. */
export const withPlainDashes = (text: string): string => text.replace(/[‐‑‒–—−－]/g, '-');

/** From 0 to 1: the share of the longer text that needs no edit. */
export const similarity = (a: string, b: string): number => 1 - distance(a, b) / Math.max(a.length, b.length, 1);
