import { isPad } from '../../../values/pin.js';
import type { Choice } from '../choices.js';
import { type PinWords, saysPin } from './headers.js';
import { isEmpty, numbersIn, type PinTable, textOf } from './pin-tables.js';
import type { ScopeReader } from './scope.js';
import { hasScope, TYPICAL_PIN_NAME } from './pin-listing.js';

/** The indexes of a column of pin numbers and of the columns that describe those pins. */
export interface ColumnSet {
  number: number;
  name: number;
  description?: number;
  /** Its column of numbers or of names is one of several, each for some packages or parts. */
  oneOfSeveral?: 'number' | 'name';
  /** The probability that the table really lists pins. */
  probability: number;
}

/** Tables of ratings, orders, registers and board parts also have numbers beside names. */
const OTHER_SUBJECT =
  /^(?:min|max|typ)(?:imum|ical)?\b|^(?:units?|parameters?|ratings?|(?:test )?conditions?|bits?|address|registers?|qty|quantity|rev(?:ision)?|date|page|fig(?:ure)?)\b|[最典][大小型]/i;
const DRAWING = /graphic|simplified|equivalent|circuit$|等效/i;
const COUNT = /(?:#|no\.?|number) of|count|^pins$|脚数/i;
/** A longer text is a description. */
const LONGEST_NAME = 32;
const LONGEST_WORD = 12;
const DIRECTION = /^(?:[IOPG]|I\/O|in(?:put)?|out(?:put)?|power)$/i;
/** A table's probability by its number of signs. Set by judgement; the docs give the measured precision. */
const PROBABILITIES = [undefined, undefined, 0.6, 0.85, 0.96, 0.99];

interface Column {
  index: number;
  headers: string[];
  /** Its role according to its headers, and according to the network. */
  role?: string;
  networkRole?: string;
  texts: string[];
  /** Its pins, where most of its cells list some. */
  pins?: string[];
  isShort: boolean;
}

const shareOf = <T>(items: readonly T[], test: (item: T) => unknown): number =>
  items.filter(test).length / items.length;

function columnsOf({ headers, rows }: PinTable, words: PinWords): Column[] {
  const body = rows.filter((cells) => new Set(cells.filter(Boolean)).size > 1);
  return headers.map((own, index) => {
    if (DRAWING.test(own.at(-1) ?? '')) return { index, headers: own, texts: [], isShort: true };
    const cells = [...new Set(body.flatMap((row) => row[index] ?? []))].filter(
      (cell) => cell.column === index && cell.columnSpan < headers.length && !isEmpty(textOf(cell)),
    );
    const roles = own.flatMap((header) => words.roleOf(header) ?? []);
    const role = roles.findLast((each) => each !== 'package') ?? roles.at(-1);
    const texts = cells.map(textOf);
    const lists = cells.map(numbersIn);
    const isNumbers = shareOf(lists, Boolean) >= 0.6 && lists.flat().some((pin) => pin && !isPad(pin));
    // A truth table is headed by pins too, but holds logic levels.
    const isStates = texts.some((text) => /^0+$/.test(text)) && texts.every((text) => /^[01X]+$/i.test(text));
    const pins = isNumbers && !isStates ? lists.flatMap((list) => list ?? []) : undefined;
    const isShort = shareOf(texts, ({ length }) => length <= LONGEST_NAME) >= 0.6;
    return { index, headers: own, role, texts, pins, isShort };
  });
}

/** Pins are numbered without gaps, and most are listed once. Counts, figures and codes are not. */
export function looksNumbered(pins: readonly string[]): boolean {
  const own = new Set(pins);
  const highest = Math.max(0, ...[...own].map(Number).filter(Number.isFinite));
  return own.size >= Math.max(2, 0.7 * pins.length) && own.size >= 0.5 * highest;
}

/** The columns of pin numbers according to a header or the network, and their neighbours headed by package codes. */
function numberColumns(columns: readonly Column[], namesScope: (column: Column) => boolean): Column[] {
  const numbered = columns.filter(
    ({ pins, role, headers }) =>
      pins && (!role || role === 'number' || role === 'package') && !COUNT.test(headers.at(-1) ?? ''),
  );
  const sure = numbered.filter((column) => column.role || column.networkRole === 'number' || namesScope(column));
  if (!sure.length) return numbered.filter(({ pins }) => looksNumbered(pins!) && /^\d/.test(pins![0]!));
  const isUnderCode = ({ index, headers, pins }: Column): boolean =>
    /^\P{Ll}+$/u.test(headers.join('')) &&
    looksNumbered(pins!) &&
    numbered.some((other) => Math.abs(other.index - index) === 1);
  return numbered.filter((column) => sure.includes(column) || isUnderCode(column));
}

/** The columns headed as names, or else the first with short texts, as under "Pin | Description". */
function nameColumns(others: readonly Column[]): Column[] {
  const headed = others.filter(({ role }) => role === 'name');
  if (headed.length) return headed;
  const varied = others.filter(({ texts }) => texts.length < 3 || !texts.every((text) => DIRECTION.test(text)));
  const short = varied.filter(({ isShort, pins, role }) => isShort && !pins && role !== 'package');
  const chosen = short.filter(({ role, networkRole }) => role === 'number' || networkRole === 'name');
  if (chosen.length) return chosen;
  const first = short.find(({ role }) => role) ?? short[0];
  if (first) return short.filter(({ role }) => role === first.role);
  return varied.filter(
    ({ role, texts }) => role === 'description' && texts.some((text) => TYPICAL_PIN_NAME.test(text.split(/[,;]/)[0]!)),
  );
}

function descriptionAmong(columns: readonly Column[]): number | undefined {
  const headed = columns.filter(({ role }) => role === 'description');
  const wordy = headed.find(({ texts }) => shareOf(texts, ({ length }) => length > LONGEST_WORD) > 0.5);
  return (wordy ?? headed[0] ?? columns.find(({ role, isShort }) => !role && !isShort))?.index;
}

/** Each column of names with its own columns of numbers, where the table repeats them side by side. */
function halvesOf(numbers: readonly Column[], names: readonly Column[]): { name: Column; numbers: Column[] }[] {
  const nameOf = ({ index }: Column): Column | undefined =>
    names[0]!.index < numbers[0]!.index
      ? names.findLast((name) => name.index < index)
      : names.find((name) => name.index > index);
  const halves = names.map((name) => ({ name, numbers: numbers.filter((column) => nameOf(column) === name) }));
  const isRepeated = halves.every((half) => half.numbers.length * names.length === numbers.length);
  return isRepeated ? halves : [{ name: names[0]!, numbers: [...numbers] }];
}

/** The probability that a table lists pins, from how many signs of that it shows. Undefined if they are too few. */
function probabilityOf(
  numbers: readonly Column[],
  names: readonly Column[],
  isTitled: boolean,
  isHeaded: boolean,
): number | undefined {
  const hasTypicalName = names.some(({ texts }) => texts.some((text) => TYPICAL_PIN_NAME.test(text)));
  const isDense = looksNumbered(numbers[0]!.pins!) || looksNumbered([...new Set(numbers.flatMap(({ pins }) => pins!))]);
  const isNamed = names[0]!.role === 'name';
  const agrees = numbers[0]!.networkRole === 'number' && names[0]!.networkRole === 'name';
  const signs = [isTitled, isHeaded, isHeaded && isNamed, hasTypicalName, isDense, agrees].filter(Boolean).length;
  if (!isHeaded && !isTitled && !(hasTypicalName && signs > 2)) return undefined;
  return isNamed || isTitled || hasTypicalName || isDense
    ? PROBABILITIES[Math.min(signs, PROBABILITIES.length - 1)]
    : undefined;
}

/** How a table lists pins row by row, if it does. `score` gives the record network's roles for its columns. */
export function columnSetsOf(
  pinTable: PinTable,
  words: PinWords,
  scopes: ScopeReader,
  score: () => readonly Choice[],
): ColumnSet[] {
  const headers = pinTable.headers.flat();
  const isTitled = words.isTitle(pinTable.title);
  const isHeaded = headers.some((header) => header.length < 40 && saysPin(header));
  // A table of pins may also give each one's usual voltages.
  if (headers.filter((header) => OTHER_SUBJECT.test(header)).length > (isTitled && isHeaded ? 3 : 0)) return [];
  const columns = columnsOf(pinTable, words).filter(({ texts }) => texts.length);
  if (!columns.some(({ pins }) => pins)) return [];
  const choices = score();
  for (const column of columns) column.networkRole = choices[column.index]?.name;
  const namesScope = (column: Column): boolean => hasScope(scopes.of(column.headers.join(' ')));
  const numbers = numberColumns(columns, namesScope);
  if (!numbers.length) return [];
  // A drawing or a paragraph in the table's frame fills one cell, or has no letters.
  const others = columns.filter(
    (column) =>
      !numbers.includes(column) &&
      (column.texts.length > 1 || numbers[0]!.texts.length < 3 || column.role === 'name') &&
      shareOf(column.texts, (text) => /\p{L}/u.test(text)) > 0.5,
  );
  const names = nameColumns(others);
  const probability = names.length ? probabilityOf(numbers, names, isTitled, isHeaded) : undefined;
  if (!probability) return [];
  const rest = others.filter((column) => !names.includes(column));
  const variants = names.filter(
    (name) => namesScope(name) || (name.headers.length > 1 && name.headers[0] === names[0]!.headers[0]),
  );
  if (numbers.length === 1 && variants.length > 1) {
    const shared = { number: numbers[0]!.index, description: descriptionAmong(rest), probability };
    return variants.map(({ index }) => ({ ...shared, name: index, oneOfSeveral: 'name' }));
  }
  const halves = halvesOf(numbers, names);
  const starts = halves.map((half, i) => (i ? Math.min(half.name.index, half.numbers[0]!.index) : 0));
  return halves.flatMap((half, i) =>
    half.numbers.map(({ index }) => ({
      number: index,
      name: half.name.index,
      description: descriptionAmong(
        rest.filter((column) => column.index >= starts[i]! && column.index < (starts[i + 1] ?? Infinity)),
      ),
      probability,
      ...(half.numbers.length > 1 && { oneOfSeveral: 'number' as const }),
    })),
  );
}
