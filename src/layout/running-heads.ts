import { bottom, type Box, centreY, enclosing, overlapY } from '../domain/box.js';
import { bodyTypeSize, type Line, type RawPage } from '../domain/page.js';
import { flattened } from './flattened.js';
import type { Row } from './printed-rows.js';

/** Shares of the page. Running heads and feet lie within the first; any small plain row within the second is one. */
const [MARGIN, OUTER_MARGIN] = [0.125, 0.055];
/** In heights of the body type: the least gap between it and the body, and a gap that certainly ends it. */
const [MIN_GAP, ENDING_GAP] = [0.8, 3];
/** For a head without an identifier: its margin as a share of the page, its largest type and its least gap below. */
const [HEAD_MARGIN, HEAD_SIZE, HEAD_GAP] = [0.075, 1.4, 1.5];
/** A line of this many words is running text. */
const PROSE_WORDS = 8;
/** Body text has at least the first share of the body's size, and a row spacing that varies by less than the second. */
const [FULL_SIZE, SAME_PITCH] = [0.95, 0.15];
/** The small print of a foot is set closer than this, in heights of the body type from row to row. */
const WIDE_PITCH = 1.4;
/** A row of more cells is a table's. */
const MAX_CELLS = 5;
/** A rule across this share of the page closes a head or opens a foot. */
const WIDE_RULE = 0.6;

/** A page's or a column's number. */
const PAGE_NUMBER = /^[-–—([ ]*(?:\p{L}{1,6}\.? )?\d{1,4}(?: ?(?:\/|-|of|von|de) ?\d{1,4})?[-–—)\] ]*$/u;
const BARE_NUMBER = /^[-–— ]*(?:\d{1,3}|[Il])[-–—. ]*$/;
/** What identifies a document: its number or part number, a year, a revision, a web address or a copyright. */
const IDENTIFIER = /\d[\d,/ ]{3}\d|\b(?:19|20)\d\d\b|\p{Lu}{2}-?\d{2}|\d\p{Lu}\d|\bpage \d|\b[Rr]ev\b|www\.|\.com\b|©/u;
/** Text that continues from the page before, and a numbered heading or paragraph. */
const BODY_TEXT = /^(?!www|page )\p{Ll}+,? \p{L}|^\d{1,2}(?:\.\d{1,2})*\.? \p{Lu}\p{L}{3}|^\[\d+\]/u;
/** The first row of a numbered paragraph or a claim. */
const NUMBERED_PROSE = /^(?:\[\d+\]|\d{1,3} ?\.) (?:\S+ ){5}/;
const SENTENCE = /^(?:\S+ ){6,}\S*[\p{Ll}\p{Lo}]{4}[.。]$/u;
/** The title of a table or a figure, and its conditions. */
const CAPTION = /^\[?(?:table|fig(?:ure|\.)) ?\d|=|\(notes? \d/i;

const isIdentifying = ({ text }: Line): boolean => PAGE_NUMBER.test(text) || IDENTIFIER.test(text);
const isNumbers = (row: Row): boolean => row.length <= 3 && row.every(({ text }) => BARE_NUMBER.test(text));

/** Whether a row of prose wraps into the next. Widely spaced prose that names a year could pass for a head. */
const wrapsInto = ([upper]: Row, [lower]: Row): boolean =>
  upper!.words.length >= PROSE_WORDS &&
  Math.abs(upper!.box.x - lower!.box.x) < upper!.box.height * 3 &&
  /[\p{L}\d,-]$/u.test(upper!.text) &&
  /^(?!www|page )\p{Ll}+[,.]?(?: |$)/u.test(lower!.text);

/** Where a page has no head or foot, widely spaced prose reaches into its margin. `inner` are the next rows inwards. */
function isBodyText(row: Row, inner: readonly Row[], size: number): boolean {
  const box = enclosing(row);
  if (box.height < FULL_SIZE * size) return false;
  const text = row.map((line) => line.text).join(' ');
  if (NUMBERED_PROSE.test(text)) return true;
  if (row.length > 1 || inner.length < 2) return false;
  const next = enclosing(inner[0]!).y;
  const pitch = Math.abs(next - enclosing(inner[1]!).y);
  const evenlySpaced = pitch > WIDE_PITCH * size && Math.abs(Math.abs(box.y - next) / pitch - 1) < SAME_PITCH;
  return evenlySpaced && (text.match(/ \p{Ll}{2,}(?=[ ,.])/gu)?.length ?? 0) >= PROSE_WORDS;
}

const isBold = ([line]: Row): boolean => line!.words[0]!.bold === true;

/** Whether a top row is plain, or is followed by a bold line that is as large or ruled off: the real heading. */
function isUnlikeHeading(row: Row, next: Row, size: number, ruled: boolean): boolean {
  const { height } = enclosing(row);
  if (!isBold(row) && height < HEAD_SIZE * size) return true;
  return next.length === 1 && isBold(next) && (ruled || height <= enclosing(next).height);
}

/** How many of `rows`, which are listed from one edge of the page inwards, belong to its margin. */
function countInMargin(rows: readonly Row[], page: RawPage, edge: number, size: number): number {
  // A band for a sideways table makes a page taller, but not its margins.
  const length = Math.min(page.height, 1.5 * page.width);
  const depth = (box: Box): number => Math.abs(centreY(box) - edge);
  const rules = page.rules.filter((rule) => rule.width > WIDE_RULE * page.width).map(depth);
  let count = 0;
  let identified = false;
  for (let i = 0; i + 1 < rows.length; i++) {
    const row = rows[i]!;
    const next = rows[i + 1]!;
    const box = enclosing(row);
    if (depth(box) > MARGIN * length || row.length > MAX_CELLS) break;
    if (edge === 0 && row.some(({ text }) => BODY_TEXT.test(text) || SENTENCE.test(text) || CAPTION.test(text))) break;
    if (isBodyText(row, rows.slice(i + 1, i + 3), size)) break;
    // The dark edge of a scan reads as dashes.
    if (!row.some(({ text }) => /[\p{L}\p{N}]/u.test(text))) continue;
    const inner = enclosing(next);
    const gap = -overlapY(box, inner) / size;
    const ruled = rules.some((rule) => rule > depth(box) && rule < depth(inner));
    if (!ruled && gap < HEAD_GAP && (edge === 0 ? wrapsInto(row, next) : wrapsInto(next, row))) break;
    const crosses = (rule: Box): boolean => rule.y < centreY(box) && bottom(rule) > centreY(box);
    const inTable = row.length > 2 && page.rules.filter(crosses).length > 2;
    if (inTable) break;
    identified ||=
      row.some(isIdentifying) ||
      (depth(box) < OUTER_MARGIN * length && box.height < 1.1 * size && !isBold(row)) ||
      (edge === 0 &&
        depth(box) < HEAD_MARGIN * length &&
        (ruled || gap > HEAD_GAP) &&
        isUnlikeHeading(row, next, size, ruled));
    const own = !count || row.some(isIdentifying) || (ruled && -overlapY(box, enclosing(rows[i - 1]!)) < size);
    if (identified && own && (ruled || gap > MIN_GAP || isNumbers(row))) count = i + 1;
    if (count && !isNumbers(next) && (ruled || gap > ENDING_GAP)) break;
  }
  return count;
}

/**
 * Splits a page's rows, sorted from the top, into running head, body and foot. The top of a first page is a title or a
 * letterhead and stays in the body, unless the page has line numbers.
 */
export function withoutRunningLines(
  rows: readonly Row[],
  page: RawPage,
  numbered: boolean,
): { head: Line[]; bodyRows: Row[]; foot: Line[] } {
  const size = bodyTypeSize(page);
  const start = page.number > 1 || numbered ? countInMargin(rows, page, 0, size) : 0;
  const end = rows.length - countInMargin(rows.slice(start).reverse(), page, page.height, size);
  return { head: flattened(rows.slice(0, start)), bodyRows: rows.slice(start, end), foot: flattened(rows.slice(end)) };
}
