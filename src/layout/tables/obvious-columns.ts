import type { Split } from './cluster.js';
import { type Cut, type Fragment, laneAt } from './cuts.js';
import { Leader } from './phrases.js';
import { sum } from '../statistics.js';

/** Two figures side by side in one column, in this many lines, show that it is two. */
const MIN_FIGURE_PAIRS = 3;

type Pair = Record<'left' | 'right', Fragment>;

/**
 * Sorts the column cuts, and adds obvious ones that the model missed: between separate figures that would share a
 * column, at the best of the `rejected` positions, and between names and values that are joined by leader dots.
 */
export function withObviousCuts(cuts: Cut[], rejected: Split[], levels: Fragment[][]): Cut[] {
  const sort = (): Cut[] => cuts.sort((a, b) => a.at - b.at);
  sort();
  const together = ({ left, right }: Pair): boolean => laneAt(cuts, left.x) === laneAt(cuts, right.x);
  const pairs: Pair[] = [];
  for (const level of levels) {
    for (let i = 1; i < level.length; i++) {
      const pair = { left: level[i - 1]!, right: level[i]! };
      const isEvidence =
        pair.left.source.leader === Leader.After || (pair.left.phrase.figure && pair.right.phrase.figure);
      if (isEvidence && pair.left.source !== pair.right.source && together(pair)) pairs.push(pair);
    }
  }

  let figures = pairs.filter(({ left, right }) => left.phrase.figure && right.phrase.figure);
  for (const { at } of rejected.sort((a, b) => b.score - a.score)) {
    if (sum(figures, ({ left, right }) => left.x < at && at < right.x) < MIN_FIGURE_PAIRS) continue;
    cuts.push({ at, rules: [] });
    sort();
    figures = figures.filter(together);
  }

  // Long names and long values may overlap, and leave no white space down the table.
  const led = pairs.filter((pair) => pair.left.source.leader === Leader.After && together(pair));
  const from = led.reduce((far, { left: name }) => Math.max(far, name.x), -Infinity);
  const to = led.reduce((near, { right: value }) => Math.min(near, value.x), Infinity);
  if (led.length > 0 && from < to) cuts.push({ at: (from + to) / 2, rules: [] });
  return sort();
}
