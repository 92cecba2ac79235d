import { remembered } from '../domain/remembered.js';

/** Enough for a batch of documents. What is known of a name takes kilobytes, and a weekly file has tens of thousands. */
const MOST_NAMES = 1500;

/** A function of a name or a number that keeps its latest answers, since linking asks about each many times in a row. */
export const rememberedName = <T>(read: (text: string) => T): ((text: string) => T) => remembered(read, MOST_NAMES);
