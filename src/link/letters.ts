import { unaccented } from '../values/folding.js';
import { memoizedName } from './memoize-name.js';

/** Letters that have no decomposition into a plain letter and an accent. */
const PLAIN: Record<string, string> = { ß: 'ss', ø: 'o', æ: 'ae', œ: 'oe', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ı: 'i' };
/** How German and Nordic names are written where only ASCII is allowed. */
const SPELLED_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };

export const plainLetters = (text: string): string =>
  unaccented(text).replace(/[ßøæœłđðþı]/g, (letter) => PLAIN[letter]!);

/** A text in lower-case plain letters. Müller has two such forms, muller and mueller; these two alone do not match. */
export function plainForms(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return [plainLetters(text)];
  const spelledOut = text.toLowerCase().replace(/[äöüøå]/g, (letter) => SPELLED_OUT[letter]!);
  return [...new Set([plainLetters(text), plainLetters(spelledOut)])];
}

const LOOK_ALIKES: Record<string, string> = { l: 'i', 1: 'i', 0: 'o', 5: 's', 8: 'b', rn: 'm', vv: 'w' };

/** Maps letters that OCR confuses, such as l, 1 and i, to one of them. */
export const ocrShapeOf = memoizedName((word) => word.replace(/[l1058]|rn|vv/g, (shape) => LOOK_ALIKES[shape]!));

/** In a shorter word, such as AIC or Stem, a look-alike letter is as likely another name as an OCR error. */
const SHORTEST_MISREAD_WORD = 5;

/** In worn print a vowel may be read as a consonant. In a word this long, the result is unlikely to be another name. */
const SHORTEST_WORN_WORD = 8;
const WORN_PAIRS = ['as', 'ce', 'co', 'nu'];

const COARSE_SHAPES: Record<string, string> = { l: 'i', 1: 'i', 8: 'b', m: 'ru', n: 'u', w: 'vv' };

/** A blocking key shared by words that are `equalUpToOcrErrors`. It maps single letters, so it ignores spacing. */
export const coarseShapeOf = (word: string): string =>
  word.replace(/[l18mnwasce05]/g, (letter) => COARSE_SHAPES[letter] ?? 'o');

function isWorn(a: string, b: string): boolean {
  if (a.length !== b.length || a.length < SHORTEST_WORN_WORD) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  // A different last letter usually means a different name.
  return (
    at < a.length - 1 && a.slice(at + 1) === b.slice(at + 1) && WORN_PAIRS.includes([a[at], b[at]].sort().join(''))
  );
}

export const equalUpToOcrErrors = (a: string, b: string): boolean =>
  a === b ||
  isWorn(a, b) ||
  (ocrShapeOf(a) === ocrShapeOf(b) &&
    (Math.min(a.length, b.length) >= SHORTEST_MISREAD_WORD || /\d\D|\D\d/.test(a + b)));

/** Scores a text as a display name. Mixed case and accents count for it, signs of OCR errors against it. */
export function legibility(text: string): number {
  const ocrErrors = text.match(/\bl[^aeiouy\P{L}]|\p{Ll}[\dI]\p{Ll}|\b[01]\p{L}{2}|[|!?�]/gu)?.length ?? 0;
  const upperCaseWords = text.match(/\p{Lu}{4,}/gu)?.length ?? 0;
  return (
    (/\p{Lu}/u.test(text) ? 0 : -2) + (/\P{ASCII}/u.test(text) ? 0.5 : 0) - Math.min(upperCaseWords, 2) - 20 * ocrErrors
  );
}
