import type { ParameterKey } from '../domain/document-class.js';
import type { ParameterRow } from '../search/parameters/row.js';
import { folded } from '../values/folding.js';

/** A datasheet without a column of symbols prints them in the names, as in "Supply voltage, VDD". */
const SYMBOL_IN_NAME = /\b[A-Z]{0,2}V[A-Z\d_]+\b(?<!VOLTAGE)/;

const supplyOf = ({ columns: { symbol, name = '' } }: ParameterRow): string =>
  folded(symbol ?? SYMBOL_IN_NAME.exec(name)?.[0] ?? '');

/** Whether a key is an operating range, such as a supply voltage. */
export const hasModes = ({ better, operating }: ParameterKey): boolean => better === 'wider' && Boolean(operating);

/**
 * Whether two rows are alternative modes of one supply: 3.3 V or 5 V, single or split. A range inside another is not a
 * mode, but a limit for some grade or temperature.
 */
export function areModes(a: ParameterRow, b: ParameterRow, key: ParameterKey): boolean {
  const [first, second] = [a, b].map(({ columns: { min, max, section } }) =>
    typeof min === 'number' && typeof max === 'number' && min * max > 0 && section !== 'absolute'
      ? { low: Math.min(min, max), high: Math.max(min, max) }
      : undefined,
  );
  if (!hasModes(key) || !first || !second) return false;
  const isNested = (first.low - second.low) * (first.high - second.high) <= 0;
  const differInConditions =
    [a, b].every(({ columns }) => columns.conditions) && a.columns.conditions !== b.columns.conditions;
  return !isNested && (supplyOf(a) === supplyOf(b) || differInConditions);
}
