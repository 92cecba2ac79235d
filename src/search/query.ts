import { FactloomError } from '../domain/errors.js';
import { figureVariants } from './figure-variants.js';
import { joinCompounds, groupedNumbersIn, patentKeysIn, SPACED_CODE } from './forms.js';
import { stemOf, type Token, wordsIn } from './words.js';

/** A test on a passage's terms. No list is empty, and a phrase may be one term. */
export type Match = { phrase: string[] } | { prefix: string } | { any: Match[] } | { all: Match[] };

/** A passage fits if it has all that is wanted and nothing that is unwanted. With nothing wanted, none fits. */
export interface ParsedQuery {
  wanted: Match[];
  unwanted: Match[];
}

/** Lucene allows 1,024 clauses. A word expands to up to four, and a figure with its unit to up to twelve. */
const MAX_WORDS = 200;
const MAX_CLAUSES = 32;
/** A single letter would match a twentieth of all words, and a star after one is usually a footnote mark. */
const MIN_PREFIX_LENGTH = 2;
/** A quotation mark that has no partner is punctuation, as in 5" wafer. */
const QUOTED = /["“”„«]([^"“”„«»]*)["“”»]/y;
const UNQUOTED = /\S+/y;
const TWO_WORDS = /\S+ \S+/y;
/** A part number typed in lower case with a space. It needs three digits, or it could be a word and a figure. */
const SPACED_LOWER_CASE_CODE = /^(?:[a-z]{2,4}|\d[a-z]{1,2}) \d{3,5}[a-z\d]*$/;
/** Espacenet writes an IPC symbol without its space. */
const UNSPACED_IPC = /^([A-H]\d\d[A-Z])(\d{1,4}\/\d{2,6})$/i;
const OPERATORS = ['OR', 'AND'];
/** The minus of -55 or -40°C is a sign. */
const EXCLUDING = /-(?=["“”„«\p{L}\p{N}])(?![\d.,]+(?:°|\p{L}{0,3}(?![\p{L}\p{N}])))/uy;

const anyOf = (matches: readonly Match[]): Match => {
  const distinct = [...new Map(matches.map((match) => [JSON.stringify(match), match])).values()];
  return distinct.length === 1 ? distinct[0]! : { any: distinct };
};
const phraseOf = (words: readonly Token[]): Match => ({ phrase: words.map(({ term }) => term) });

function prefixOf(words: readonly Token[]): Match {
  const prefix = { prefix: words.at(-1)!.term };
  return words.length === 1 ? prefix : { all: [phraseOf(words.slice(0, -1)), prefix] };
}

/** The numbers in a text, which may have spaces in them, the widest first. */
function numbersIn(text: string): Token[] {
  const offices = text.replace(/\b[a-z]{2}(?: ?[a-z]{1,2})?(?=[ -]?\d)|(?<=\d ?)[a-z](?=\d?\b)/g, (code) =>
    code.toUpperCase(),
  );
  return [...patentKeysIn(offices), ...groupedNumbersIn(text)].sort((a, b) => b.end - b.start - (a.end - a.start));
}

/** Other ways in which a document may print this figure, part number or IPC symbol. */
function variantsOf(text: string): string[] {
  if (SPACED_LOWER_CASE_CODE.test(text)) return [text.replace(' ', '')];
  return UNSPACED_IPC.test(text) ? [text.replace(UNSPACED_IPC, '$1 $2')] : figureVariants(text);
}

/** Matches one item of a query: its words in order, or joined into one, or as the number that they form. */
function matchOf(text: string, isQuoted: boolean): Match {
  const words = wordsIn(text);
  const closed = joinCompounds(text, words);
  const isPrefix = !isQuoted && /[\p{L}\p{M}\p{N}]\*$/u.test(text) && closed.at(-1)!.term.length >= MIN_PREFIX_LENGTH;
  if (isPrefix) return anyOf([words, closed].map(prefixOf));
  const stems = !isQuoted && closed.length === 1 ? [{ phrase: [stemOf(closed[0]!.term)] }] : [];
  const numbers = numbersIn(text).filter(({ start, end }) => start <= words[0]!.start && end >= words.at(-1)!.end);
  const isSpaced = !isQuoted && /\s/.test(text);
  const printed = isSpaced
    ? [{ all: text.split(/\s+/).flatMap((part) => (wordsIn(part).length > 0 ? matchOf(part, false) : [])) }]
    : [phraseOf(words)];
  const others = variantsOf(text).map((other) => phraseOf(wordsIn(other)));
  return anyOf([...printed, phraseOf(closed), ...stems, ...others, ...numbers.map((number) => phraseOf([number]))]);
}

interface Item {
  text: string;
  isQuoted: boolean;
  isExcluded: boolean;
}

/** The words, numbers and quotations of a query. */
function itemsIn(query: string): Item[] {
  const numbers = numbersIn(query);
  const items: Item[] = [];
  const at = (pattern: RegExp, start: number) => Object.assign(pattern, { lastIndex: start }).exec(query);
  for (let start = 0; start < query.length; start++) {
    if (/\s/.test(query[start]!)) continue;
    const isExcluded = at(EXCLUDING, start) !== null;
    if (isExcluded) start++;
    const quoted = at(QUOTED, start);
    // In "5465058 OR 5,465,059" the OR is no office.
    const isOperator = OPERATORS.includes(at(UNQUOTED, start)![0]);
    const pair = at(TWO_WORDS, start)?.[0] ?? '';
    // In "-smd 100" only the first is unwanted, and in "up to 100 mA" the figure belongs to its unit.
    const isFigureNext = figureVariants(at(TWO_WORDS, start + pair.indexOf(' ') + 1)?.[0] ?? '').length > 0;
    const isPair = SPACED_CODE.test(pair) || (!isExcluded && !isFigureNext && variantsOf(pair).length > 0);
    const spaced = numbers.find((each) => each.start === start)?.end ?? (isPair ? start + pair.length : 0);
    const last = spaced && !isOperator ? spaced - 1 : start;
    const end = quoted ? start + quoted[0].length : last + (at(UNQUOTED, last)?.[0].length ?? 1);
    items.push({ text: quoted?.[1] ?? query.slice(start, end), isQuoted: quoted !== null, isExcluded });
    start = end - 1;
  }
  return items.filter(({ text }) => wordsIn(text).length > 0);
}

function checkSize(query: string, items: readonly Item[]): void {
  if (items.length <= MAX_CLAUSES && wordsIn(query).length <= MAX_WORDS) return;
  throw new FactloomError(
    'BAD_INPUT',
    `The search is too long. Give at most ${MAX_CLAUSES} words or quoted phrases, and ${MAX_WORDS} words in all.`,
  );
}

/** Reads words, "phrases", OR, -word and prefix*. Whatever is not well formed is read as plain words. */
export function parseQuery(typed: string): ParsedQuery {
  // Japanese keyboards type digits, quotation marks and stars at full width.
  const query = typed.replace(/[！-～]/g, (sign) => sign.normalize('NFKC'));
  const items = itemsIn(query);
  checkSize(query, items);
  const choices: Match[][] = [];
  const unwanted: Match[] = [];
  let joins = false;
  items.forEach(({ text, isQuoted, isExcluded }, i) => {
    const isBetween = [items[i - 1], items[i + 1]].every((other) => other && !other.isExcluded);
    const isOperator = !isQuoted && !isExcluded && isBetween && !joins && OPERATORS.includes(text);
    if (isExcluded) unwanted.push(matchOf(text, isQuoted));
    else if (joins) choices.at(-1)!.push(matchOf(text, isQuoted));
    else if (!isOperator) choices.push([matchOf(text, isQuoted)]);
    joins = isOperator && text === 'OR';
  });
  return { wanted: choices.map(anyOf), unwanted };
}
