import type { Slot } from '../domain/block.js';
import { bottom, centreX, centreY, enclosing, overlapX, overlapY, right } from '../domain/box.js';
import type { Line, RawPage } from '../domain/page.js';
import { inOneColumn, type Neighbour } from '../domain/placement.js';
import { beside, FARTHEST_NEIGHBOUR, near, sharedHeight, withNeighbours } from './neighbours.js';
import { fromTheTop } from './printed-rows.js';
import { median } from './statistics.js';
import { textRowOf } from './text-rows.js';

/** Fixed-width type and centred headings have spaces this wide, in type heights. */
const WIDEST_SPACE = 1.9;
/** The next line's middle is within this many type heights. */
const NEXT_LINE = 2.1;

/** Whether lines over and under a gap run right across it. The gap is then faded print, and not a gutter. */
const isFadedGap = (before: Line, after: Line, around: readonly Line[]): boolean =>
  new Set(
    around
      .filter(
        (line) => inOneColumn(line, before) && inOneColumn(line, after) && sharedHeight(line.box, after.box) < 0.5,
      )
      .map(({ box }) => centreY(box) > centreY(after.box)),
  ).size === 2;

function joinCloseLines(lines: readonly Line[], { rules }: RawPage): Line[][] {
  const sorted = fromTheTop(lines.filter(({ words }) => !words[0]!.sideways));
  const verticals = rules.filter((rule) => rule.height > rule.width);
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
        isFadedGap(before, line, around)) &&
      overlapY(box, before.box) > 0.55 * Math.max(box.height, before.box.height) &&
      !verticals.some((rule) => overlapY(rule, box) > 0 && rule.x > centreX(before.box) && rule.x < centreX(box));
    const run = joins ? runs.get(before)! : [];
    run.push(line);
    runs.set(line, run);
  }
  return [...new Set(runs.values())];
}

function slotOf(lines: Line[], { height }: RawPage): Slot | [] {
  const row = textRowOf(lines);
  // Rows of dashes and specks of dirt are dropped, since they would separate a value from its neighbours.
  if (!row || !lines.some(({ text }) => /[\p{L}\p{N}\p{Sc}]/u.test(text))) return [];
  // The median keeps a blot that was read as a word from moving the slot up or down.
  const level = median(row.stretches.flatMap(({ words }) => words.map(({ box }) => centreY(box))))!;
  const box = { ...enclosing(lines), y: level - row.size / 2, height: row.size };
  return { stretches: row.stretches, box, size: row.size, lines, row: 0, depth: box.y / height };
}

/** Reads a page's lines as the captions and values of a form, from the top. */
export function findSlots(lines: readonly Line[], page: RawPage): Slot[] {
  const slots = withNeighbours(fromTheTop(joinCloseLines(lines, page).flatMap((run) => slotOf(run, page))));
  const indexOf = new Map(slots.map((slot, index) => [slot, index]));
  let [rows, rowEnd] = [-1, -Infinity];
  for (const [index, slot] of slots.entries()) {
    const around = near(slots, index, FARTHEST_NEIGHBOUR * slot.size);
    const neighbour = (side: 1 | -1): Neighbour | undefined => {
      const other = beside(slot.box, around, side);
      return other && { index: indexOf.get(other)!, gap: -overlapX(slot.box, other.box) / slot.size };
    };
    const worded = slot.lines.some(({ text }) => /\p{L}{3}|\p{Lo}/u.test(text));
    if (worded && centreY(slot.box) > rowEnd) [rows, rowEnd] = [rows + 1, bottom(slot.box)];
    Object.assign(slot, { left: neighbour(-1), right: neighbour(1), row: Math.max(0, rows) });
  }
  return slots;
}
