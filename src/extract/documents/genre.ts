import type { DocumentClass } from '../../domain/document-class.js';
import type { Fact } from '../../domain/fact.js';
import type { PageIdentity } from './page-identity.js';

/** What is known of a page without running extraction on it. */
export interface PagePreview {
  text: string;
  /** How many of the class's signs it shows. Infinity where a user's class knows it in another way. */
  signs: number;
  identity(): PageIdentity;
  /** The identity of the previous page that is not blank. */
  before(): PageIdentity | undefined;
}

/** A trial extraction: some pages read as one class, only to find out where documents begin. */
export interface Trial {
  documentClass: DocumentClass;
  /** Only the accepted facts. */
  facts: Fact[];
}

/** A page that was extracted as if it were a document's first. */
export type FirstPage = Trial & PagePreview;

/** The document that the pages so far belong to. */
export interface CurrentDocument extends Trial {
  /** The text of its first page with facts. */
  text: string;
  /** Whether one of its pages has a name in its head, its foot or its large type. */
  shows(name: string): boolean;
}

/** How the documents of a group of classes (patents, datasheets or forms) begin, and how one is told from the next. */
export interface Genre {
  /** A quick test of the text, so that few pages of a long document need a trial extraction. */
  mayBeFirstPage(page: PagePreview, documentClass: DocumentClass): boolean;
  isFirstPage(firstPage: FirstPage): boolean;
  /** Whether a page that names no document may belong to the one that a later page opens. */
  leadsUpTo?(firstPage: FirstPage, text: string): boolean;
  /** The numbers by which its running heads name the document. */
  names(trial: Trial): string[];
  /** Whether a first page belongs to another document than the current one, of the same class. */
  differs(firstPage: FirstPage, current: CurrentDocument): boolean;
}

/** Below this confidence, a fact is too often wrong to split or join documents by. */
export const SURE = 0.7;

/** The facts of the labels that have one of some value types. */
export const factsOfType = ({ documentClass, facts }: Trial, ...types: string[]): Fact[] =>
  facts.filter((fact) => documentClass.labels.some(({ name, type }) => name === fact.label && types.includes(type)));

export const sureLabels = (facts: readonly Fact[]): number =>
  new Set(facts.filter(({ confidence }) => confidence >= SURE).map(({ label }) => label)).size;
