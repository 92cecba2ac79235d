import type { PartSheet, StoredFact } from '../graph/queries.js';
import { findPackageNames } from '../values/package.js';
import { quantity } from '../values/quantity.js';

export interface SheetRating {
  sheet: PartSheet;
  facts: StoredFact[];
}

/** Resistances to ambient and to the case, or forward voltages at two currents, are two ratings and no disagreement. */
function kindOf({ qualifiers }: StoredFact): string | undefined {
  const condition = qualifiers?.condition ?? '';
  const current = /\d[\d.]* ?[mµ]?A\b/.exec(condition)?.[0];
  return /junction\W+to\W+(\w+)/i.exec(condition)?.[1]?.toLowerCase() ?? (current && quantity.parse(current)?.value);
}

/** A maker's own name for a package, such as "Case 59-10", may well be the standard one that another sheet gives. */
const isTelling = ({ entity }: StoredFact): boolean => !entity || findPackageNames(entity.name).length > 0;

/** What of a fact counts in a comparison. */
interface Claim {
  kind?: string;
  entity?: string;
  value: string;
}

const agree = (a: Claim, b: Claim): boolean => (a.entity ? a.entity === b.entity : quantity.same(a.value, b.value));

/** Whether some value is answered, in the other sheet, only by different ones. */
function isContradicted(claims: Claim[], others: Claim[]): boolean {
  return claims.some((claim) => {
    const rivals = others.filter((other) => (claim.kind ?? other.kind) === (other.kind ?? claim.kind));
    return rivals.length > 0 && !rivals.some((other) => agree(claim, other));
  });
}

/** Most of a part's sheets say the same, so only those that differ are paired. */
function anyDisagree(sheets: SheetRating[]): boolean {
  const said = sheets.map(({ facts }) =>
    facts.filter(isTelling).map((fact): Claim => ({ kind: kindOf(fact), entity: fact.entity?.id, value: fact.value })),
  );
  const distinct = [...new Map(said.map((claims) => [JSON.stringify(claims), claims])).values()];
  return distinct.some((a, i) => distinct.slice(0, i).some((b) => isContradicted(a, b) && isContradicted(b, a)));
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
    return { label, disagree: anyDisagree(values), values };
  });
}
