import type { EntityType } from './fact.js';

/**
 * One distinct way of naming something. Mentions that no rule can tell apart share a spelling, so matching costs the
 * same for a company with one patent or ten thousand. All of it follows from its id, and it never changes.
 */
export interface Spelling {
  id: string;
  type: EntityType;
  text: string;
  /** Blocking keys. A spelling is compared only with those in the few blocks that it searches; a spelling with none is found by id alone. */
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
}

/** An entity with every one of its spellings. */
export interface Cluster {
  entity: Entity;
  spellings: Spelling[];
}

/** A person's ruling on two spellings. It is kept apart from model output, and outlives the spellings themselves. */
export interface Decision {
  /** Spelling ids, the smaller first. A later decision on a pair replaces the earlier one. */
  first: string;
  second: string;
  verdict: 'same' | 'different';
  /** ISO 8601. */
  decidedAt: string;
}

/** Two spellings that may name one thing. */
export interface Suggestion {
  /** Spelling ids, the smaller first. */
  first: string;
  second: string;
  /** From 0 to 1. */
  score: number;
  reasons: string[];
}
