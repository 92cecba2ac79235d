import { unaccented } from '../values/folding.js';
import { rememberedName } from './remembered-name.js';

/** Letters that have no decomposition into a plain letter and an accent. */
const PLAIN: Record<string, string> = { ß: 'ss', ø: 'o', æ: 'ae', œ: 'oe', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ı: 'i' };
/** How German and Nordic names are written where only ASCII is allowed. */
const SPELLED_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };

export const plain = (text: string): string => unaccented(text).replace(/[ßøæœłđðþı]/g, (letter) => PLAIN[letter]!);

/** A text in lower-case plain letters. Müller has two such forms, muller and mueller; these two alone do not match. */
export function plainForms(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return [plain(text)];
  const spelledOut = text.toLowerCase().replace(/[äöüøå]/g, (letter) => SPELLED_OUT[letter]!);
  return [...new Set([plain(text), plain(spelledOut)])];
}

const LOOK_ALIKES: Record<string, string> = { l: 'i', 1: 'i', 0: 'o', 5: 's', 8: 'b', rn: 'm', vv: 'w' };

/** Plain letters with the shapes that OCR confuses made equal. */
export const shapeOf = rememberedName((word) => word.replace(/[l1058]|rn|vv/g, (shape) => LOOK_ALIKES[shape]!));

/** In a shorter word, such as AIC or Stem, a look-alike letter is as likely another name as a slip. */
const SHORTEST_MISREAD_WORD = 5;

/** A worn vowel is read as a consonant. In a word this long, that makes nobody else's name. */
const SHORTEST_WORN_WORD = 8;
const WORN_PAIRS = ['as', 'ce', 'co', 'nu'];

const OUTLINES: Record<string, string> = { l: 'i', 1: 'i', 8: 'b', m: 'ru', n: 'u', w: 'vv' };

/** What a word shares with all that are the `sameButForOcr`, for a blocking key. It goes letter by letter, so spacing has no part in it. */
export const outlineOf = (word: string): string => word.replace(/[l18mnwasce05]/g, (letter) => OUTLINES[letter] ?? 'o');

function isWorn(a: string, b: string): boolean {
  if (a.length !== b.length || a.length < SHORTEST_WORN_WORD) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  // A last letter is an ending, and two endings are two names.
  return (
    at < a.length - 1 && a.slice(at + 1) === b.slice(at + 1) && WORN_PAIRS.includes([a[at], b[at]].sort().join(''))
  );
}

export const sameButForOcr = (a: string, b: string): boolean =>
  a === b ||
  isWorn(a, b) ||
  (shapeOf(a) === shapeOf(b) && (Math.min(a.length, b.length) >= SHORTEST_MISREAD_WORD || /\d\D|\D\d/.test(a + b)));

/** How fit a spelling is to be shown as a name: ordinary case and accents count for it, the marks of OCR against. */
export function legibility(text: string): number {
  const slips = text.match(/\bl[^aeiouy\P{L}]|\p{Ll}[\dI]\p{Ll}|\b[01]\p{L}{2}|[|!?�]/gu)?.length ?? 0;
  const shouted = text.match(/\p{Lu}{4,}/gu)?.length ?? 0;
  return (/\p{Lu}/u.test(text) ? 0 : -2) + (/\P{ASCII}/u.test(text) ? 0.5 : 0) - Math.min(shouted, 2) - 20 * slips;
}
