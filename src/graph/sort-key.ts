import { plain } from '../search/words.js';

/** Neo4j refuses an index key of more than about 8 kB; ids settle the order beyond this many characters. */
const INDEXED_LENGTH = 100;

/** Sorts after every character, and so closes the range of the keys that start with a prefix. */
export const LAST_CHARACTER = '\u{10FFFF}';

const MAY_BE_UNSTORABLE = /[\0\ud800-\udfff]/;

/** SQLite ends a text at NUL, and neither engine can hold half of a surrogate pair. */
export const storable = (text: string): string =>
  MAY_BE_UNSTORABLE.test(text) ? text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD') : text;

export const indexable = (text: string): string => storable(text.slice(0, INDEXED_LENGTH));

export const namePrefix = (name: string): string => indexable(plain(name));

/** Orders by name without case or accents, then by id. The separator sorts before any printed character. */
export const sortKey = (name: string, id: string): string => `${namePrefix(name)}\u0001${id}`;

export const ascending = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** A part sheet's key is its part's sort key, a space and its document's id. */
export const partKeyOf = (sheetKey: string): string => sheetKey.slice(0, Math.max(0, sheetKey.lastIndexOf(' ')));
