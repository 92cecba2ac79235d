/** The items that share each key, in the order in which the keys first occur. Node 20 has no `Map.groupBy`. */
export function groupedBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export const groupsOf = <T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] => [
  ...groupedBy(items, keyOf).values(),
];

/** One item for each key: the last with that key, at the position of the first. */
export const distinctBy = <T>(items: readonly T[], keyOf: (item: T) => unknown): T[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

export const distinctById = <T extends { id: string }>(items: readonly T[]): T[] => distinctBy(items, ({ id }) => id);

/** Like `groupedBy`, for items that have several keys each. */
export function indexBy<T>(items: readonly T[], keysOf: (item: T) => readonly string[]): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) if (!index.get(key)?.push(item)) index.set(key, [item]);
  }
  return index;
}
