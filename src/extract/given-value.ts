import { type Box, centreX, centreY, enclosing, overlapX, overlapY } from '../domain/box.js';
import type { DocumentClass, Label } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Fact, Value } from '../domain/fact.js';
import { inWords } from '../domain/in-words.js';
import { displayBox, type Page, type Word } from '../domain/page.js';
import { evenlyTyped } from '../domain/text-file.js';
import { findDates } from '../values/date.js';
import { folded } from '../values/folding.js';
import { findMatches } from '../values/pattern.js';
import { ambiguousCommaMessage } from '../values/quantity.js';
import { wholeMatch } from '../values/span.js';
import { joinLines } from '../values/text.js';
import type { PrintedValue } from './candidate.js';
import { printedValuesOf } from './ranked-values.js';
import { finderOf } from './find-candidates.js';

/** A box that a person has drawn, in fractions of the page as it is displayed. */
type Place = { page: Page; box: Box };

/** A value that a person gives: typed, or as the words in a box on a page, or both. */
type GivenValue = { text?: string; place?: Place };

export type PlacedValue = Value & Pick<Fact, 'text' | 'qualifiers'> & Partial<Pick<Fact, 'page' | 'box'>>;

/** Characters. This leaves room for an abstract, which is the longest kind of fact. */
const LONGEST_VALUE = 5000;
const EXAMPLES: Record<string, string> = {
  'application-number': '09/123,456',
  date: '2024-03-31',
  ipc: 'B08B 5/02',
  money: '1234.50 EUR',
  'part-number': '1N4148W',
  'patent-number': 'US6571328B2',
  'revision-date': '2024-03',
};

const MAX_LISTED = 50;
/** What separates listed values. A comma may also be inside one: US 5,465,058, 1,5KE6.8 and BAV99,215. */
const SEPARATORS: Record<string, RegExp> = {
  'part-number': /[;\n]|,(?=\s|$|\p{L}+\d|\d\p{L}\d)(?![^(]*\))/u,
  'patent-number': /[;\n]|,\s*(?=\p{L}{2}\s?\d)/u,
  ipc: /[;,\n]/,
};

/** Spreadsheets and databases add a time such as 00:00 to a date. */
const TIME = /[T ]\d\d?:\d\d.*$/;

const badInput = (message: string): FactloomError => new FactloomError('BAD_INPUT', message);

function choiceOf({ name, choices = [] }: Label, text: string): Value {
  const isText = (phrase: string): boolean => folded(phrase) === folded(text);
  const choice = choices.find((each) => isText(each.name)) ?? choices.find(({ aliases }) => aliases.some(isText));
  if (choice) return { value: choice.name };
  throw badInput(
    `"${text}" cannot be the ${inWords(name)}. Use one of ${choices.map((each) => each.name).join(', ')}.`,
  );
}

/** Parses a text as exactly one value of a label. Throws if it is invalid or ambiguous. */
export function parseValue(label: Label, text: string, { dates }: Pick<DocumentClass, 'dates'>): Value {
  if (text.length > LONGEST_VALUE) throw badInput(`A value has at most ${LONGEST_VALUE} characters. Shorten it.`);
  if (label.choices) return choiceOf(label, text);
  const day = text.replace(TIME, '');
  const date = label.type === 'date' ? wholeMatch(day, findDates(day, dates)) : undefined;
  if (date?.ambiguous)
    throw badInput(`In "${text}", either the day or the month may come first. Write it as year-month-day.`);
  if (date) return { value: date.date, date: date.date };
  const value = finderOf(label).parse(text);
  const fits = label.pattern
    ? wholeMatch(text, findMatches(text, label.pattern))
    : !label.unit || value?.quantity?.unit === label.unit;
  if (value && fits) return value;
  const form = EXAMPLES[label.type] ?? (label.type === 'quantity' ? `1.5 ${label.unit ?? 'V'}` : undefined);
  const remedy = label.pattern ? `It must match ${label.pattern}` : form ? `Write it like "${form}"` : 'Check it';
  throw badInput(`"${text}" cannot be the ${inWords(label.name)}. ${remedy}.`);
}

/** A word is selected if its centre is in the box, or the box's centre is on the word. */
function isSelected(page: Page, word: Word, box: Box): boolean {
  const shown = displayBox(page, word.box);
  const holds = (outer: Box, inner: Box): boolean => {
    const middle = { x: centreX(inner), y: centreY(inner), width: 0, height: 0 };
    return overlapX(outer, middle) >= 0 && overlapY(outer, middle) >= 0;
  };
  return holds(box, shown) || holds(shown, box);
}

const placed = ({ value, text, page, words, qualifiers }: PrintedValue): PlacedValue => ({
  ...value,
  text,
  qualifiers,
  page: page.number,
  box: displayBox(page, enclosing(words)),
});

const textOf = (words: Word[]): string => words.map(({ text }) => text).join(' ');

function selectedLines({ page, box }: Place): Word[][] {
  return page.lines
    .map(({ words }) => words.filter((word) => isSelected(page, word, box)))
    .filter((words) => words.length);
}

/** Splits a list such as "B350A, B370A" into its values. A single value is returned unchanged. */
export function listedValues(label: Label, given: GivenValue): GivenValue[] {
  const separator = label.cardinality === 'many' ? SEPARATORS[label.type] : undefined;
  if (!separator) return [given];
  const text = given.text ?? textOf(selectedLines(given.place!).flat());
  const texts = [...new Set(text.split(separator).flatMap((piece) => piece.trim() || []))];
  if (texts.length > MAX_LISTED) throw badInput(`Give at most ${MAX_LISTED} values at once.`);
  return texts.length > 0 && separator.test(text) ? texts.map((piece) => ({ ...given, text: piece })) : [given];
}

function selectedValue(
  label: Label,
  documentClass: DocumentClass,
  { page, box }: Place,
  candidates: readonly PrintedValue[],
): PlacedValue {
  const lines = selectedLines({ page, box });
  if (!lines.length)
    throw badInput(`There is no word in that box on page ${page.number}. Select some words, or type the value.`);
  const texts = lines.map(textOf);
  const text = joinLines(texts);
  try {
    const value = parseValue(label, label.type === 'address' ? texts.join('\n') : text, documentClass);
    // A candidate at the same place may have more than the words give, such as the document's currency.
    const known = candidates.find((each) => each.page === page && each.text === text && !each.ambiguous);
    return placed({
      value: known?.value.quantity ? known.value : value,
      text,
      page,
      words: lines.flat(),
      qualifiers: known?.qualifiers,
    });
  } catch (error) {
    // The box may take in a caption too, or leave out a unit that stands in another column.
    const within = candidates.filter(
      (each) => each.page === page && each.words.some((word) => isSelected(page, word, box)),
    );
    if (new Set(within.map(({ value }) => value.value)).size !== 1 || within[0]!.ambiguous) throw error;
    return placed(within[0]!);
  }
}

/** A given value in canonical form, with its place. A typed one is looked for on the pages, and may not be there. */
export function readGivenValue(
  label: Label,
  documentClass: DocumentClass,
  pages: readonly Page[],
  { text: typed, place }: GivenValue,
): PlacedValue {
  const candidates = (): PrintedValue[] => finderOf(label).find(pages, label, documentClass).flatMap(printedValuesOf);
  if (typed === undefined) return selectedValue(label, documentClass, place!, candidates());
  const text = evenlyTyped(typed).trim();
  const value = parseValue(label, text, documentClass);
  const printed = (): PrintedValue[] =>
    candidates().filter((each) => finderOf(label).same(each.value.value, value.value));
  const doubt = label.type === 'quantity' && ambiguousCommaMessage(text);
  if (doubt && !printed().length) throw badInput(`"${text}" is not printed in the document. ${doubt}.`);
  if (place) return { ...value, text, page: place.page.number, box: place.box };
  const places = printed();
  const best = places.find((each) => each.value.value === value.value) ?? places[0];
  if (!best) return { ...value, text };
  return placed({ ...best, value: value.quantity?.unit === '' ? best.value : value });
}
