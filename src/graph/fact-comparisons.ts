import {
  idsIn,
  type DocumentFilter,
  type FactCondition,
  type FactFilter,
  type FactOrder,
  type Range,
  type StoredFact,
} from './queries.js';
import { HELD, lookupKey, magnitudeOf } from './rows.js';
import { LAST_CHARACTER } from './sort-key.js';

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

const startingWith = (field: FactField, start: string | undefined): Comparison[] =>
  start === undefined ? [] : between(field, { from: start, to: start + LAST_CHARACTER });

/** What a condition demands of a fact's own fields, in terms that SQL and Cypher share. */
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

/** Whether a fact that has been read meets a condition, as it would in a store. */
export function holdsFor(condition: FactCondition, fact: StoredFact): boolean {
  const { label, value, date, confidence, quantity } = fact;
  if (condition.label !== undefined && condition.label !== label) return false;
  const fields: Partial<Record<FactField, string | number | null>> = { label, value, date, confidence };
  if (quantity) Object.assign(fields, quantity, { magnitude: magnitudeOf(fact) });
  return (
    (condition.refersTo === undefined || idsIn(condition.refersTo).includes(fact.entity?.id ?? '')) &&
    comparisonsOf(condition).every(([field, operator, bound]) => {
      const own = fields[field] ?? NaN;
      return operator === '=' ? own === bound : operator === '>=' ? own >= bound : own <= bound;
    })
  );
}

/** Where in the index of held facts a condition's matches lie, if it says. A date's canonical value is the date. */
export function lookupOf({ label, value, startsWith, date }: FactCondition): Comparison[] {
  if (label === undefined) return [];
  if (value !== undefined) return [['lookup', '=', lookupKey(label, value)]];
  if (startsWith !== undefined) return startingWith('lookup', lookupKey(label, startsWith));
  if (!date) return [];
  const [from, to] = [date.from ?? ALL_DATES.from, date.to ?? ALL_DATES.to];
  return between('lookup', { from: lookupKey(label, from), to: lookupKey(label, to) });
}

/** Whether an index leads straight to a filter's documents, which can then be sorted quicker than all can be walked. */
export const isNarrow = ({ entity, reviewed, facts = [] }: DocumentFilter): boolean =>
  entity !== undefined || reviewed === true || facts.some((condition) => lookupOf(condition).length > 0);

/** Whether a page of these documents is one range of the index of names, and so is brief however large the graph is. */
export const isRangeOfNames = (filter: DocumentFilter): boolean =>
  Object.keys(filter).every((test) => test === 'class' || (test === 'facts' && !filter.facts?.length));

/** The same for a page of facts, and the index of its order. */
export const isRangeOfFacts = ({ statuses, ...tests }: FactFilter, order: FactOrder): boolean =>
  HELD.every((status) => statuses.includes(status)) &&
  statuses.length === HELD.length &&
  Object.keys(tests).every((test) => test === 'confidence' && order === 'doubt');

/** The same documents, found by an index where a fact must refer to an entity, since its document then mentions that. */
export function narrowedByEntity(filter: DocumentFilter): DocumentFilter {
  const entity = filter.entity ?? filter.facts?.find(({ refersTo }) => refersTo !== undefined)?.refersTo;
  return { ...filter, entity };
}
