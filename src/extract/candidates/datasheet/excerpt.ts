import { partOfWord, type Word } from '../../../domain/page.js';
import { memoizedByObject } from '../../../domain/memoize.js';
import type { Span } from '../../../values/span.js';
import type { Phrase } from '../../candidate.js';

const slicesOf = memoizedByObject<Word, Map<string, Word>>(() => new Map());

/** Part of a word. It is cached because rival candidates are recognised by sharing the same `Word` object. */
function slice(word: Word, start: number, end: number): Word {
  if (start <= 0 && end >= word.text.length) return word;
  const [from, to] = [Math.max(0, start), Math.min(word.text.length, end)];
  const known = slicesOf(word);
  const key = `${from} ${to}`;
  if (!known.has(key)) known.set(key, partOfWord(word, from, to));
  return known.get(key)!;
}

/** A span of a phrase. It may begin or end inside a word, as each part number of "1N4001-1N4007" does. */
export function excerpt({ text, words }: Phrase, { start, end }: Span): Phrase {
  const inside: Word[] = [];
  let at = 0;
  for (const word of words) {
    if (at < end && at + word.text.length > start) inside.push(slice(word, start - at, end - at));
    at += word.text.length + 1;
  }
  return { text: text.slice(start, end).trim(), words: inside };
}

/** Several phrases as one, or nothing if they hold no word. */
export function together(phrases: readonly (Phrase | undefined)[]): Phrase | undefined {
  const words = phrases.flatMap((phrase) => phrase?.words ?? []);
  return words.length ? { text: words.map((word) => word.text).join(' '), words } : undefined;
}

export const textBefore = (phrase: Phrase, { start }: Span): Phrase => excerpt(phrase, { start: 0, end: start });

export const textAfter = (phrase: Phrase, { end }: Span): Phrase =>
  excerpt(phrase, { start: end, end: phrase.text.length });

/** The rest of a line, as the neighbours of a span in it. */
export const textAround = (line: Phrase, span: Span): { caption?: Phrase; after?: Phrase } => ({
  caption: together([textBefore(line, span)]),
  after: together([textAfter(line, span)]),
});
