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
   * Blocking keys. A spelling is compared only with those in the few blocks that it searches; a spelling with none is found by
   * id alone. A person's also depend on his namesakes: see `link/crowds.ts` and `link/cores.ts`.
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
  /** A person has called it junk. It keeps its spellings and its documents, but no fact refers to it and it has no relations. */
  dismissed?: true;
}

/** An entity with every one of its spellings. */
export interface Cluster {
  entity: Entity;
  spellings: Spelling[];
}

/**
 * What a person decided about some entities. It is kept apart from model output, outlives the spellings that it names,
 * and never changes, but that it is handed on from spellings that go (`link/handing-on.ts`). Where two contradict each other, the later one holds.
 */
export interface Decision {
  id: string;
  kind: 'merge' | 'split' | 'keep_apart' | 'name' | 'dismiss' | SuccessionKind;
  /** ISO 8601. */
  decidedAt: string;
  /**
   * The sorted spelling ids of each entity that it is about. A split has those that left, then the rest; a succession
   * the earlier company, then the later.
   */
  sides: string[][];
  /** The name that was given, or that a merge keeps; or a succession's date. */
  value?: string;
}

export const SIDE_PREFIX = '=';

/** Names one side of a decision. A spelling that has this blocking key is on that side, though it is not listed there. */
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
