import type { Fact } from '../../domain/fact.js';
import { asDoubtful, confirms, isInTable } from './evidence.js';
import type { RowFact } from './row-facts.js';
import { coverAll, merged, scopedAs, withoutSummaries } from './scopes.js';

/** A row with this confidence usually has all its figures right. */
const SURE_ROW = 0.7;

/** A number that is printed without its unit belongs to a table, or else to the axis of a graph. */
const isBare = ({ text }: Fact): boolean => !/\p{L}/u.test(text);

/** The facts of a label with many values: those that the network accepts, and the rows that it missed. */
export function manyRatings(
  printed: readonly Fact[],
  rowFacts: readonly RowFact[],
  isTabled: (fact: Fact) => boolean,
  models: readonly string[],
): Fact[] {
  const sure = rowFacts.filter(({ confidence }) => confidence >= SURE_ROW);
  const kept = withoutSummaries(printed).flatMap((fact) => {
    const rows = rowFacts.filter((rowFact) => confirms(rowFact, fact));
    if (!rowFacts.length) return fact;
    // A bare number in a reliable row that is not among its figures is a part number or a test condition.
    if (!rows.length && isBare(fact) && isInTable(fact, sure)) return [];
    if (!rows.length) return isTabled(fact) ? fact : isBare(fact) ? [] : asDoubtful(fact);
    const { parts, ...scoped } = scopedAs(fact, rows);
    const own = fact.parts ?? (coverAll(rows, models) ? undefined : parts);
    return own ? { ...scoped, parts: own } : scoped;
  });
  const missed = rowFacts.filter((rowFact) => !kept.some((fact) => confirms(rowFact, fact)));
  return [...kept, ...merged(missed)];
}
