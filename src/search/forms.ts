import { patentKey } from '../values/patent-key.js';
import { findPatentNumbers } from '../values/patent-number.js';
import { LONGEST_TERM, stemOf, type Token } from './words.js';

/* The other ways in which people type what a page prints. A text and a query get theirs from the same functions. */

/** A hyphen, which may end a line. */
const HYPHEN = /^[-‐‑–−－\u00ad¬]\s?$/;
/** Older datasheets print a space after a type's letters. */
export const SPACED_CODE = /^(?:[A-Z]{2,4}|\d[A-Z]{1,2}) \d{2,5}[A-Z\d]*$/;
/** Thousands, or the fields of an application's number or a date. Spaces must part two groups, or they may part two figures. */
const GROUPED_DIGITS =
  /(?<!\d)(?:\d{1,3}(?:[ \u00a0\u2009\u202f]\d{3}){2,}|\d{1,3}(?:, ?\d{3}){2}(?=,\d{1,2},)|\d+(?:(?:[,./-]|, (?=\d{3}\b))\d+)+)(?!\d)/g;
const THOUSANDS = /^[1-9]\d{0,2}(?:,\d{3})+$/;
const DECIMAL = /^\d+[.,]\d+$/;
/** With fewer digits, a range such as 10-200 would pass for a number. */
const FEWEST_GROUPED_DIGITS = 7;
/** The search for patent numbers is slow, so only lines with so many digits together get it. */
const MAY_NAME_PATENT = /\d(?:[ ,./-]{0,2}\d){4}/;
const RUNS = /\d+|[a-z]+/g;
/** What has more runs of letters and digits than STM32F103C8T6TR is no part number. */
const MOST_RUNS = 10;
/** 74HC595 is the longest middle that people type. */
const MOST_MIDDLE_RUNS = 4;

const withoutPadding = (digits: string): string => digits.replace(/^0+(?=\d{3})/, '');

/** Whether two words are also written as one, as SOT-23 and LM 317 are. A hyphen between digits makes a range. */
function areJoined(text: string, a: Token, b: Token): boolean {
  if (b.start - a.end > 2 || a.term.length + b.term.length > LONGEST_TERM) return false;
  const between = text.slice(a.end, b.start);
  if (between === ' ') return b.term < ':' && SPACED_CODE.test(text.slice(a.start, b.end));
  return HYPHEN.test(between) && !(/\d$/.test(a.term) && /^\d/.test(b.term));
}

const joined = (a: Token, b: Token): Token => ({ term: a.term + b.term, start: a.start, end: b.end });

/** The words with their hyphens closed up: "SOT-23-5" is `sot23 5`. */
export function closedUp(text: string, words: readonly Token[]): Token[] {
  const closed: Token[] = [];
  for (const word of words) {
    const last = closed.at(-1);
    if (last && areJoined(text, last, word)) closed[closed.length - 1] = joined(last, word);
    else closed.push(word);
  }
  return closed;
}

/** Each two words that a hyphen joins, and each longer chain of them, as one word. */
function compoundsIn(text: string, words: readonly Token[]): Token[] {
  const compounds: Token[] = [];
  let chain: Token | undefined;
  for (let i = 1; i < words.length; i++) {
    const [before, word] = [words[i - 1]!, words[i]!];
    const pair = areJoined(text, before, word) ? joined(before, word) : undefined;
    chain = pair && chain && areJoined(text, chain, word) ? joined(chain, word) : pair;
    if (pair) compounds.push(...new Set([pair, chain!]));
  }
  return compounds;
}

/** Numbers whose digits are printed in groups, as their digits alone. */
export const groupedNumbersIn = (text: string): Token[] =>
  [...text.matchAll(GROUPED_DIGITS)].flatMap(({ 0: printed, index: start }) => {
    const digits = printed.replace(/\D/g, '');
    const isOne = THOUSANDS.test(printed) || (digits.length >= FEWEST_GROUPED_DIGITS && !DECIMAL.test(printed));
    const term = withoutPadding(digits);
    return isOne && term.length <= LONGEST_TERM ? { term, start, end: start + printed.length } : [];
  });

/** Patent numbers as the keys that all their printings share. Only the USPTO groups a number's digits by commas. */
export const patentKeysIn = (text: string): Token[] =>
  [...text.matchAll(/.+/g)].flatMap(({ 0: line, index }) =>
    (MAY_NAME_PATENT.test(line) ? findPatentNumbers(line, 'US') : []).flatMap(({ start, end, ...patent }) => {
      const printed = line.slice(start, end);
      if (!MAY_NAME_PATENT.test(printed) || (patent.bare && !/\d,\d{3},\d{3}/.test(printed))) return [];
      return { term: patentKey(patent).toLowerCase().replace(/\W/g, ''), start: index + start, end: index + end };
    }),
  );

/** A code's beginnings and middles, cut where letters meet digits: SN74HC595N has `sn74hc595`, `74hc595` and `595`. */
function piecesOf(code: string): string[] {
  const runs = code.match(RUNS) ?? [];
  if (runs.length > MOST_RUNS) return [];
  const pieces = new Set<string>();
  runs.forEach((run, first) => {
    if (/^\d{3}/.test(run)) pieces.add(run).add(withoutPadding(run));
    const most = first === 0 ? runs.length : Math.min(runs.length, first + MOST_MIDDLE_RUNS);
    for (let end = first + 2; end <= most; end++) {
      const piece = runs.slice(first, end).join('');
      if (piece.length >= 4 && /\d\d/.test(piece)) pieces.add(piece);
    }
  });
  pieces.delete(code);
  return [...pieces];
}

/** Every term by which a text is found, beside its `words`. */
export function otherFormsIn(text: string, words: readonly Token[]): Token[] {
  const forms: Token[] = [];
  function addFormsOf({ term: word, start, end }: Token): void {
    const stem = stemOf(word);
    if (stem !== word) forms.push({ term: stem, start, end });
    else if (word.length >= 4 && /\d\d/.test(word)) for (const term of piecesOf(word)) forms.push({ term, start, end });
  }
  words.forEach(addFormsOf);
  for (const compound of compoundsIn(text, words)) {
    forms.push(compound);
    addFormsOf(compound);
  }
  return /\d/.test(text) ? forms.concat(groupedNumbersIn(text), patentKeysIn(text)) : forms;
}
