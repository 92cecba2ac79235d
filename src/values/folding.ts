import { distance } from 'fastest-levenshtein';

/** Lower case, without accents. */
export const unaccented = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** Letters and digits only, in lower case and without accents. */
export const folded = (text: string): string => unaccented(text).replace(/[^\p{L}\p{N}]/gu, '');

/** From 0 to 1: the share of the longer text that needs no edit. */
export const similarity = (a: string, b: string): number => 1 - distance(a, b) / Math.max(a.length, b.length, 1);
