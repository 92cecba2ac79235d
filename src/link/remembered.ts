// Not the main entry: Apollo requires that, which Node cannot do while an import is still loading it.
import { LRUCache } from 'lru-cache/raw';

/** Enough for every name of the largest batch, and a few megabytes at most. */
const REMEMBERED_TEXTS = 10_000;

/** A parser that keeps its latest results, because a name is compared many times in a row. */
export function remembered<T extends object>(parse: (text: string) => T): (text: string) => T {
  const results = new LRUCache<string, T>({ max: REMEMBERED_TEXTS });
  return (text) => {
    let result = results.get(text);
    if (!result) results.set(text, (result = parse(text)));
    return result;
  };
}
