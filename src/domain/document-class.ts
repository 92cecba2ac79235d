import type { EntityType } from './fact.js';

/** One field of a document class, as its YAML file defines it. */
export interface Label {
  name: string;
  description?: string;
  /** The value type, which decides what can be a candidate. */
  type: string;
  cardinality: 'one' | 'many';
  /** Captions, headers and symbols under which the value is printed, in any language. */
  aliases: string[];
  /** Captions of look-alikes that are not this field. */
  unlike: string[];
  /** Numbers that mark the field whatever the language, such as INID codes. */
  codes: string[];
  /** The base unit of a quantity. */
  unit?: string;
  /** For the type `pattern`, a regular expression in RE2's syntax. */
  pattern?: string;
  entity?: EntityType;
}

export interface DocumentClass {
  name: string;
  description?: string;
  /** Phrases that set this class's documents apart from others. */
  signs: string[];
  /** How many pages, from the first, can hold facts. */
  pages: number;
  /** How its documents mean a date such as 03/04/2001. */
  dates?: 'day-first' | 'month-first';
  labels: Label[];
}
