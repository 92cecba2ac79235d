import { type Box, centreX, centreY, overlapX, overlapY } from '../domain/box.js';
import { inOneColumn, type Neighbour, type Placement } from '../domain/placement.js';
import { between } from './statistics.js';

type Text = { box: Box };

/** In type heights. Texts that are further apart vertically are not neighbours. */
export const FARTHEST_NEIGHBOUR = 5;
/** On a curled page, a caption and its value share little more than this much of their height. */
const MIN_SHARED = 0.25;

export const sharedHeight = (a: Box, b: Box): number => overlapY(a, b) / Math.min(a.height, b.height);

/** The items whose vertical middles lie between two levels. The list must be sorted from the top. */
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

/** The nearest text to the left (-1) or right (1). If two are stacked there, the one that is better aligned. */
export function beside<T extends Text>(box: Box, around: readonly T[], side: 1 | -1): T | undefined {
  const gap = (other: T): number => -overlapX(box, other.box);
  const level = around.filter(
    (other) =>
      side * (centreX(other.box) - centreX(box)) > 0 &&
      gap(other) > -box.height &&
      sharedHeight(box, other.box) > MIN_SHARED,
  );
  const nearest = least(level, gap);
  return least(
    level.filter((other) => inOneColumn(other, nearest!)),
    (other) => Math.abs(centreY(other.box) - centreY(box)),
  );
}

/** A text in the list that is sorted from the top. `index` is its position in the caller's list. */
interface Ranked {
  index: number;
  box: Box;
  y: number;
}

/** The next text over (-1) or under (1) `sorted[rank]`. Of two on one level, the one whose left edge is nearer. */
function verticalNeighbour(sorted: readonly Ranked[], rank: number, side: 1 | -1): Neighbour | undefined {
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

/** Sets `over` and `under` on each text, in place. Only eligible texts have neighbours or count as one. */
export function withNeighbours<T extends Text & Placement>(
  texts: T[],
  isEligible: (text: T) => boolean = () => true,
): T[] {
  const sorted = texts
    .map(({ box }, index): Ranked => ({ index, box, y: centreY(box) }))
    .filter(({ index }) => isEligible(texts[index]!))
    .sort((a, b) => a.y - b.y || a.box.x - b.box.x);
  sorted.forEach(({ index }, rank) => {
    texts[index]!.over = verticalNeighbour(sorted, rank, -1);
    texts[index]!.under = verticalNeighbour(sorted, rank, 1);
  });
  return texts;
}
