import { type Box, bottom, centreX, centreY, enclosing, overlapX, overlapY, right } from '../../../domain/box.js';
import type { Line, Page } from '../../../domain/page.js';
import { findDates } from '../../../values/date.js';
import { postalCluesOf } from '../../../values/address.js';
import { rememberedWith } from '../../remembered.js';
import { Passage } from '../passage.js';

/** A stretch of print on a business document, with white space or a ruling line to both sides. */
export interface Slot {
  page: Page;
  lines: Line[];
  passage: Passage;
  /** The passage's text, on one line. */
  text: string;
  box: Box;
  /** The height of its type. */
  size: number;
  /** The printed rows with words above it on its page. */
  row: number;
  /** What it seems to hold, in one word. */
  nature: string;
  /** Its postal clues. */
  clues: string[];
  left?: Slot;
  right?: Slot;
  above?: Slot;
  below?: Slot;
}

/** Fixed-width type and centred headings have spaces this wide, in type heights. */
const WIDEST_SPACE = 1.9;
/** The next line's middle is within this many type heights. */
const NEXT_LINE = 2.1;
/** On a curled page, a caption and its value share little more than this much of their height. */
const LEAST_SHARED = 0.25;
/** Further off than this many type heights, what stands above a text has nothing to do with it. */
const FARTHEST_ABOVE = 5;

const sharedHeight = (a: Box, b: Box): number => overlapY(a, b) / Math.min(a.height, b.height);

export const isWorded = (text: string): boolean => /\p{L}{2}|\p{Lo}/u.test(text);

function natureOf(text: string, clues: readonly string[]): string {
  if (/\d[.,]\d\d(?![\d.,/-])/.test(text) && !clues.includes('street')) return 'amount';
  if (/\d[-/., ]/.test(text) && findDates(text).length) return 'date';
  if (clues.length) return clues.slice(0, 2).join('+');
  if (/\p{L}\W{0,2}:/u.test(text)) return 'captioned';
  if (/\d{5}/.test(text)) return 'code';
  if (!/\p{L}{3}|\p{Lo}/u.test(text)) return 'wordless';
  return /\d/.test(text) ? 'numbered' : 'words';
}

/** The items of a list, sorted from the top, whose middles are within `reach` of that of `items[index]`. */
function near<T extends { box: Box }>(items: readonly T[], index: number, reach: number): T[] {
  const level = centreY(items[index]!.box);
  let [first, last] = [index, index];
  while (first > 0 && level - centreY(items[first - 1]!.box) < reach) first--;
  while (last < items.length - 1 && centreY(items[last + 1]!.box) - level < reach) last++;
  return items.slice(first, last + 1).filter((item) => item !== items[index]);
}

const fromTheTop = <T extends { box: Box }>(items: readonly T[]): T[] =>
  items.toSorted((a, b) => centreY(a.box) - centreY(b.box) || a.box.x - b.box.x);

const least = <T>(items: readonly T[], cost: (item: T) => number): T | undefined =>
  items.length ? items.reduce((a, b) => (cost(b) < cost(a) ? b : a)) : undefined;

/** The next thing on the row to one side. Of two that stand over each other there, the one that is more level. */
function beside<T extends { box: Box }>(box: Box, around: readonly T[], side: 1 | -1): T | undefined {
  const gap = (other: T): number => -overlapX(box, other.box);
  const level = around.filter(
    (other) =>
      side * (centreX(other.box) - centreX(box)) > 0 &&
      gap(other) > -box.height &&
      sharedHeight(box, other.box) > LEAST_SHARED,
  );
  const nearest = least(level, gap);
  return least(
    level.filter((other) => overlapX(other.box, nearest!.box) > 0),
    (other) => Math.abs(centreY(other.box) - centreY(box)),
  );
}

/** Whether lines over and under a gap run right across it. It is then no gutter, but print that has faded. */
const isHole = (before: Line, after: Line, around: readonly Line[]): boolean =>
  new Set(
    around
      .filter(
        ({ box }) =>
          overlapX(box, before.box) > 0 && overlapX(box, after.box) > 0 && sharedHeight(box, after.box) < 0.5,
      )
      .map(({ box }) => centreY(box) > centreY(after.box)),
  ).size === 2;

function closeRuns({ lines, rules }: Page): Line[][] {
  const sorted = fromTheTop(lines.filter(({ words }) => !words[0]!.sideways));
  const uprights = rules.filter((rule) => rule.height > rule.width);
  const runs = new Map<Line, Line[]>();
  for (const index of [...sorted.keys()].sort((a, b) => sorted[a]!.box.x - sorted[b]!.box.x)) {
    const line = sorted[index]!;
    const { box } = line;
    const around = near(sorted, index, NEXT_LINE * box.height);
    const before = beside(box, around, -1);
    const joins =
      before &&
      runs.get(before)?.at(-1) === before &&
      (box.x - right(before.box) < WIDEST_SPACE * Math.min(box.height, before.box.height) ||
        isHole(before, line, around)) &&
      overlapY(box, before.box) > 0.55 * Math.max(box.height, before.box.height) &&
      !uprights.some((rule) => overlapY(rule, box) > 0 && rule.x > centreX(before.box) && rule.x < centreX(box));
    const run = joins ? runs.get(before)! : [];
    run.push(line);
    runs.set(line, run);
  }
  return [...new Set(runs.values())];
}

function slotOf(page: Page, lines: Line[]): Slot[] {
  const passage = new Passage(lines);
  const text = passage.text.replace(/\s/g, ' ');
  // Rows of dashes and specks of dirt would part a value from its neighbours.
  if (!/[\p{L}\p{N}\p{Sc}]/u.test(text)) return [];
  const clues = postalCluesOf(text);
  const { size } = passage.rows[0]!;
  // A blot that was read as a word must not move its line.
  const levels = passage.words.map(({ word }) => centreY(word.box)).sort((a, b) => a - b);
  const box = { ...enclosing(lines), y: levels[levels.length >> 1]! - size / 2, height: size };
  return [{ page, lines, passage, text, box, size, row: 0, clues, nature: natureOf(text, clues) }];
}

function slotsOn(page: Page): Slot[] {
  const slots = fromTheTop(closeRuns(page).flatMap((lines) => slotOf(page, lines)));
  let [rows, rowEnd] = [-1, -Infinity];
  slots.forEach((slot, index) => {
    const { box } = slot;
    const around = near(slots, index, FARTHEST_ABOVE * slot.size);
    const stacked = (side: 1 | -1): Slot | undefined =>
      least(
        around.filter(
          (other) => side * (centreY(other.box) - centreY(box)) > slot.size / 2 && overlapX(box, other.box) > 0,
        ),
        (other) => Math.abs(centreY(other.box) - centreY(box)) + Math.abs(other.box.x - box.x) / 50,
      );
    Object.assign(slot, {
      left: beside(box, around, -1),
      right: beside(box, around, 1),
      above: stacked(-1),
      below: stacked(1),
    });
    if (/\p{L}{3}|\p{Lo}/u.test(slot.text) && centreY(box) > rowEnd) [rows, rowEnd] = [rows + 1, bottom(box)];
    slot.row = Math.max(0, rows);
  });
  return slots;
}

/** The white space between a slot and one below it, in type heights. */
export const gapBetween = (upper: Slot, lower: Slot): number =>
  (centreY(lower.box) - centreY(upper.box)) / ((upper.size + lower.size) / 2) - 1;

const slotsOnceOn = rememberedWith(slotsOn);

/** The slots of some pages, from the top of each. Every kind of candidate asks for them, so they are worked out once. */
export const slotsOf = (pages: readonly Page[]): Slot[] => pages.flatMap(slotsOnceOn);
