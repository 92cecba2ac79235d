import type { Random } from '../../domain/random.js';

const ONSETS = 'b br ch d f g gr h j k kl l m n p pr r s sch st t tr v w z'.split(' ');
const RHYMES = 'a e i o u an en er el in on ar or us ett ack ini ova ez ann ler son ak ö é ič'.split(' ');

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const repeated = <T>(count: number, make: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** Copies of an item, to give it more weight in a list that is picked from. */
export const times = <T>(count: number, item: T): T[] => repeated(count, () => item);

export const total = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** A word of no language, so that a model can learn nothing from it but its position. */
export const inventedWord = (random: Random): string =>
  repeated(random.integer(2, 3), () => random.pick(ONSETS) + random.pick(RHYMES)).join('');

/** Random characters from a range of code points. */
export const charactersBetween = (first: number, last: number) => (random: Random, count: number) =>
  String.fromCodePoint(...repeated(count, () => random.integer(first, last)));
export const ideographs = charactersBetween(0x4e00, 0x5fff);
export const capitalLetters = charactersBetween(0x41, 0x5a);

/** "a, b and c". */
export const listed = (items: readonly string[], between = ', ', conjunction = ' and '): string =>
  items.length > 1 ? items.slice(0, -1).join(between) + conjunction + items.at(-1) : items.join('');

/** One of the variants in "a | b | c". */
export const variant = (random: Random, variants: string): string => random.pick(variants.split(' | '));

/** One of the alternatives in "a|b|c". */
export const oneOf = (random: Random, alternatives: string): string => random.pick(alternatives.split('|'));

/** The items with the given probability, or else none. To be spread into a list. */
export const maybe = <T>(random: Random, probability: number, ...items: T[]): T[] =>
  random.chance(probability) ? items : [];

/** Like `maybe`, but calls `make` only when its result is wanted, since that may add to a document's truth. */
export const sometimesBy =
  (random: Random) =>
  <T>(probability: number, make: () => T | T[]): T[] =>
    random.chance(probability) ? ([make()].flat() as T[]) : [];
