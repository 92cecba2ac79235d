import { type ClaimColumns, HIGHEST_CLAIM, OTHER_SETS } from '../../domain/claim.js';
import { type DocumentClass, listsPins, type RecordKind } from '../../domain/document-class.js';
import { FactloomError } from '../../domain/errors.js';
import { inWords } from '../../domain/in-words.js';
import type { DocumentRecord } from '../../domain/record.js';
import { evenlyTyped } from '../../domain/text-file.js';
import { findDates } from '../../values/date.js';
import { ambiguousCommaMessage, inBaseUnit, parseNumber } from '../../values/quantity.js';
import { parseUnit, PREFIXES, unitAsPrinted } from '../../values/unit.js';
import { COLUMN_TYPES } from './column-types.js';
import { labelOf } from './draft.js';
import { LIMITS } from './parameter-limits.js';
import { printedFigure } from './printed-figure.js';
import { type Columns, filledColumns } from './record-fields.js';
import { testConditionsOf } from './test-conditions.js';

/** What a person types for a column. Without a text, the column is emptied. */
export interface GivenColumn {
  name: string;
  text?: string | null;
}

/** In characters. The longest real cells are descriptions of pins. */
const LONGEST_TEXT = 5000;
/** A claim to a class of compounds can fill twenty pages. */
const LONGEST_CLAIM = 100_000;
const TEXTS = ['section', 'name', 'symbol', 'conditions'];
const LISTS = ['keys', 'parts', 'packages'];

const badInput = (message: string): FactloomError => new FactloomError('BAD_INPUT', message);

function checkAmong(value: string, what: string, choices: readonly string[]): void {
  if (!choices.includes(value)) throw badInput(`"${value}" is no ${what}. Use one of ${choices.join(', ')}.`);
}

const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);

function checkComma(text: string): void {
  const doubt = ambiguousCommaMessage(text);
  if (doubt) throw badInput(`"${text}" can be read in two ways. ${doubt}.`);
}

/** Rejects "4.7K" and "48 m", which lack their ohms, and typos such as "48 mO". They would change the record's unit. */
function checkUnit(symbol: string, { columns: { unit }, text }: DocumentRecord): void {
  if (unitAsPrinted(symbol).base === unit) return;
  const isPrefix = Object.hasOwn(PREFIXES, symbol);
  if (!isPrefix && (parseUnit(symbol) || text.split(/\s+/).includes(symbol))) return;
  const fault = isPrefix ? 'may be only a prefix' : 'is no known unit, and the row does not print it';
  throw badInput(`"${symbol}" ${fault}. Write the whole unit, as in "48 mΩ".`);
}

/** Parses a typed figure. It must include its unit, since the record's base unit may differ from the printed one. */
function typedFigure(text: string, record: DocumentRecord): { value: number | string; unit?: string } {
  checkComma(text);
  const [end, second] = printedFigure(text)?.ends ?? [];
  if (end && !second && 'formula' in end) return { value: end.formula };
  const [, digits, symbol] =
    /^([-+−]? ?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?) ?([^\s\d.,].{0,20})?$/i.exec(text) ?? [];
  const figure = parseNumber(digits?.replace('−', '-') ?? '');
  if (!digits || second || !Number.isFinite(figure))
    throw badInput(`"${text}" is not one figure. Write it like "48 mΩ" or "VCC + 0.3".`);
  if (symbol) checkUnit(symbol, record);
  const unit = unitAsPrinted(symbol ?? '');
  return { value: inBaseUnit(figure, unit), unit: unit.base };
}

function parameterColumns(
  record: DocumentRecord,
  given: ReadonlyMap<string, string>,
  { keys = [], sections = [] }: RecordKind,
): Columns {
  if (given.get('unit')) throw badInput('Give the unit with each figure, such as "48 mΩ" for "max".');
  // An empty unit removes the unit, which corrects a ratio that was wrongly given one.
  const before: Columns = given.has('unit') ? { ...record.columns, unit: undefined } : record.columns;
  const columns = { ...before };
  const units = new Set(
    LIMITS.flatMap((limit) =>
      !given.has(limit) && typeof before[limit] === 'number' ? String(before.unit ?? '') : [],
    ),
  );
  for (const [name, text] of given) {
    checkAmong(name, 'column that can be corrected', [...TEXTS, ...LIMITS, 'unit', ...LISTS]);
    if (!text) columns[name] = undefined;
    else if (TEXTS.includes(name)) columns[name] = text;
    else if (LISTS.includes(name)) columns[name] = [...new Set(text.split(/\s*[,;]\s*/).filter(Boolean))];
    else {
      const { value, unit } = typedFigure(text, record);
      if (unit === '' && before.unit) throw badInput(`"${text}" has no unit. Write it like "${text} ${before.unit}".`);
      columns[name] = value;
      if (unit !== undefined) units.add(unit);
    }
  }
  if (units.size > 1)
    throw badInput(
      `A parameter has one unit, not ${[...units].map((unit) => unit || 'none').join(' and ')}. Correct all its figures together.`,
    );
  if (units.size) columns.unit = [...units][0] || undefined;
  if (given.get('section')) checkAmong(given.get('section')!, 'section', namesOf(sections));
  for (const key of given.get('keys') ? (columns.keys as string[]) : []) checkAmong(key, 'key', namesOf(keys));
  if (!(columns.name ?? columns.symbol) || LIMITS.every((limit) => columns[limit] === undefined))
    throw badInput('A parameter needs a name or a symbol, and a figure. To remove it, reject it.');
  return columns;
}

function rowColumns(
  before: Columns,
  given: ReadonlyMap<string, string>,
  kind: RecordKind,
  dates: DocumentClass['dates'],
): Columns {
  const columns = { ...before };
  // A pin's signal is derived from its name and number, so it is dropped when either changes.
  if (listsPins(kind) && ['name', 'number'].some((name) => given.has(name) && given.get(name) !== before[name]))
    columns.signal = undefined;
  for (const [name, text] of given) {
    checkAmong(name, `column of ${kind.name}`, namesOf(kind.columns));
    const { type, required } = kind.columns.find((column) => column.name === name)!;
    if (!text && required)
      throw badInput(`Each of ${inWords(kind.name)} needs its ${inWords(name)}. To remove the record, reject it.`);
    if (type === 'number' || type === 'quantity') checkComma(text);
    if (type === 'date' && findDates(text, dates)[0]?.ambiguous)
      throw badInput(`In "${text}", either the day or the month may come first. Write it as year-month-day.`);
    if (type === 'numbers') {
      columns[name] = text ? COLUMN_TYPES[type]!(text) : [];
      if (!columns[name]) throw badInput(`"${text}" is no list of numbers. Write it like "1-3, 5".`);
      continue;
    }
    const values = text ? [COLUMN_TYPES[type]!(text, dates) ?? []].flat() : [undefined];
    if (values.length !== 1) throw badInput(`"${text}" cannot be the ${inWords(name)}. Give one ${inWords(type)}.`);
    // An amount that is typed without its currency keeps the one that it had.
    const currency =
      type === 'money' && /\d$/.test(String(values[0])) ? / \D+$/.exec(String(before[name]))?.[0] : undefined;
    columns[name] = currency ? `${values[0]}${currency}` : values[0];
  }
  return columns;
}

function checkClaim({ number, dependsOn, set }: ClaimColumns): void {
  if (!Number.isInteger(number) || number < 1 || number > HIGHEST_CLAIM)
    throw badInput(`A claim's number is a whole number from 1 to ${HIGHEST_CLAIM}.`);
  if (dependsOn.includes(number)) throw badInput(`Claim ${number} cannot depend on itself. Check the numbers.`);
  if (set) checkAmong(set, 'set of other claims', OTHER_SETS);
}

/** Applies a person's corrections to a record. Throws if a text is invalid or ambiguous for its column. */
export function correctedRecord(
  record: DocumentRecord,
  given: readonly GivenColumn[],
  kind: RecordKind,
  dates: DocumentClass['dates'],
): DocumentRecord {
  const texts = new Map(given.map(({ name, text }) => [name, evenlyTyped(text ?? '').trim()]));
  if (!texts.size || texts.size < given.length) throw badInput('Give at least one column, and each only once.');
  const longest = kind.from === 'claims' ? LONGEST_CLAIM : LONGEST_TEXT;
  if ([...texts.values()].some(({ length }) => length > longest))
    throw badInput(`A column has at most ${longest} characters. Shorten it.`);
  const all = kind.keys ? parameterColumns(record, texts, kind) : rowColumns(record.columns, texts, kind, dates);
  const columns = filledColumns(all);
  if (kind.from === 'claims') checkClaim(columns as ClaimColumns);
  const corrected = { ...record, columns, label: labelOf(kind, columns) };
  if (!kind.keys || !texts.has('conditions')) return corrected;
  // Conditions from the table's heading are kept, unless the new ones set the same symbol.
  const own = testConditionsOf([texts.get('conditions')!]);
  const replaced = [...own, ...testConditionsOf([String(record.columns.conditions ?? '')])];
  const wider = record.testConditions?.filter(({ symbol, quantity }) =>
    replaced.every((other) => other.symbol !== symbol && !(other.quantity.unit === '°C' && quantity.unit === '°C')),
  );
  const testConditions = [...own, ...(wider ?? [])];
  return { ...corrected, testConditions: testConditions.length ? testConditions : undefined };
}
