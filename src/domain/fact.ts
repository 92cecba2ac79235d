import type { Box } from './box.js';
import type { Page } from './page.js';
import type { DocumentRecord } from './record.js';
import type { Table } from './table.js';

export const ENTITY_TYPES = [
  'Organization',
  'Person',
  'Patent',
  'Application',
  'Part',
  'Package',
  'IpcClass',
  'Place',
] as const;
export type EntityType = (typeof ENTITY_TYPES)[number];

/** A measure in its base unit (V, A, W, g, °C, K/W). A single figure has `min` equal to `max`. */
export interface Quantity {
  min: number;
  max: number;
  unit: string;
}

/** A value in canonical form, with the typed properties that queries filter and sort on. */
export interface Value {
  value: string;
  /** ISO 8601, for a date. */
  date?: string;
  quantity?: Quantity;
}

/** What is printed with a value and narrows its meaning. */
export interface Qualifiers {
  /** A rating's condition, such as "TA = 25 °C", or the relation to a parent application, such as "division". */
  condition?: string;
  /** The WIPO ST.3 code of the office where an application was filed. */
  office?: string;
  /** The filing date of a priority or parent application, in ISO 8601. */
  date?: string;
}

/** Marks a range in which each part operates, as opposed to one that spans the ratings of a family of parts. */
export const OPERATING_RANGE = 'operating range';

export type FactStatus = 'candidate' | 'accepted' | 'confirmed' | 'rejected';

/** A fact or record is "held" to be true if it has one of these. Only held ones are linked, indexed and searched. */
export const HELD_STATUSES: readonly FactStatus[] = ['accepted', 'confirmed'];
export const isHeld = ({ status }: { status: FactStatus }): boolean => HELD_STATUSES.includes(status);

/** A scored (label, is, value) triplet. Its boxes are in fractions of the page as it is displayed. */
export interface Fact extends Value {
  label: string;
  /** As printed. */
  text: string;
  /** The network's output. */
  score: number;
  /** The calibrated probability that the fact is right. */
  confidence: number;
  /** From 1, among the facts of this label in this document. No two share one. */
  rank: number;
  /** The number in its id, which a re-extraction keeps. Absent where it is the rank. */
  serial?: number;
  status: FactStatus;
  page: number;
  box: Box;
  /** The kind of entity that the value names. */
  entityType?: EntityType;
  /** Present only if the value applies to some of a datasheet's parts. */
  parts?: string[];
  /** Present only if the value applies to some of a datasheet's packages. They are named as printed. */
  packages?: string[];
  qualifiers?: Qualifiers;
  /** The print allows another reading, as 03/04/2001 does. */
  ambiguous?: boolean;
  /** For a person's correction: the model's value that it replaces. */
  replaces?: string;
  /** The printed label or header that the value was read against, on the same page. */
  evidence?: { text: string; box: Box };
}

/** A document's position in a file that holds several. */
export interface Origin {
  /** The hash of the file's bytes, which is also the id of its first document. */
  file: string;
  /** From 1. */
  index: number;
  count: number;
  /** The file's page on which it begins. The others follow without a gap. */
  firstPage: number;
}

/** One document after reading and extraction. */
export interface ExtractedDocument {
  /** A hash of the file's bytes. */
  id: string;
  /** The file's name, without its folder. */
  name: string;
  mediaType: string;
  /** Absent where the document is the whole file. Its pages keep the numbers that they have in the file. */
  origin?: Origin;
  /** Null where no class fits. */
  class: string | null;
  pages: Page[];
  /** The accepted facts, and the best other candidates of each label. */
  facts: Fact[];
  records?: DocumentRecord[];
  tables?: Table[];
}
