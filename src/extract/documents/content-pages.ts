import { centreY } from '../../domain/box.js';
import type { RawPage, Word } from '../../domain/page.js';
import { memoizedByObject } from '../../domain/memoize.js';

/** A document has at most this many cover pages. More are a document of their own. */
export const MAX_COVERS = 3;
/** A cover sheet has no more characters than this, even with a notice on confidentiality. */
const LONGEST_COVER = 1500;

const LEFT_BLANK = /^\W*(?:this )?page (?:is |has been |was )?(?:intentionally left|left intentionally|left) blank/i;
const COVER_TITLE =
  /\b(?:(?:fax|facsimile) (?:cover|transmi|message)|cover (?:sheet|page|letter|note)|transmittal|separator (?:sheet|page)|(?:fax)?deckblatt|page de garde)/i;
const FAX_FIELDS = [/\bto ?:/i, /\bfrom ?:/i, /\bpages\b/i];
export const AMOUNT = /\d[.,]\d\d(?![.,/-]?\d)/;

export const wordsText = (words: readonly Word[]): string => words.map(({ text }) => text).join(' ');

/** The scan of an empty page has specks, but none that make a word. */
export const isBlankPage = (text: string): boolean => !/[\p{L}\d]{3}|\p{Lo}/u.test(text) || LEFT_BLANK.test(text);

/** A page that says it is a cover sheet, or has a fax's fields. A bill may have those too, but it has amounts. */
export const isCoverSheet = (text: string): boolean =>
  text.length <= LONGEST_COVER &&
  (COVER_TITLE.test(text) || FAX_FIELDS.every((field) => field.test(text))) &&
  !AMOUNT.test(text);

/** The pages that can hold facts: all but the blank ones, and the cover sheets that come first. */
export function contentPages<T extends RawPage>(pages: readonly T[]): T[] {
  const printed = pages.filter(({ words }) => !isBlankPage(wordsText(words)));
  const first = printed.findIndex(({ words }) => !isCoverSheet(wordsText(words)));
  return printed.length ? printed.slice(Math.max(0, first)) : pages.slice(0, 1);
}

/** Renumbers pages from 1, because finders and models recognise a document's first page by its number. */
export const numberedFromOne = <T extends RawPage>(pages: readonly T[]): T[] =>
  pages.map((page, i) =>
    page.number === i + 1
      ? page
      : // Spreading a page would compute all its lazy views.
        (Object.defineProperties(
          {},
          { ...Object.getOwnPropertyDescriptors(page), number: { value: i + 1, enumerable: true } },
        ) as T),
  );

/** A fax machine prints the time, the sender and a page count in one line at the very top. */
const FAX_HEADER = [
  /\b\d\d?:\d\d/,
  /\bfax\b|\bp(?:age|g)?\.? ?\d{1,3}\b|\b\d{3,4}\/\d{3,4}\b/i,
  /\d[-/. ]\w+[-/., ]+\d/,
];
/** The share of a page's height in which that line stands. */
const FAX_HEADER_ZONE = 0.06;

/** The words of the line that a fax machine has added to a page. Its date and its name are not the document's. */
export const faxHeaderOn = memoizedByObject(({ words, height }: RawPage): ReadonlySet<Word> => {
  const high = words.filter(({ box }) => box.y < FAX_HEADER_ZONE * height);
  const top = high.toSorted((a, b) => a.box.y - b.box.y)[0]?.box;
  const row = high.filter(({ box }) => Math.abs(centreY(box) - centreY(top!)) < top!.height);
  const text = wordsText(row.sort((a, b) => a.box.x - b.box.x));
  return new Set(FAX_HEADER.every((sign) => sign.test(text)) ? row : []);
});
