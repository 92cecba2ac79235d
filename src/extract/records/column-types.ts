import type { DocumentClass } from '../../domain/document-class.js';
import type { ColumnValue } from '../../domain/record.js';
import { readClaimNumbers } from '../../values/claim-references.js';
import { findDates } from '../../values/date.js';
import { money } from '../../values/money.js';
import { type DecimalSign, readNumber } from '../../values/number.js';
import { packageType } from '../../values/package.js';
import { partNumber } from '../../values/part-number.js';
import { pinNumbers } from '../../values/pin.js';
import { quantity } from '../../values/quantity.js';
import { wholeMatch } from '../../values/span.js';
import { text } from '../../values/text.js';
import type { ValueType } from '../../values/value-type.js';

/** Parses a cell's text to its canonical form. Undefined if it is not a value of the type. */
export type CellReader = (
  printed: string,
  dates?: DocumentClass['dates'],
  decimals?: DecimalSign,
) => ColumnValue | undefined;

const readerOf =
  (type: ValueType): CellReader =>
  (printed) =>
    type.parse(printed)?.value;

/** The types that a class file may give a column. */
export const COLUMN_TYPES: Record<string, CellReader> = {
  date(printed, dates) {
    const found = wholeMatch(printed, findDates(printed, dates));
    return found?.ambiguous ? undefined : found?.date;
  },
  money: readerOf(money),
  // A count often has its word, as in "2 pcs".
  number: (printed, _, decimals) =>
    readNumber(printed.replace(/\s(?:pcs?|pieces?|ea(?:ch)?|units?|st(?:k|ück)|x|×)\.?$/i, ''), decimals),
  numbers: readClaimNumbers,
  package: readerOf(packageType),
  'part-number': readerOf(partNumber),
  pin: pinNumbers,
  // A unit that is not known stays as it is printed.
  quantity: (printed) => quantity.parse(printed)?.value ?? /^[-+±]?[\d.,]+ ?\p{L}\S*$/u.exec(printed)?.[0],
  text: readerOf(text),
};

/** For these types, a cell that has a digit but cannot be parsed is kept as printed, so that its row is not lost. */
export const KEPT_AS_PRINTED = ['date', 'money', 'number', 'quantity'];
