import { distance } from 'fastest-levenshtein';

/** Nearly all text is ASCII, which needs no Unicode tables. */
const BEYOND_ASCII = /[^ -~\t\n]/;

/** Lower case, without accents. */
export const unaccented = (text: string): string =>
  (BEYOND_ASCII.test(text) ? text.normalize('NFKD').replace(/\p{M}/gu, '') : text).toLowerCase();

/** Letters and digits only, in lower case and without accents. */
export const folded = (text: string): string =>
  BEYOND_ASCII.test(text)
    ? unaccented(text).replace(/[^\p{L}\p{N}]/gu, '')
    : text.toLowerCase().replace(/[^a-z\d]/g, '');

/** Every kind of hyphen, dash and minus sign as a plain one. The text keeps its length. */
export const withPlainDashes = (text: string): string => text.replace(/[‐‑‒–—−－]/g, '-');

/** From 0 to 1: the share of the longer text that needs no edit. */
export const similarity = (a: string, b: string): number => 1 - distance(a, b) / Math.max(a.length, b.length, 1);
