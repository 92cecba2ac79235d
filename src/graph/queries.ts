import type { RelationType } from '../domain/document-graph.js';
import type { Entity, Suggestion } from '../domain/entity.js';
import type { EntityType, Fact, FactStatus, Origin } from '../domain/fact.js';
import type { DocumentRecord } from '../domain/record.js';
import type { Outdated } from '../domain/rule-versions.js';
import type { ParameterRow } from '../search/parameters/row.js';
import type { Snippet } from '../search/snippet.js';
import type { SearchKind } from '../search/terms.js';
import type { TypedColumn } from './flat-record.js';

/** A cursor into a sorted list, the same in both stores. A malformed one is refused with BAD_INPUT. */
export type Position = readonly (string | number)[];

export interface Slice {
  first: number;
  after?: Position;
}

export interface Listing<T> {
  items: { item: T; position: Position }[];
  hasMore: boolean;
}

export interface CountedListing<T> extends Listing<T> {
  total: number;
}

export interface StoredDocument {
  id: string;
  name: string;
  mediaType: string;
  origin?: Origin;
  class: string | null;
  pageCount: number;
}

export interface StoredFact extends Fact {
  /** The document's id, a colon and the fact's key. */
  id: string;
  document: string;
  /** What the value refers to. */
  entity: Entity | null;
}

export type FactField = keyof StoredFact;

/** The part of a document's facts that a query needs. A store reads no more of them than that. */
export interface FactSelection {
  labels?: readonly string[];
  /** Any other field is undefined, except `id`, `document`, `label`, `rank` and `status`. */
  fields?: readonly FactField[];
}

export interface StoredRecord extends DocumentRecord {
  /** The document's id, a colon and the record's key. */
  id: string;
  document: string;
}

/** A field of a record, one of a parameter's columns, or all the columns that are not a parameter's. */
export type RecordField = keyof StoredRecord | TypedColumn | 'otherColumns';

export interface RecordFilter {
  kind: string;
  /** Leaves out the rejected ones. */
  held?: boolean;
  section?: string;
  /** Parameters with any of these keys. */
  keys?: readonly string[];
}

/** Includes the fact's document, because nearly every list across documents shows it. */
export interface ListedFact extends StoredFact {
  source: StoredDocument;
}

/** Inclusive at both ends. */
export interface Range<T> {
  from?: T;
  to?: T;
}

/** An entity's id, or several ids of which any may match. */
export type AnyOf = string | readonly string[];

export const toIds = (entities: AnyOf): readonly string[] => (typeof entities === 'string' ? [entities] : entities);

/** A test on one fact. All given fields must match. Entity ids in filters must be current, as `entities` returns. */
export interface FactCondition {
  label?: string;
  /** The whole canonical value. */
  value?: string;
  /** The start of the canonical value. Case matters. */
  startsWith?: string;
  refersTo?: AnyOf;
  date?: Range<string>;
  /** A quantity's base unit, and bounds on its two ends: "covers 175" is `min: {to: 175}, max: {from: 175}`. */
  unit?: string;
  min?: Range<number>;
  max?: Range<number>;
  /** Of the end that is further from zero, so that a PNP transistor's -40 V is 40. */
  magnitude?: Range<number>;
  confidence?: Range<number>;
}

export interface FactFilter extends FactCondition {
  document?: string;
  /** The class of the fact's document. */
  class?: string;
  statuses: readonly FactStatus[];
}

/** `score`: highest first. `doubt`: least confident first. Ties are broken by id. */
export type FactOrder = 'score' | 'doubt';

export interface DocumentFilter {
  /** Null asks for the documents that fit no class. */
  class?: string | null;
  /** Only the documents that have a review. */
  reviewed?: true;
  outdated?: Outdated;
  /** An entity that the document describes or mentions. */
  entity?: AnyOf;
  /** A label of which it has no accepted or confirmed fact. */
  lacking?: string;
  /** Each must hold for some accepted or confirmed fact. */
  facts?: readonly FactCondition[];
  /**
   * Keeps one of the documents that describe the same patent and match `class`, `entity` and `facts`. It prefers a
   * reviewed one, then the highest number (a grant over its application), the most pages and the highest id.
   */
  onePerPatent?: true;
}

/** By the first accepted or confirmed fact of a label. Documents without one come last, by name. */
export interface DocumentOrder {
  label: string;
  /** The canonical value as text, which puts dates in order too; or a quantity's magnitude. */
  by: 'value' | 'magnitude';
  descending?: boolean;
}

export interface EntityFilter {
  type?: EntityType;
  /** The start of its name, ignoring case and accents. */
  namePrefix?: string;
  /** Whether a document describes it, rather than only citing or mentioning it. */
  described?: boolean;
}

export interface Mentioned {
  entity: Entity;
  describes: boolean;
}

/** One document's support for a relation. */
export interface Evidence {
  document: string;
  /** Fact ids. */
  facts: string[];
  confidence: number;
}

export interface Relation {
  type: RelationType;
  from: Entity;
  to: Entity;
  /** That of its best evidence. */
  confidence: number;
  /** The most confident first. */
  evidence: Evidence[];
  /** Only a succession has a date, and it has no evidence. */
  date?: string;
}

export type RelationDetail = 'ends' | 'evidence';

/** `out` follows a relation from its `from` end. */
export type Direction = 'out' | 'in';

/** A part sheet: what one datasheet says about one part. A datasheet for ten parts has ten. */
export interface PartSheet {
  part: Entity;
  document: string;
  /** Ids of the facts that apply to the part. */
  facts: string[];
  /** If keys were requested, what `keyRowsOf` returns for the document. */
  rows?: ParameterRow[];
  /** The document, if the engine sent it along with the rows. */
  source?: StoredDocument;
}

/** A test on one entry of the index of figures. See `search/parameters/figure-index.ts`. */
export interface FigureCondition {
  keys: readonly string[];
  /** Series of those keys. */
  series: readonly string[];
  size: Required<Range<number>>;
  /** For each entry, the figure's row must have a test condition in that unit that overlaps one of the ranges. */
  testedAt: readonly { unit: string; within: readonly Required<Range<number>>[] }[];
}

/** Lists a part sheet once per matching figure of its document. Its rank is the size, negated when descending. */
export interface FigureOrder {
  figures: FigureCondition;
  descending: boolean;
  /** Skips a figure if its neighbour on this side (see FigureEntry) is also strictly inside the range of sizes. */
  worse?: 'lower' | 'higher';
}

export interface PartSheetFilter {
  parts?: readonly string[];
  /** A fact that applies to the part refers to one of these entities. */
  packages?: readonly string[];
  /** No fact that applies to the part refers to any package. */
  lacksPackage?: boolean;
  /** Each must match some figure of the document, for any of its parts. */
  figures?: readonly FigureCondition[];
  /** Each must hold for some fact that applies to this part in this document. */
  ratings?: readonly FactCondition[];
}

/** Sorts by the part's facts with this label, with part sheets that lack one last. With no label, by part name. */
export interface PartSheetOrder {
  label?: string;
  /** The first one's canonical value as text, or the largest magnitude. */
  by: 'value' | 'magnitude';
  descending?: boolean;
}

/** Selects among the patents that some document describes. */
export interface PatentFilter {
  /** The start of an IpcClass entity's name, such as "H01L" or "H01L 29/". */
  ipcPrefix?: string;
  /** The same, for the symbols of the CPC. */
  cpcPrefix?: string;
  filed?: Range<string>;
  holder?: AnyOf;
  /** Only patents that one of these documents describes. The filing date is taken from that document. */
  documents?: DocumentFilter;
  /** Counts families instead of applications. Maps the id of each patent with relatives to a key for its family. */
  families?: Readonly<Record<string, string>>;
}

export type PatentGrouping = Record<'applicant' | 'year', boolean>;

/** A key that is not grouped by, or that the patents lack, is null. */
export interface PatentCount {
  applicant: Entity | null;
  year: number | null;
  count: number;
}

export interface PathQuery {
  from: string;
  to: string;
  maxSteps: number;
  limit: number;
  /** The relations that may be followed, in either direction. */
  through: readonly RelationType[];
}

export type SearchSection = 'title' | 'abstract' | 'claims';

export interface SearchQuery {
  /** As people type it: see `parseQuery`. */
  text: string;
  kinds: readonly SearchKind[];
  /** Searches these in place of `kinds`. */
  sections?: readonly SearchSection[];
  /** Leaves out names, which belong to no one document. */
  filter?: DocumentFilter;
  /** Gives only the best hit of each document, and no names. A `-word` then rules out the whole document. */
  onePerDocument?: boolean;
}

export type SearchHit = { score: number; snippet: Snippet } & (
  | { kind: 'page'; document: string; page: number }
  | { kind: 'value'; document: string; page: number; fact: string }
  | { kind: 'claim'; document: string; page: number; claim: string }
  | { kind: 'name'; entity: Entity; approximate?: true }
);

export interface PageMatch {
  page: number;
  score: number;
}

export interface SimilarName {
  entity: Entity;
  spelling: string;
  /** How many of the typed words are one letter off. */
  typos: number;
}

export type RankedSection = SearchSection | 'pages';

export interface RankingQuery {
  /** From `contentTerms`. A document needs to match only one. */
  terms: readonly { term: string; weight: number }[];
  /** Where to look, and what a match there weighs. */
  sections: Partial<Record<RankedSection, number>>;
  filter?: DocumentFilter;
  limit: number;
}

export interface RankedDocument {
  document: string;
  /** The sum of its terms' scores. */
  score: number;
  /** The highest first. Each score is both weights times the term's best BM25 among the section's passages. */
  terms: { term: string; section: RankedSection; score: number }[];
}

export interface SimilarityQuery {
  document: string;
  /** Of the others. */
  class?: string;
  limit: number;
  /** Documents whose similarity is wanted even if they are not among the nearest. */
  also: readonly string[];
}

export interface Similarity {
  document: string;
  /** The cosine of the two vectors. */
  similarity: number;
}

/** The best suggestion between two entities, with the entity of each of its spellings. */
export interface OpenSuggestion extends Suggestion {
  entities: [Entity, Entity];
}
