import type { BlockRow, Slot } from '../../../domain/block.js';
import { bottom, centreX, centreY, enclosing, right } from '../../../domain/box.js';
import { bodyTypeSize, lineOf, type Page, type Word } from '../../../domain/page.js';
import { onOneRow } from '../../../domain/placement.js';
import { isBanner } from './signs.js';

/** The office's name stands in this top share of the page. */
const HEAD = 0.35;
/** Where that name is illegible, it is still this many times as tall as the body's type. */
const BANNER_SIZE = 1.7;
/** If any of this many lines under the banner crosses the middle, the heading is set across the page. */
const FIRST_LINES = 8;
const PROSE_WORDS = 5;

const wordsOf = ({ stretches }: Pick<Slot, 'stretches'>): Word[] => stretches.flatMap(({ words }) => words);

/** Words that are read as one row, however they are printed. */
export function rowOf(words: Word[], page: Page): BlockRow {
  const box = enclosing(words);
  const size = words[0]!.box.height;
  return { stretches: [{ words }], box, size, depth: box.y / page.height, gap: 0, wraps: true, full: true };
}

function bannerOn(page: Page): Slot | undefined {
  const head = page.slots.filter(({ depth }) => depth < HEAD);
  const isLarge = ({ size, box }: Slot): boolean =>
    size > BANNER_SIZE * bodyTypeSize(page) && box.width > page.width / 3;
  return head.find((slot) => isBanner(lineOf(wordsOf(slot)).text)) ?? head.find(isLarge);
}

/** OCR reads specks in the margins and beside ruling lines as punctuation. */
const isPrint = ({ text }: Word): boolean => /[\p{L}\d&]/u.test(text);

/**
 * The words around the office's name, and the rows under it. Until 1955 the heading is set across the page, and then
 * at the top of the left column.
 */
export function headingRowsOn(page: Page): { head: Word[]; rows: Word[][] } | undefined {
  const banner = bannerOn(page);
  if (!banner) return undefined;
  const size = bodyTypeSize(page);
  const isUnder = ({ box }: Pick<Slot, 'box'>): boolean => centreY(box) > bottom(banner.box) + size / 2;
  const print = enclosing([banner, ...page.lines.filter(({ words }) => words.length >= PROSE_WORDS)]);
  const middle = centreX(print);
  const under = page.slots.filter(isUnder);
  const isAcross = under
    .flatMap(({ lines }) => lines)
    .filter(({ text }) => /\p{L}{3}/u.test(text))
    .slice(0, FIRST_LINES)
    .some(({ box }) => box.x < middle - 2 * size && right(box) > middle + 2 * size);
  const end = isAcross ? right(print) + 2 * size : middle - size;
  const rows: Slot[][] = [];
  for (const slot of under.filter(({ box }) => box.x < end && right(box) > print.x - size)) {
    if (rows.length && onOneRow(rows.at(-1)![0]!, slot)) rows.at(-1)!.push(slot);
    else rows.push([slot]);
  }
  return {
    head: page.slots
      .filter((slot) => !isUnder(slot) && slot !== banner)
      .flatMap(wordsOf)
      .filter(isPrint),
    rows: rows
      .map((row) => row.sort((a, b) => a.box.x - b.box.x).flatMap(wordsOf))
      .map((words) => words.filter((word) => isPrint(word) && centreX(word.box) < end))
      .filter((words) => /[\p{L}\d]{3}|\d,\d/u.test(words.map(({ text }) => text).join(''))),
  };
}
