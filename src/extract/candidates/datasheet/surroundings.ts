import { type Box, bottom, centreY, overlapX, right } from '../../../domain/box.js';
import type { Cell, Page } from '../../../domain/page.js';
import type { Phrase } from '../../candidate.js';

const HEADING_WORD =
  /\b(?:ratings?|characteristics?|characteristic|features?|data|description|applications?|information|summary|specifications?|limiting values|values|dimensions?|outlines?|conditions|notes?|parameters|grenzwerte|kennwerte)\b/i;
const HEADING_START = /^[^\p{L}]{0,12}(?:\p{L}\s)?(?:Table\W+\d+\W+)?\p{L}/u;
/** A heading's key word is among its first words. */
const HEADING_LENGTH = 42;
/** Column headers and sentences that use a heading's words. */
const NO_HEADING =
  /^(?:ratings?|characteristics?|description|(?:test )?conditions|notes?|values)\.?$|ratings (?:at|are)|^\*?\s?(?:these|the|for|all|stresses)\b/i;

const headings = new WeakMap<Page, Cell[]>();

function isHeading({ text, before, after }: Cell): boolean {
  const start = text.slice(0, HEADING_LENGTH);
  const alone = !before.length && !after.length;
  return (
    HEADING_WORD.test(start) && HEADING_START.test(start) && (!NO_HEADING.test(text) || (alone && /^\w+$/.test(text)))
  );
}

/** The heading that governs a place: the nearest above it that starts to its left, or over it. */
export function sectionOf(page: Page, box: Box): Cell | undefined {
  if (!headings.has(page)) headings.set(page, page.cells.filter(isHeading));
  return headings
    .get(page)!
    .findLast((heading) => heading.box.y < box.y - 1 && heading.box.x < right(box) + page.width / 8);
}

/** The next text over (-1) or under (1) `page.cells[index]`, if at most `gap` of its type heights away. */
export function stacked(page: Page, index: number, direction: -1 | 1, gap: number): Cell | undefined {
  const { box } = page.cells[index]!;
  for (let i = index + direction, other; (other = page.cells[i]); i += direction) {
    const distance = direction * (centreY(other.box) - centreY(box));
    if (distance > (gap + 2) * box.height) break;
    const blank = direction > 0 ? other.box.y - bottom(box) : box.y - bottom(other.box);
    if (distance > box.height / 2 && overlapX(other.box, box) > 0) return blank <= gap * box.height ? other : undefined;
  }
  return undefined;
}

/** Whether two texts are on one printed row. */
export const onOneRow = (a: Box, b: Box): boolean =>
  Math.abs(centreY(a) - centreY(b)) < Math.max(a.height, b.height) / 2;

/** Where on its page a text stands: letterheads and footers hold the maker and repeat the part. */
export const zoneOf = (page: Page, box: Box): string =>
  box.y < 0.2 * page.height ? 'head' : box.y > 0.88 * page.height ? 'foot' : 'body';

/** The height of a phrase's tallest ordinary word. Bullets and signs often come from a larger font. */
export function typeSize({ words }: Phrase): number {
  const lettered = words.filter((word) => /[\p{L}\p{N}]{2}/u.test(word.text));
  const heights = (lettered.length ? lettered : words).map((word) => word.box.height).sort((a, b) => a - b);
  return heights[heights.length >> 1]!;
}

/** The names of the observations that hold. */
export const observed = (observations: Record<string, unknown>): string[] =>
  Object.keys(observations).filter((name) => observations[name]);
