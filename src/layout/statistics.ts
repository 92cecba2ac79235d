/** Reused, because a typed array is quick to sort but slow to allocate. */
let buffer = new Float64Array(1024);

/** The value that `share` of the values lie below, or undefined for an empty list. */
export function quantile(values: readonly number[], share: number): number | undefined {
  if (values.length < 2) return values[0];
  if (values.length > buffer.length) buffer = new Float64Array(2 * values.length);
  buffer.set(values);
  return buffer.subarray(0, values.length).sort()[Math.floor(values.length * share)];
}

/** The upper median, or undefined for an empty list. */
export const median = (values: readonly number[]): number | undefined => quantile(values, 0.5);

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
