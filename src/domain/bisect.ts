/** Binary search for the first item that passes `test`; all later items must pass too. The length if none does. */
export function bisectFirst<T>(items: readonly T[], test: (item: T) => boolean): number {
  let first = 0;
  for (let last = items.length; first < last;) {
    const middle = (first + last) >> 1;
    if (test(items[middle]!)) last = middle;
    else first = middle + 1;
  }
  return first;
}
