import { stem } from 'porter2';
import type { Span } from '../values/span.js';

/** A term, and the stretch of a text that it was made from. */
export interface Token extends Span {
  term: string;
}

/** Letters that Unicode does not decompose, as people type them without the accent. */
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };
const UNDECOMPOSED = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');
/**
 * Chinese and Japanese put no spaces between words, and Korean none before a particle. They are indexed a character at a
 * time, and searched as phrases.
 */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ーｰ가-힣';
/** Signs such as ℃ and ㎜ stand for letters. */
const WORD = new RegExp(`[${UNSPACED}][\\p{M}ﾞﾟ]*|[℃℉㎀-㏟]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, 'gu');
/** Lucene cuts longer tokens in two and FTS5 does not, so neither is given one. */
export const MAX_TERM_LENGTH = 60;
const ALREADY_PLAIN = new RegExp(`^[A-Za-z0-9]{1,${MAX_TERM_LENGTH}}$`);

const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

/** Lower case, without accents. */
export const plain = (text: string): string =>
  isAscii(text)
    ? text.toLowerCase()
    : text
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .toLowerCase()
        .replace(UNDECOMPOSED, (letter) => PLAIN_LETTERS[letter]!);

/** Runs of letters and digits, in lower case and without accents. None of their characters is syntax to an engine. */
export function wordsIn(text: string): Token[] {
  const words: Token[] = [];
  // `matchAll` would copy the pattern for each text. `lastIndex` is set each time, since `match` below resets it.
  for (let end = 0; ;) {
    WORD.lastIndex = end;
    const found = WORD.exec(text);
    if (!found) return words;
    const { 0: word, index: start } = found;
    end = start + word.length;
    // Folding is slow, and most words need none.
    if (ALREADY_PLAIN.test(word)) words.push({ term: word.toLowerCase(), start, end });
    else
      for (const term of plain(word).normalize().match(WORD) ?? [])
        words.push({ term: [...term].slice(0, MAX_TERM_LENGTH).join(''), start, end });
  }
}

/** By Snowball's English stemmer. A number, a code or a word of another script is its own stem. */
export const stemOf = (word: string): string => (/^[a-z]{4,}$/.test(word) ? stem(word) : word);
