import type { Decision } from '../../domain/entity.js';
import type { GraphView } from '../../graph/graph-store.js';
import { presentSides } from '../../link/sides.js';

/** One side of a decision on entities. */
export interface DecisionItem extends Omit<Decision, 'sides'> {
  record: 'decision';
  /** The side's number, from 1. */
  side: number;
  spellings: string[];
  /** Entity ids. */
  entities: string[];
}

export async function* decisionItems(store: GraphView): AsyncGenerator<DecisionItem[]> {
  for await (const decisions of store.allDecisions()) {
    for (const decision of decisions) {
      const { id, kind, decidedAt, value } = decision;
      const sides = await presentSides(store, decision);
      yield sides.map((side, index) => ({ record: 'decision', id, kind, decidedAt, side: index + 1, ...side, value }));
    }
  }
}
