import { mayHaveOldHeading } from '../candidates/old-heading/signs.js';

/** A drawing sheet has fewer lower-case words than this. Even a few lines of claims have more. */
const MIN_WORDS_OF_PROSE = 40;
/** A head such as "3 Sheets-Sheet 1". It identifies even a flow chart with many words. */
const SHEET_NUMBER = /\d ?Sheets?\W{1,3}Sheet/i;

export const mayBeDrawingSheet = (text: string): boolean =>
  (text.match(/(?<!\S)\p{Ll}{3,}(?!\S)/gu)?.length ?? 0) < MIN_WORDS_OF_PROSE || SHEET_NUMBER.test(text);

/** How many drawing sheets come before the heading of a US patent from before 1971. None in any other document. */
export function sheetsBeforeHeading(pages: readonly { text: string }[]): number {
  const first = pages.findIndex(({ text }) => mayHaveOldHeading(text) || !mayBeDrawingSheet(text));
  return first > 0 && mayHaveOldHeading(pages[first]!.text) ? first : 0;
}
