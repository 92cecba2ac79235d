import { patentKey } from '../values/patent-key.js';
import { findPatentNumbers } from '../values/patent-number.js';
import { MAX_TERM_LENGTH, stemOf, type Token } from './words.js';

/* Other forms in which people type what a page prints. Indexed text and queries go through the same functions. */

/** A hyphen, which may end a line. */
const HYPHEN = /^[-‐‑–−－\u00ad¬]\s?$/;
/** Older datasheets print a space after a type's letters. */
export const SPACED_CODE = /^(?:[A-Z]{2,4}|\d[A-Z]{1,2}) \d{2,5}[A-Z\d]*$/;
/** Thousands, or the fields of an application number or a date. Two groups with a space may be two numbers. */
const GROUPED_DIGITS =
  /(?<!\d)(?:\d{1,3}(?:[ \u00a0\u2009\u202f]\d{3}){2,}|\d{1,3}(?:, ?\d{3}){2}(?=,\d{1,2},)|\d+(?:(?:[,./-]|, (?=\d{3}\b))\d+)+)(?!\d)/g;
const THOUSANDS = /^[1-9]\d{0,2}(?:,\d{3})+$/;
const DECIMAL = /^\d+[.,]\d+$/;
/** With fewer digits, a range such as 10-200 would pass for a number. */
const MIN_GROUPED_DIGITS = 7;
/** Searching for patent numbers is slow, so it is done only on lines with at least five digits close together. */
const MAY_NAME_PATENT = /\d(?:[ ,./-]{0,2}\d){4}/;
const RUNS = /\d+|[a-z]+/g;
/** A word with more runs of letters and digits than STM32F103C8T6TR is not a part number. */
const MAX_RUNS = 10;
/** 74HC595 is the longest middle that people type. */
const MAX_MIDDLE_RUNS = 4;

const withoutPadding = (digits: string): string => digits.replace(/^0+(?=\d{3})/, '');

/** Whether two words are also written as one, as SOT-23 and LM 317 are. A hyphen between digits makes a range. */
function areJoined(text: string, a: Token, b: Token): boolean {
  if (b.start - a.end > 2 || a.term.length + b.term.length > MAX_TERM_LENGTH) return false;
  const between = text.slice(a.end, b.start);
  if (between === ' ') return b.term < ':' && SPACED_CODE.test(text.slice(a.start, b.end));
  return HYPHEN.test(between) && !(/\d$/.test(a.term) && /^\d/.test(b.term));
}

const joined = (a: Token, b: Token): Token => ({ term: a.term + b.term, start: a.start, end: b.end });

/** Joins the words that `areJoined`: "SOT-23-5" becomes `sot23 5`. */
export function joinCompounds(text: string, words: readonly Token[]): Token[] {
  const closed: Token[] = [];
  for (const word of words) {
    const last = closed.at(-1);
    if (last && areJoined(text, last, word)) closed[closed.length - 1] = joined(last, word);
    else closed.push(word);
  }
  return closed;
}

/** Each hyphenated pair of words, and each longer chain of them, as one word. */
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
    const isOne = THOUSANDS.test(printed) || (digits.length >= MIN_GROUPED_DIGITS && !DECIMAL.test(printed));
    const term = withoutPadding(digits);
    return isOne && term.length <= MAX_TERM_LENGTH ? { term, start, end: start + printed.length } : [];
  });

/** Patent numbers as keys that are the same however they are printed. Only the USPTO groups digits with commas. */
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
  if (runs.length > MAX_RUNS) return [];
  const pieces = new Set<string>();
  runs.forEach((run, first) => {
    if (/^\d{3}/.test(run)) pieces.add(run).add(withoutPadding(run));
    const most = first === 0 ? runs.length : Math.min(runs.length, first + MAX_MIDDLE_RUNS);
    for (let end = first + 2; end <= most; end++) {
      const piece = runs.slice(first, end).join('');
      if (piece.length >= 4 && /\d\d/.test(piece)) pieces.add(piece);
    }
  });
  pieces.delete(code);
  return [...pieces];
}

/** The terms under which a text is indexed besides its `words`. */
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
