import type { DocumentClass, Label } from '../domain/document-class.js';
import type { Qualifiers, Value } from '../domain/fact.js';
import type { Page, Word } from '../domain/page.js';
import type { ValueType } from '../values/value-type.js';

/** Some printed words. A Line is one. */
export interface Phrase {
  text: string;
  words: readonly Word[];
}

/** A value and the place where it is printed. */
export interface PrintedValue extends Phrase {
  value: Value;
  page: Page;
  parts?: string[];
  qualifiers?: Qualifiers;
  ambiguous?: boolean;
}

/** The text around a candidate. Each neighbour is embedded, and compared with the aliases of every label. */
interface Neighbours {
  /** What introduces the value: the text to its left, or its row header. */
  caption?: Phrase;
  /** Its column header, or the line above. */
  header?: Phrase;
  /** The heading of the field, table or section that it stands in. */
  section?: Phrase;
  /** What follows it. */
  after?: Phrase;
}

/** A possible value for a label. Candidates that share a word are rivals: a label accepts at most one of them. */
export interface Candidate extends PrintedValue {
  neighbours: Neighbours;
  /** The field code that governs it, such as the INID code "54". */
  code?: string;
  /** Features for the network to weigh, such as "column:max". Models are trained on these exact strings. */
  cues: string[];
  /**
   * Set when one candidate stands for several facts, such as a row of ratings for a family of parts. Accepting it gives
   * these facts, and its own `value` is only their summary, such as the range from lowest to highest.
   */
  members?: PrintedValue[];
}

/** One of the value types that a class file can name: how to parse and compare its values, and how to find them. */
export interface CandidateFinder extends ValueType {
  /** Labels with the same type, unit, pattern and choices share one call, so it must not depend on the label's name. */
  find(pages: readonly Page[], label: Label, documentClass: DocumentClass): Candidate[];
  /**
   * Takes the texts of the pages after the class's first pages, and returns the indexes of those that `find` needs too.
   * `find` then gets the first pages, followed by the later ones that any of the class's finders asked for.
   */
  laterPages?(texts: readonly string[]): number[];
}
