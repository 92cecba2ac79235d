import type { Page } from '../../../domain/page.js';
import { memoizedByObject } from '../../../domain/memoize.js';

export type Script = 'chinese' | 'japanese' | 'korean';

/** A Chinese, Japanese or Korean letter, for use in a pattern. */
export const LETTER = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]`;
const LETTERS = new RegExp(LETTER, 'gu');

export const countLetters = (text: string): number => text.match(LETTERS)?.length ?? 0;

/** Even the shortest front page has this many letters in its captions. A cited title or misread drawing has fewer. */
const MIN_LETTERS = 20;
/** Japanese has at least this share of kana, even in a list of names. The words 出願 and 特許 identify it too. */
const KANA_SHARE = 0.05;

/** The East Asian script in which a page is written, if any. */
export const scriptOf = memoizedByObject(({ words }: Page): Script | undefined => {
  const text = words.map((word) => word.text).join('');
  const letters = countLetters(text);
  if (letters < MIN_LETTERS) return undefined;
  const share = (script: RegExp): number => (text.match(script)?.length ?? 0) / letters;
  if (share(/\p{sc=Hangul}/gu) > 0.5) return 'korean';
  return share(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu) > KANA_SHARE || /出願|特許/.test(text) ? 'japanese' : 'chinese';
});
