import { HELD_STATUSES } from '../domain/fact.js';
import {
  toIds,
  type DocumentFilter,
  type FactCondition,
  type FactFilter,
  type FactOrder,
  type Range,
  type StoredFact,
} from './queries.js';
import { lookupKey, magnitudeOf } from './rows.js';
import { LAST_CHARACTER } from './sort-key.js';

export type ComparedField = 'label' | 'value' | 'lookup' | 'date' | 'unit' | 'min' | 'max' | 'magnitude' | 'confidence';
export type Comparison = [field: ComparedField, operator: '=' | '>=' | '<=', value: string | number];

/** Every ISO 8601 date sorts between these. */
const ALL_DATES = { from: '0000', to: '9999-99' };

function between(field: ComparedField, { from, to }: Range<string | number> = {}): Comparison[] {
  const comparisons: Comparison[] = [];
  if (from !== undefined) comparisons.push([field, '>=', from]);
  if (to !== undefined) comparisons.push([field, '<=', to]);
  return comparisons;
}

const startingWith = (field: ComparedField, start: string | undefined): Comparison[] =>
  start === undefined ? [] : between(field, { from: start, to: start + LAST_CHARACTER });

/** A condition's tests on the fact's own fields, in a form that both SQL and Cypher can be written from. */
export function comparisonsOf(condition: FactCondition): Comparison[] {
  const equalities = (['label', 'value', 'unit'] as const).flatMap((field): Comparison[] =>
    condition[field] === undefined ? [] : [[field, '=', condition[field]]],
  );
  return [
    ...equalities,
    ...startingWith('value', condition.startsWith),
    ...(['date', 'min', 'max', 'magnitude', 'confidence'] as const).flatMap((f) => between(f, condition[f])),
  ];
}

/** Tests a fact in memory, with the same result as a store would give. */
export function matchesCondition(condition: FactCondition, fact: StoredFact): boolean {
  const { label, value, date, confidence, quantity } = fact;
  if (condition.label !== undefined && condition.label !== label) return false;
  const fields: Partial<Record<ComparedField, string | number | null>> = { label, value, date, confidence };
  if (quantity) Object.assign(fields, quantity, { magnitude: magnitudeOf(fact) });
  return (
    (condition.refersTo === undefined || toIds(condition.refersTo).includes(fact.entity?.id ?? '')) &&
    comparisonsOf(condition).every(([field, operator, bound]) => {
      const own = fields[field] ?? NaN;
      return operator === '=' ? own === bound : operator === '>=' ? own >= bound : own <= bound;
    })
  );
}

/** The range of the lookup index that holds a condition's matches; empty if it cannot help. Dates are values too. */
export function lookupRangeOf({ label, value, startsWith, date }: FactCondition): Comparison[] {
  if (label === undefined) return [];
  if (value !== undefined) return [['lookup', '=', lookupKey(label, value)]];
  if (startsWith !== undefined) return startingWith('lookup', lookupKey(label, startsWith));
  if (!date) return [];
  const [from, to] = [date.from ?? ALL_DATES.from, date.to ?? ALL_DATES.to];
  return between('lookup', { from: lookupKey(label, from), to: lookupKey(label, to) });
}

/** Whether an index finds a filter's documents directly. Sorting those is then faster than scanning all in order. */
export const hasIndexedTest = ({ entity, reviewed, facts = [] }: DocumentFilter): boolean =>
  entity !== undefined || reviewed === true || facts.some((condition) => lookupRangeOf(condition).length > 0);

/** Whether a page of these documents is a single range of the name index, and so is fast in a graph of any size. */
export const isNameIndexRange = (filter: DocumentFilter): boolean =>
  Object.keys(filter).every((test) => test === 'class' || (test === 'facts' && !filter.facts?.length));

/** Whether a page of these facts is a single range of the index of their order. */
export const isFactIndexRange = ({ statuses, ...tests }: FactFilter, order: FactOrder): boolean =>
  HELD_STATUSES.every((status) => statuses.includes(status)) &&
  statuses.length === HELD_STATUSES.length &&
  Object.keys(tests).every((test) => test === 'confidence' && order === 'doubt');

/** An equivalent filter that can use the mention index: if a fact refers to an entity, its document mentions it. */
export function narrowedByEntity(filter: DocumentFilter): DocumentFilter {
  const entity = filter.entity ?? filter.facts?.find(({ refersTo }) => refersTo !== undefined)?.refersTo;
  return { ...filter, entity };
}
