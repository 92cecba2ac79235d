import type { EntityType } from './fact.js';
import type { SuccessionKind } from './ownership.js';

/**
 * One distinct way of naming something. Mentions that no rule can tell apart share a spelling, so matching costs the
 * same for a company with one patent or ten thousand. Its id follows from its type, text and context.
 */
export interface Spelling {
  id: string;
  type: EntityType;
  text: string;
  /**
   * Blocking keys: a spelling is compared only with the spellings in the few blocks that it searches. One with no keys
   * is found by id alone. A person's keys also depend on namesakes: see `link/crowds.ts` and `link/cores.ts`.
   */
  blocks: string[];
  /** Whatever else the rules compare, such as a person's applicant. */
  context?: string[];
}

export interface StoredSpelling extends Spelling {
  /** The id of the entity that it belongs to. */
  entity: string;
  /** How many documents mention it. */
  documents: number;
}

/** A connected component of spellings. */
export interface Entity {
  id: string;
  type: EntityType;
  name: string;
  /** Someone marked it as junk. It keeps its spellings and documents, but has no facts and no relations. */
  dismissed?: true;
}

/** An entity with every one of its spellings. */
export interface Cluster {
  entity: Entity;
  spellings: Spelling[];
}

/**
 * What a person decided about some entities. It is stored apart from model output and outlives the spellings that it
 * names. It never changes, except that spellings may be added to its sides (`link/decision-inheritance.ts`). If two
 * decisions contradict each other, the later one wins.
 */
export interface Decision {
  id: string;
  kind: 'merge' | 'split' | 'keep_apart' | 'name' | 'dismiss' | SuccessionKind;
  /** ISO 8601. */
  decidedAt: string;
  /**
   * One side for each entity that it is about, as sorted spelling ids. A split has the spellings that left, then the
   * rest. A succession has the earlier company, then the later.
   */
  sides: string[][];
  /** The name that was given, or that a merge keeps; or a succession's date. */
  value?: string;
}

export const SIDE_PREFIX = '=';

/** Identifies one side of a decision. A spelling with this blocking key is on that side without being listed in it. */
export const sideKey = (decision: string, side: number): string => `${SIDE_PREFIX}${decision}:${side}`;

/** Two spellings that may name one thing. */
export interface Suggestion {
  /** Spelling ids, the smaller first. */
  first: string;
  second: string;
  /** From 0 to 1. */
  score: number;
  reasons: string[];
}
