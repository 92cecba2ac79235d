import type { FactCondition, Range } from './queries.js';
import { lookupKey } from './rows.js';

export type FactField = 'label' | 'value' | 'lookup' | 'date' | 'unit' | 'min' | 'max' | 'magnitude' | 'confidence';
export type Comparison = [field: FactField, operator: '=' | '>=' | '<=', value: string | number];

/** Every ISO 8601 date sorts between these. */
const ALL_DATES = { from: '0000', to: '9999-99' };

function between(field: FactField, { from, to }: Range<string | number> = {}): Comparison[] {
  const comparisons: Comparison[] = [];
  if (from !== undefined) comparisons.push([field, '>=', from]);
  if (to !== undefined) comparisons.push([field, '<=', to]);
  return comparisons;
}

/** What a condition demands of a fact's own fields, in terms that SQL and Cypher share. */
export function comparisonsOf(condition: FactCondition): Comparison[] {
  const equalities = (['label', 'value', 'unit'] as const).flatMap((field): Comparison[] =>
    condition[field] === undefined ? [] : [[field, '=', condition[field]]],
  );
  return [
    ...equalities,
    ...(['date', 'min', 'max', 'magnitude', 'confidence'] as const).flatMap((f) => between(f, condition[f])),
  ];
}

/** Where in the index of held facts a condition's matches lie, if it says. A date's canonical value is the date. */
export function lookupOf({ label, value, date }: FactCondition): Comparison[] {
  if (label === undefined) return [];
  if (value !== undefined) return [['lookup', '=', lookupKey(label, value)]];
  if (!date) return [];
  const [from, to] = [date.from ?? ALL_DATES.from, date.to ?? ALL_DATES.to];
  return between('lookup', { from: lookupKey(label, from), to: lookupKey(label, to) });
}
