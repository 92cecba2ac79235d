import { isBuiltIn, RELATION_ENDS, type RelationEnds, type RelationType } from './document-graph.js';
import type { EntityType } from './fact.js';

/** The meanings that linking can attach to a label, whatever the label is called. */
export const ROLES = [
  'applicant',
  'inventor',
  'representative',
  'manufacturer',
  'title',
  'publication_number',
  'application_number',
  'filing_date',
  'family_range',
  'category',
  'revision',
  'revision_date',
] as const;
export type Role = (typeof ROLES)[number];

/** The kinds of entity that a document can be about, and not only mention. */
export const SUBJECT_TYPES = ['Patent', 'Part'] as const;
export type SubjectType = (typeof SUBJECT_TYPES)[number];

/** Each end is a label, a column of a kind of record as `kind.column`, or the type that the document describes. */
export interface DeclaredRelation {
  from: string;
  type: RelationType;
  to: string;
}

/** The entity types allowed at each end. Undefined for a class's own relation, which allows any. */
export const allowedEnds = (type: RelationType): RelationEnds | undefined =>
  isBuiltIn(type) ? RELATION_ENDS[type] : undefined;

export const columnEnd = (kind: string, column: string): string => `${kind}.${column}`;

/** The kind of record that an end is a column of, if it is one. */
export const recordKindOf = (end: string): string | undefined => (end.includes('.') ? end.split('.')[0] : undefined);

/** Reads "applicant HOLDS Patent". */
export function relationIn(text: string): DeclaredRelation {
  const [from, type, to] = text.trim().split(/\s+/);
  return { from: from!, type: type!, to: to! };
}

/** The parts of a document class that linking uses. */
export interface ClassLinks {
  describes?: SubjectType;
  relations: readonly DeclaredRelation[];
  /** By label. */
  roles: ReadonlyMap<string, Role>;
  /** The record columns that name entities. For a part, `orderNumber` is the column with its order number. */
  columns: readonly { kind: string; name: string; entity: EntityType; orderNumber?: string }[];
}
