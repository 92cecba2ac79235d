/** Bounds the memory of a long batch. A document has a few thousand distinct phrases. */
const MOST_REMEMBERED = 10_000;
/** A longer text seldom comes again, and some come from requests. */
const LONGEST_REMEMBERED = 500;

/** V8 keeps the whole of a text alive for as long as a piece that was cut from it. A copy holds only itself. */
const copyOf = (text: string): string => ` ${text}`.slice(1);

/** A function of a text that works each answer out once. A table asks about its headers for every one of its cells. */
export function remembered<T>(read: (text: string) => T, most = MOST_REMEMBERED): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return read(text);
    const known = answers.get(text);
    if (known !== undefined || answers.has(text)) return known as T;
    if (answers.size >= most) answers.clear();
    const own = copyOf(text);
    const answer = read(own);
    answers.set(own, answer);
    return answer;
  };
}

/** A function of a page or the like that works each answer out once, and keeps it for as long as that lives. */
export function rememberedWith<Owner extends object, T>(read: (owner: Owner) => T): (owner: Owner) => T {
  const answers = new WeakMap<Owner, T>();
  return (owner) => {
    if (!answers.has(owner)) answers.set(owner, read(owner));
    return answers.get(owner)!;
  };
}
