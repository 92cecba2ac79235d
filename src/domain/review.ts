import type { Fact } from './fact.js';

/** A person's word on one value of one label. The fact is kept whole, since a later model may not find it again. */
export interface Ruling {
  /** The class that the document had. A ruling rests while the document has another. */
  class: string | null;
  fact: Fact;
  verdict: 'confirmed' | 'rejected';
  /** The label has one value, so this one displaces any other. */
  sole?: boolean;
  /** ISO 8601. */
  decidedAt: string;
}

/** What people have decided about a document, beside what the model said. Its facts follow from the two. */
export interface Review {
  /** The class that a person chose, null for none. Absent where the model chooses. */
  class?: string | null;
  /** Oldest first, and at most one for a class, label and value. */
  rulings: Ruling[];
  /** The model's own facts, untouched. */
  extracted: Fact[];
}

/** All that a decision or a new model can change about a stored document. */
export interface Revision {
  class: string | null;
  facts: Fact[];
  review: Review | undefined;
}
