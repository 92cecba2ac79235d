import { quantile } from '../quantile.js';

// Small sums from which the models' features are made. Each is 0 for an empty list.

export const median = (values: readonly number[]): number => quantile(values, 0.5) ?? 0;

export function sum<T>(items: readonly T[], value: (item: T) => number | boolean): number {
  let total = 0;
  for (let index = 0; index < items.length; index++) total += +value(items[index]!);
  return total;
}

export const mean = <T>(items: readonly T[], value: (item: T) => number | boolean): number =>
  items.length && sum(items, value) / items.length;

/** How many of the items, which are sorted by `key`, lie below `limit`. */
export function countBelow<T>(items: readonly T[], limit: number, key: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]!) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items, which are sorted by `key`, from `low` to just under `high`. */
export const between = <T>(items: readonly T[], low: number, high: number, key: (item: T) => number): T[] =>
  items.slice(countBelow(items, low, key), countBelow(items, high, key));
