import type { TestCondition } from '../domain/record.js';
import type { Limit } from '../search/parameters/figures.js';
import type { ParameterRow } from '../search/parameters/row.js';
import { rangeText, textOf } from './figure.js';

type Shown = ParameterRow['columns'] & {
  testConditions: TestCondition[];
  formulas?: Partial<Record<Limit, string>> | null;
};

/** The symbol of a temperature that is printed without one. */
const BARE_TEMPERATURE = 'T';

function conditionText({ symbol, quantity: { min, max, unit } }: TestCondition): string {
  const amount = rangeText(min, max, unit);
  return symbol === BARE_TEMPERATURE ? amount : `${symbol} = ${amount}`;
}

const isPrintedIn = (printed: string, { symbol }: TestCondition): boolean =>
  symbol === BARE_TEMPERATURE ? /[°º˚℃]/.test(printed) : printed.replace(/\s/g, '').includes(symbol.replace(/\s/g, ''));

/** Formats a parameter's limits with unit prefixes, and lists its own and its inherited conditions. */
export function textsOf(row: Shown): Partial<Record<Limit | 'conditions', string>> {
  const { unit = '', conditions = '', testConditions, formulas } = row;
  const text = (limit: Limit): string | undefined => {
    const value = row[limit];
    return typeof value === 'number' ? textOf({ value, unit }) : formulas?.[limit];
  };
  const inherited = testConditions.filter((condition) => !isPrintedIn(conditions, condition));
  const all = [conditions, ...inherited.map(conditionText)].filter(Boolean).join(', ');
  return { min: text('min'), typ: text('typ'), max: text('max'), conditions: all || undefined };
}
