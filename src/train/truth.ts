import type { RawPage } from '../domain/page.js';

/** Values per label. An empty list means that the pages lack the field, and " | " joins alternatives. */
export type Fields = Record<string, string[]>;

export interface DecidedValues {
  confirmed: string[];
  rejected: string[];
}

/** What a document is known to state. A label that is left out is neither learned nor scored. */
export interface Truth {
  class?: string;
  /** The office or maker, so that whole issuers can be held out. */
  issuer?: string;
  fields?: Fields;
  parts?: Record<string, Fields>;
  /** For labels of which only single values are known: those that a person has confirmed or rejected. */
  decided?: Record<string, DecidedValues>;
}

/** A made-up document to learn from. */
export interface GeneratedDocument {
  pages: RawPage[];
  truth: Truth;
}
