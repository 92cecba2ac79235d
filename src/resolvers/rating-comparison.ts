import type { PartSheet, StoredFact } from '../graph/queries.js';
import { quantity } from '../values/quantity.js';

interface SheetRating {
  sheet: PartSheet;
  facts: StoredFact[];
}

/** A resistance to ambient and one to the case are two ratings, and no disagreement. */
const kindOf = (fact: StoredFact): string | undefined =>
  /junction\W+to\W+(\w+)/i.exec(fact.qualifiers?.condition ?? '')?.[1]?.toLowerCase();

const agree = (a: StoredFact, b: StoredFact): boolean =>
  a.entity ? a.entity.id === b.entity?.id : quantity.same(a.value, b.value);

/** Whether some value is answered, in the other sheet, only by different ones. */
function isContradicted(facts: StoredFact[], others: StoredFact[]): boolean {
  return facts.some((fact) => {
    const rivals = others.filter((other) => (kindOf(fact) ?? kindOf(other)) === (kindOf(other) ?? kindOf(fact)));
    return rivals.length > 0 && !rivals.some((other) => agree(fact, other));
  });
}

/** A part's measures and packages side by side. A sheet that merely gives more values than another agrees with it. */
export function compareRatings(sheets: SheetRating[]): { label: string; disagree: boolean; values: SheetRating[] }[] {
  const comparable = sheets
    .flatMap(({ facts }) => facts)
    .filter((fact) => fact.quantity || fact.entityType === 'Package');
  return [...new Set(comparable.map(({ label }) => label))].sort().map((label) => {
    const values = sheets
      .map(({ sheet, facts }) => ({ sheet, facts: facts.filter((fact) => fact.label === label) }))
      .filter(({ facts }) => facts.length > 0);
    const disagree = values.some((a, i) =>
      values.slice(0, i).some((b) => isContradicted(a.facts, b.facts) && isContradicted(b.facts, a.facts)),
    );
    return { label, disagree, values };
  });
}
