import type { RawPage } from '../../../../domain/page.js';
import { countLetters, type Script } from '../../../../extract/candidates/east-asian/script.js';
import type { FrontPage } from '../front-page.js';
import { chinesePages } from './chinese.js';
import { japanesePages } from './japanese.js';
import { koreanPages } from './korean.js';

const GENERATORS = { chinese: chinesePages, japanese: japanesePages, korean: koreanPages };
/** The labels whose values are in the page's own script. */
const WORDED = ['title', 'applicant', 'inventor', 'representative', 'abstract', 'abstract_first_line'];

/**
 * The pages of a Chinese, Japanese or Korean patent. A few have only their codes and numbers, as when an OCR engine for
 * Latin script has read them.
 */
export function eastAsianPages(front: FrontPage, script: Script): RawPage[] {
  const pages = GENERATORS[script](front);
  if (front.random.chance(0.92)) return pages;
  for (const label of WORDED) front.truth[label] = [];
  const words = pages[0]!.words.flatMap((word) => {
    const text = countLetters(word.text) ? /^[([]\d\d[)\]]|\([^\p{Lo}]+\)$|[A-Z]{3}/u.exec(word.text)?.[0] : word.text;
    return text ? { ...word, text } : [];
  });
  return [{ ...pages[0]!, words }];
}
