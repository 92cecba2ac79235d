/** The index of the first item that passes a test which all after it pass too, by bisection. The length if none does. */
export function firstWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let first = 0;
  for (let last = items.length; first < last;) {
    const middle = (first + last) >> 1;
    if (test(items[middle]!)) last = middle;
    else first = middle + 1;
  }
  return first;
}
