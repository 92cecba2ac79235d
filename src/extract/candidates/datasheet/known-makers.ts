import { distance } from 'fastest-levenshtein';
import { brandOf } from '../../../values/maker.js';
import { matchesIn, type Span, spanOf } from '../../../values/span.js';
import { MAKERS } from './maker-names.js';

const patternOf = (name: string): string => name.replaceAll('.', '\\.').replace(/[ -]/g, '[ -]?');
const NAMES = Object.keys(MAKERS);
const ANY_MAKER = new RegExp(
  `(?<![\\p{L}\\d]|\\w-)(?:${NAMES.map((name) => `(${[name, ...MAKERS[name]!].map(patternOf).join('|')})`).join('|')})(?![\\p{L}\\d])`,
  'giu',
);

/** The known makers in a text. A lower-case name counts only in a web address, and "Sharp knee" not at all. */
export function findKnownMakers(text: string): (Span & { name: string })[] {
  return matchesIn(text, ANY_MAKER)
    .filter(
      (match) =>
        /\p{Lu}|\.|semi/u.test(match[0]) || text.length === match[0].length || /[.@]/.test(text[match.index - 1] ?? ''),
    )
    .filter((match) => !/^Sharp (?!Corp|Micro|Elec)/.test(text.slice(match.index)))
    .map((match) => ({ ...spanOf(match), name: NAMES[match.slice(1).findIndex(Boolean)]! }));
}

const TRADE_WORDS = ['Semiconductor', 'Electronics', 'Technology', 'Incorporated', 'Corporation'];
/** Shorter names are one letter away from too many others. */
const SHORTEST_MISREAD = 6;

/** Whether OCR could have misread one name as the other, with at most one error in ten letters. */
export const misreadAs = (name: string, read: string): boolean =>
  name === read ||
  (Math.max(name.length, read.length) >= SHORTEST_MISREAD && distance(name, read) <= Math.ceil(name.length / 10));

/** Whether `read` could be the OCR of this maker's logo: it has one error, or is cut short. */
export const isLogoOf = (name: string, read: string): boolean =>
  read.length > 2 && (distance(name, read) <= 1 || name.startsWith(read));

/** Corrects the OCR of a logo: a lone word close to a known brand, or any word close to one of TRADE_WORDS. */
export function respelled(name: string): string {
  const parted = name.replace(/^(\p{L}{3,})(semi\p{L}{7,10})$/iu, '$1 $2');
  const words = parted.replace(
    /\p{L}{8,}/gu,
    (word) =>
      (brandOf(word) ? TRADE_WORDS.find((trade) => misreadAs(trade.toLowerCase(), word.toLowerCase())) : undefined) ??
      word,
  );
  return /\s/.test(parted) ? words : (NAMES.find((known) => misreadAs(brandOf(known), brandOf(name))) ?? words);
}
