import type { Cell, Line, Page } from '../../../domain/page.js';
import { headingOver, onOneRow, type Placement } from '../../../domain/placement.js';
import { memoizedByObject } from '../../../domain/memoize.js';

const HEADING_WORD =
  /\b(?:ratings|characteristics|features?|(?<!technical )data(?! ?sheet)|description|information|summary|specifications|values|dimensions?|outlines?|operating conditions|grenzwerte|kennwerte)\b|^\W*(?:notes?|(?:typical )?applications?)\b|(?:maximum|electrical) (?:rating|characteristic)/i;
/** A heading's key word is among its first words. */
const HEADING_LENGTH = 42;
/** Sentences that use a heading's words. */
const SENTENCE = /ratings (?:at|are)|\p{Ll}{4}\.$|^\W*(?:these|the|for|all|see|stresses)\b/iu;

function isHeading(cell: Cell): boolean {
  const { text, before, after } = cell;
  if (!HEADING_WORD.test(text.slice(0, HEADING_LENGTH)) || SENTENCE.test(text)) return false;
  // "Ratings" and "Description" also head the columns of tables.
  const headsColumn =
    !/\s/.test(text) &&
    [...before, ...after].some((line) => /^(?:symbol|unit)/i.test(line.text) && onOneRow(line, cell));
  return !headsColumn;
}

const headingsOn = memoizedByObject((page: Page) => page.cells.filter(isHeading));

/** The heading of the section that a text stands in. */
export const sectionOf = (page: Page, text: Line): Cell | undefined => headingOver(headingsOn(page), text, page.width);

/** Where on its page a text stands: letterheads and footers hold the maker and repeat the part. */
export const zoneOf = ({ depth }: Placement): string => (depth < 0.2 ? 'head' : depth > 0.88 ? 'foot' : 'body');

const SECTION_WORDS =
  /\b(?:features|ratings?|characteristics|description|applications?)\b|特[点性征長]|概[述要]|描述|简介/i;

/** The pages that can carry the title: the first, and the second where the first is a cover. */
export function titlePages(pages: readonly Page[]): Page[] {
  const cover =
    pages.length > 1 && !pages[0]!.cells.some(({ text, words }) => words.length < 8 && SECTION_WORDS.test(text));
  return pages.slice(0, cover ? 2 : 1);
}
