/** `lists.flat()`, which V8 runs ten times slower than this loop. Layout flattens lists for every line and cell. */
export function flattened<T>(lists: readonly (readonly T[])[]): T[] {
  const items: T[] = [];
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i]!;
    for (let j = 0; j < list.length; j++) items.push(list[j]!);
  }
  return items;
}
