import { partOfWord, type Word } from '../../../domain/page.js';
import { rememberedWith } from '../../../domain/remembered.js';
import type { Span } from '../../../values/span.js';
import type { Phrase } from '../../candidate.js';

const slicesOf = rememberedWith<Word, Map<string, Word>>(() => new Map());

/** Some letters of a word. Rival readings of the same letters get the same word. */
function slice(word: Word, start: number, end: number): Word {
  if (start <= 0 && end >= word.text.length) return word;
  const [from, to] = [Math.max(0, start), Math.min(word.text.length, end)];
  const known = slicesOf(word);
  const key = `${from} ${to}`;
  if (!known.has(key)) known.set(key, partOfWord(word, from, to));
  return known.get(key)!;
}

/** A stretch of a phrase. It may begin or end inside a word, as each part of "1N4001-1N4007" does. */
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
