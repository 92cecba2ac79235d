import type { Fact } from './fact.js';
import type { DocumentRecord } from './record.js';
import type { RuleVersions } from './rule-versions.js';

export interface Verdict {
  /** The document's class at the time. The verdict is inactive while the document has another class. */
  class: string | null;
  verdict: 'confirmed' | 'rejected';
  /** The id of its decision. A correction is one decision with a rejection and a confirmation. Absent in format 1. */
  decision?: string;
  /** ISO 8601. */
  decidedAt: string;
}

/** A verdict on one value of one label. The whole fact is kept, since a later model may not find it again. */
export interface FactVerdict extends Verdict {
  fact: Fact;
  /** The label takes one value, so confirming this one displaces any other. */
  sole?: boolean;
}

/** A verdict on a record. The record is kept with the person's corrections. */
export interface RecordVerdict extends Verdict {
  record: DocumentRecord;
  /** The keys that people have given this parameter (true) or taken from it (false). Training learns from them. */
  correctedKeys?: Record<string, boolean>;
}

/** What people decided about a document, and what the model extracted. The document's facts derive from both. */
export interface Review {
  /** The class that a person chose, null for none. Absent where the model chooses. */
  class?: string | null;
  /** The class that it had before anyone chose one. */
  formerClass?: string | null;
  /** The verdicts on facts, oldest first. A later one overrules an earlier one until it is undone. */
  rulings: FactVerdict[];
  /** The model's own facts, untouched. */
  extracted: Fact[];
  /** The verdicts on records, in the same order. */
  recordRulings?: RecordVerdict[];
  /** The model's own version of the records that have a verdict. */
  extractedRecords?: DocumentRecord[];
}

/** All that a decision or a new model can change about a stored document. */
export interface DocumentUpdate {
  class: string | null;
  facts: Fact[];
  records?: DocumentRecord[];
  review: Review | undefined;
  /** Absent where they stay as they are. */
  versions?: RuleVersions;
}
