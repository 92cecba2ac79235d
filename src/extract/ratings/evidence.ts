import { overlapX, overlapY } from '../../domain/box.js';
import type { Fact } from '../../domain/fact.js';
import { groupedBy } from '../../domain/grouped-by.js';
import type { Table } from '../../domain/table.js';
import { numbersOf, type RowFact } from './row-facts.js';
import { coversAny } from './scopes.js';

type Place = Pick<Table, 'page' | 'box'>;

const overlap = (a: Place, b: Place): boolean =>
  a.page === b.page && overlapX(a.box, b.box) > 0 && overlapY(a.box, b.box) > 0;

export const isInTable = (fact: Fact, tables: readonly Place[]): boolean =>
  tables.some((table) => overlap(table, fact));

export const isRange = ({ quantity }: Fact): boolean => quantity!.min !== quantity!.max;

/** Whether a row has a fact's figures. Ratings of PNP and P-channel parts are printed with and without their sign. */
export const confirms = ({ row }: RowFact, { quantity }: Fact): boolean =>
  [quantity!.min, quantity!.max].every((end) => numbersOf(row).some((each) => Math.abs(each) === Math.abs(end)));

/** The cap on a doubtful fact's confidence. It stays accepted, but comes early in a review. */
const MAX_IF_DOUBTED = 0.7;

export const asDoubtful = (fact: Fact): Fact => ({
  ...fact,
  confidence: Math.min(fact.confidence, MAX_IF_DOUBTED),
});

/** Lowers a fact's confidence if the parameter read from its row applies to other parts than the fact does. */
export function withPartsChecked(facts: readonly Fact[], rowFacts: readonly RowFact[]): Fact[] {
  const rowFactsOn = groupedBy(rowFacts, ({ page }) => page);
  return facts.map((fact) => {
    const rows = rowFactsOn.get(fact.page)?.filter((rowFact) => confirms(rowFact, fact)) ?? [];
    const theirs = rows.flatMap(({ parts = [] }) => parts);
    const isDisputed =
      theirs.length > 0 && rows.some((row) => overlap(row, fact)) && fact.parts && !coversAny(fact.parts, theirs);
    return isDisputed ? asDoubtful(fact) : fact;
  });
}
