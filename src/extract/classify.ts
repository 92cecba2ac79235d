import type { DocumentClass } from '../domain/document-class.js';
import { type Page, pageText } from '../domain/page.js';
import { folded, unaccented } from '../values/folding.js';

/** A cover page may come first. */
const PAGES_LOOKED_AT = 2;
/** A shorter sign turns up inside other words, so it must stand alone. Longer ones may be split or joined by OCR. */
const SHORTEST_FREE_SIGN = 8;

/** Chinese, Japanese and Korean captions are short, and run into what follows. */
const UNSPACED_SCRIPT = /\p{Lo}/u;

/** Per class, how many of its distinct signs the first pages show. */
export function countSigns(classes: readonly DocumentClass[], pages: readonly Page[]): number[] {
  const spaced = (text: string): string =>
    ` ${unaccented(text)
      .replace(/[^\p{L}\p{N}()]+/gu, ' ')
      .replace(/\(\s?(\d\d)\s?\)/g, ' ($1) ')
      .trim()} `;
  const words = spaced(pages.slice(0, PAGES_LOOKED_AT).map(pageText).join('\n'));
  const letters = words.replace(/[ ()]/g, '');
  const shows = (sign: string): boolean =>
    folded(sign).length >= SHORTEST_FREE_SIGN || UNSPACED_SCRIPT.test(sign)
      ? letters.includes(folded(sign))
      : words.includes(spaced(sign));
  return classes.map(({ signs }) => signs.filter(shows).length);
}
