import { type Box, centreX, centreY, overlapX, overlapY } from '../domain/box.js';
import { inOneColumn, type Neighbour, type Placement } from '../domain/placement.js';
import { between } from './statistics.js';

type Text = { box: Box };

/** Further off than this many type heights, what stands above a text has nothing to do with it. */
export const FARTHEST_NEIGHBOUR = 5;
/** On a curled page, a caption and its value share little more than this much of their height. */
const LEAST_SHARED = 0.25;

export const sharedHeight = (a: Box, b: Box): number => overlapY(a, b) / Math.min(a.height, b.height);

/** The items of a list, sorted from the top, whose middles lie between two levels. */
export function withMiddlesBetween<T extends Text>(items: readonly T[], top: number, low: number): T[] {
  const middle = ({ box }: Text): number => centreY(box);
  return between(items, top, low, middle).filter((item) => middle(item) > top);
}

/** The other items of such a list whose middles are within `reach` of that of `items[index]`. */
export function near<T extends Text>(items: readonly T[], index: number, reach: number): T[] {
  const level = centreY(items[index]!.box);
  return withMiddlesBetween(items, level - reach, level + reach).filter((item) => item !== items[index]);
}

/** The first of the items with the lowest cost. */
export const least = <T>(items: readonly T[], cost: (item: T) => number): T | undefined =>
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

/** A text in the order from the top, with its place in the caller's list. */
interface Ranked {
  index: number;
  box: Box;
  y: number;
}

/** The next text over (-1) or under (1) `sorted[rank]`. Of two on one level, the one whose left edge is nearer. */
function stacked(sorted: readonly Ranked[], rank: number, side: 1 | -1): Neighbour | undefined {
  const { box, y } = sorted[rank]!;
  let best: Ranked | undefined;
  let lowest = Infinity;
  for (let i = rank + side; i >= 0 && i < sorted.length; i += side) {
    const other = sorted[i]!;
    const distance = side * (other.y - y);
    if (distance >= lowest || distance >= FARTHEST_NEIGHBOUR * box.height) break;
    if (distance <= box.height / 2 || overlapX(box, other.box) <= 0) continue;
    const cost = distance + Math.abs(other.box.x - box.x) / 50;
    if (cost < lowest) {
      best = other;
      lowest = cost;
    }
  }
  return best && { index: best.index, gap: (-2 * overlapY(box, best.box)) / (box.height + best.box.height) };
}

/** Gives each of some texts its neighbours over and under it, among those that `counts` accepts. */
export function withNeighbours<T extends Text & Placement>(texts: T[], counts: (text: T) => boolean = () => true): T[] {
  const sorted = texts
    .map(({ box }, index): Ranked => ({ index, box, y: centreY(box) }))
    .filter(({ index }) => counts(texts[index]!))
    .sort((a, b) => a.y - b.y || a.box.x - b.box.x);
  sorted.forEach(({ index }, rank) => {
    texts[index]!.over = stacked(sorted, rank, -1);
    texts[index]!.under = stacked(sorted, rank, 1);
  });
  return texts;
}
