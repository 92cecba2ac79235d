/** The items before the first one that passes a test, or all of them if none does. */
export function takeUntil<T>(items: readonly T[], test: (item: T, index: number) => unknown): T[] {
  const end = items.findIndex(test);
  return items.slice(0, end < 0 ? undefined : end);
}
