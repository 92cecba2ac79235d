import type { Decision } from '../domain/entity.js';
import { ascending } from './sort-key.js';

/** A decision is stored as one row for each spelling that it lists, so that a spelling finds its decisions by index. */
export interface DecisionRow extends Omit<Decision, 'sides' | 'value'> {
  value: string | null;
  side: number;
  spelling: string;
}

export const decisionRows = ({ sides, value, ...decision }: Decision): DecisionRow[] =>
  sides.flatMap((spellings, side) =>
    spellings.map((spelling) => ({ ...decision, value: value ?? null, side, spelling })),
  );

/** Takes all rows of some decisions, in any order, and returns the decisions sorted by id. */
export function decisionsFromRows(rows: readonly DecisionRow[]): Decision[] {
  const decisions = new Map<string, Decision>();
  const sorted = rows.toSorted((a, b) => ascending(a.id, b.id) || ascending(a.spelling, b.spelling));
  for (const { id, kind, decidedAt, value, side, spelling } of sorted) {
    if (!decisions.has(id)) decisions.set(id, { id, kind, decidedAt, sides: [], ...(value && { value }) });
    (decisions.get(id)!.sides[side] ??= []).push(spelling);
  }
  return [...decisions.values()];
}
