/** Bounds the memory of a long batch. A document has a few thousand distinct phrases. */
const MAX_ENTRIES = 10_000;
/** A longer text seldom repeats, and one from a request could be of any size. */
const MAX_KEY_LENGTH = 500;

/** In V8 a substring keeps its whole parent string alive. This makes a copy that does not. */
const copyOf = (text: string): string => ` ${text}`.slice(1);

/** Caches a function of a text, and empties the cache when full. A table asks about its headers once for each cell. */
export function memoized<T>(read: (text: string) => T, maxEntries = MAX_ENTRIES): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (text.length > MAX_KEY_LENGTH) return read(text);
    const known = answers.get(text);
    if (known !== undefined || answers.has(text)) return known as T;
    if (answers.size >= maxEntries) answers.clear();
    const own = copyOf(text);
    const answer = read(own);
    answers.set(own, answer);
    return answer;
  };
}

/** Caches a function of an object, such as a page, for as long as that object lives. */
export function memoizedByObject<Owner extends object, T>(read: (owner: Owner) => T): (owner: Owner) => T {
  const answers = new WeakMap<Owner, T>();
  return (owner) => {
    if (!answers.has(owner)) answers.set(owner, read(owner));
    return answers.get(owner)!;
  };
}
