import { type Box, centreX, centreY, overlapX, overlapY } from '../domain/box.js';
import { inOneColumn, type Neighbour, type Placement } from '../domain/placement.js';
import { fromTheTop } from './printed-rows.js';

type Text = { box: Box };

/** Further off than this many type heights, what stands above a text has nothing to do with it. */
export const FARTHEST_NEIGHBOUR = 5;
/** On a curled page, a caption and its value share little more than this much of their height. */
const LEAST_SHARED = 0.25;

export const sharedHeight = (a: Box, b: Box): number => overlapY(a, b) / Math.min(a.height, b.height);

/** The items of a list, sorted from the top, whose middles lie between two levels. */
export function between<T extends Text>(items: readonly T[], top: number, low: number): T[] {
  let first = 0;
  let last = items.length;
  while (first < last) {
    const middle = (first + last) >> 1;
    if (centreY(items[middle]!.box) > top) last = middle;
    else first = middle + 1;
  }
  while (last < items.length && centreY(items[last]!.box) < low) last++;
  return items.slice(first, last);
}

/** The other items of such a list whose middles are within `reach` of that of `items[index]`. */
export function near<T extends Text>(items: readonly T[], index: number, reach: number): T[] {
  const level = centreY(items[index]!.box);
  return between(items, level - reach, level + reach).filter((item) => item !== items[index]);
}

const least = <T>(items: readonly T[], cost: (item: T) => number): T | undefined =>
  items.length ? items.reduce((a, b) => (cost(b) < cost(a) ? b : a)) : undefined;

/** The next thing on the row to one side. Of two that stand over each other there, the one that is more level. */
export function beside<T extends Text>(box: Box, around: readonly T[], side: 1 | -1): T | undefined {
  const gap = (other: T): number => -overlapX(box, other.box);
  const level = around.filter(
    (other) =>
      side * (centreX(other.box) - centreX(box)) > 0 &&
      gap(other) > -box.height &&
      sharedHeight(box, other.box) > LEAST_SHARED,
  );
  const nearest = least(level, gap);
  return least(
    level.filter((other) => inOneColumn(other, nearest!)),
    (other) => Math.abs(centreY(other.box) - centreY(box)),
  );
}

/** The next thing over (-1) or under (1) `sorted[index]`. Of two on one level, the one whose left edge is nearer. */
function stacked<T extends Text>(sorted: readonly T[], index: number, side: 1 | -1): T | undefined {
  const { box } = sorted[index]!;
  let [best, lowest]: [T | undefined, number] = [undefined, Infinity];
  for (let i = index + side, other; (other = sorted[i]); i += side) {
    const distance = side * (centreY(other.box) - centreY(box));
    if (distance >= Math.min(lowest, FARTHEST_NEIGHBOUR * box.height)) break;
    const cost = distance + Math.abs(other.box.x - box.x) / 50;
    if (distance > box.height / 2 && overlapX(box, other.box) > 0 && cost < lowest) [best, lowest] = [other, cost];
  }
  return best;
}

/** Gives each of some texts its depth on the page, and its neighbours among those that `counts` accepts. */
export function placed<T extends Text>(
  texts: readonly T[],
  pageHeight: number,
  counts: (text: T) => boolean = () => true,
): (T & Placement)[] {
  const all = texts.map((text): T & Placement => ({
    ...text,
    depth: text.box.y / pageHeight,
    over: undefined,
    under: undefined,
  }));
  const indexOf = new Map(all.map((text, index) => [text, index]));
  const sorted = fromTheTop(all.filter(counts));
  for (const [i, text] of sorted.entries()) {
    const neighbour = (side: 1 | -1): Neighbour | undefined => {
      const other = stacked(sorted, i, side);
      return (
        other && {
          index: indexOf.get(other)!,
          gap: (-2 * overlapY(text.box, other.box)) / (text.box.height + other.box.height),
        }
      );
    };
    [text.over, text.under] = [neighbour(-1), neighbour(1)];
  }
  return all;
}
