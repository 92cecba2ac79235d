import { distance } from 'fastest-levenshtein';
import { memoized } from '../domain/memoize.js';

/** Nearly all text is ASCII, which needs no Unicode tables. */
export const isAscii = (text: string): boolean => !/[^ -~\t\n]/.test(text);

/** Applies `change` only to a text's runs of non-ASCII characters. They are few and repeat, so results are cached. */
export function mapNonAscii(change: (run: string) => string): (text: string) => string {
  const changed = memoized(change);
  return (text) => (isAscii(text) ? text : text.replace(/[\x80-\uffff]+/g, changed));
}

const plainLetters = mapNonAscii((run) => run.normalize('NFKD').replace(/\p{M}/gu, ''));
const onlyLetters = mapNonAscii((run) => run.replace(/[^\p{L}\p{N}]/gu, ''));

/** Lower case, without accents. */
export const unaccented = (text: string): string => plainLetters(text).toLowerCase();

/** Letters and digits only, in lower case and without accents. */
export const folded = (text: string): string =>
  (isAscii(text) ? text.toLowerCase() : onlyLetters(unaccented(text))).replace(/[^a-z\d\x80-\uffff]+/g, '');

/** Every kind of hyphen, dash and minus sign as a plain one. The text keeps its length. */
export const withPlainDashes = (text: string): string => text.replace(/[‐‑‒–—−－]/g, '-');

/** From 0 to 1: one minus the edit distance as a share of the longer text. */
export const similarity = (a: string, b: string): number => 1 - distance(a, b) / Math.max(a.length, b.length, 1);
