import { memoized } from '../domain/memoize.js';

/** Enough for a batch of documents. A parsed name takes kilobytes, and a weekly file has tens of thousands of names. */
const MAX_NAMES = 1500;

/** `memoized` with a smaller cache. Linking asks about each name many times in a row. */
export const memoizedName = <T>(read: (text: string) => T): ((text: string) => T) => memoized(read, MAX_NAMES);
