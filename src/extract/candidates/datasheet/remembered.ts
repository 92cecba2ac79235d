const MOST_REMEMBERED = 5000;

/** A function of a text that works each answer out once. A table asks about its headers for every one of its cells. */
export function remembered<T>(read: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    const known = answers.get(text);
    if (known !== undefined || answers.has(text)) return known as T;
    if (answers.size >= MOST_REMEMBERED) answers.clear();
    const answer = read(text);
    answers.set(text, answer);
    return answer;
  };
}
