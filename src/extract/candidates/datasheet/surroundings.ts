import { type Box, bottom, centreX, centreY, overlapX, right } from '../../../domain/box.js';
import type { Cell, Page } from '../../../domain/page.js';
import type { Phrase } from '../../candidate.js';
import { rememberedWith } from '../../remembered.js';

const HEADING_WORD =
  /\b(?:ratings|characteristics|features?|(?<!technical )data(?! ?sheet)|description|information|summary|specifications|values|dimensions?|outlines?|operating conditions|grenzwerte|kennwerte)\b|^\W*(?:notes?|(?:typical )?applications?)\b|(?:maximum|electrical) (?:rating|characteristic)/i;
/** A heading's key word is among its first words. */
const HEADING_LENGTH = 42;
/** Sentences that use a heading's words. */
const SENTENCE = /ratings (?:at|are)|\p{Ll}{4}\.$|^\W*(?:these|the|for|all|see|stresses)\b/iu;

function isHeading({ text, before, after, box }: Cell): boolean {
  if (!HEADING_WORD.test(text.slice(0, HEADING_LENGTH)) || SENTENCE.test(text)) return false;
  // "Ratings" and "Description" also head the columns of tables.
  const headsColumn =
    !/\s/.test(text) &&
    [...before, ...after].some((line) => /^(?:symbol|unit)/i.test(line.text) && onOneRow(line.box, box));
  return !headsColumn;
}

const headingsOn = rememberedWith((page: Page) => page.cells.filter(isHeading));

/** The heading that governs a place: the nearest above it that starts to its left, or over it. */
export function sectionOf(page: Page, box: Box): Cell | undefined {
  return headingsOn(page).findLast(
    (heading) => heading.box.y < box.y - 1 && heading.box.x < right(box) + page.width / 8,
  );
}

/** The numbers on a graph's axes lie within this many points of the labels of its curves. */
const GRAPH_REACH = 110;

const isTick = ({ text, before }: Cell): boolean =>
  /^[-−–]?[\d.,]+k?$/.test(text) && !before.some((line) => /\p{Ll}{4}|[A-Z]\d/u.test(line.text));
const ticksOn = rememberedWith((page: Page) => page.cells.filter(isTick).map((cell) => cell.box));

/** How many numbers around a place belong to no named row, as on the axes of a graph or in a drawing. */
export const ticksAround = (page: Page, box: Box): number =>
  ticksOn(page).filter(
    (tick) => Math.abs(tick.y - box.y) < GRAPH_REACH && Math.abs(centreX(tick) - centreX(box)) < GRAPH_REACH,
  ).length;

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
