import type { RelationType } from '../domain/document-graph.js';
import type { DocumentVector } from '../domain/document-vector.js';
import type { Entity, StoredSpelling, Suggestion } from '../domain/entity.js';
import type { Redirect } from '../domain/link-transaction.js';
import type { Outdated, RuleVersions } from '../domain/rule-versions.js';
import type { Match, ParsedQuery } from '../search/query.js';
import type { Attachment, RelationEnds, RelationRow } from './attachment.js';
import type { Numbered, Remainder } from './changing-order.js';
import type { DecisionRow } from './decision-rows.js';
import type { ContentChange } from './content-change.js';
import type { FactColumn, FlatFact } from './flat-fact.js';
import type { FlatRecord, RecordColumn } from './flat-record.js';
import type { Keyed, Window } from './listing.js';
import type { PassageQuery, Probe } from './passage-query.js';
import type * as Q from './queries.js';
import type { Regrouping } from './regrouping.js';
import type { DocumentRow, EntityRow, HandledEntity, LayoutRow, NewSpelling } from './rows.js';
import type { SheetPlan, SheetSource } from './sheet-plan.js';

/*
 * What a database has to provide for `assembleStore` to make a GraphStore of it: statements, and no rules. No list that
 * is passed in is empty, and rows come in any order unless they are Keyed.
 */

/** SQLite answers at once and Neo4j later. */
export type Answer<T> = T | Promise<T>;

/** SQLite has 0 and 1, and Neo4j null and true. */
export type Flag = number | boolean | null;

/** `json` is the whole Spelling; the rest is its count and its entity. */
export interface SpellingRow {
  json: string;
  documents: number;
  entity: string;
  name: string;
  handle: number;
  dismissed: Flag;
}

export interface OwnedSpelling extends StoredSpelling {
  owner: HandledEntity;
}

export interface FoundDocument extends Omit<Q.StoredDocument, 'origin'> {
  /** Empty, or the file's hash, the index, the count and the first page, parted by spaces. */
  origin: string;
}

/** `links` is JSON: DocumentLinks with the review. */
export interface StateRow extends FoundDocument, RuleVersions {
  links: string;
  facts: FlatFact[];
  records: FlatRecord[];
}

export interface FactColumns {
  columns: readonly FactColumn[];
  /** Whether the entities that the facts refer to are wanted. */
  entities: boolean;
}

/** `supports` is JSON: Support[]. */
export interface FoundRelation {
  type: RelationType;
  from: Entity;
  to: Entity;
  supports: string;
}

export interface FoundSheet {
  part: Entity;
  document: string;
  ratings: string[];
  /** As `keyRowsOf` gives them. */
  rows?: string[];
  /** With the rows, from an engine that would need a round trip for it. */
  source?: FoundDocument;
}

/** `source` is what was searched: a packed page, a fact's or a claim's texts, or a spelling as JSON. */
export type FoundHit =
  | { kind: 'page'; document: string; source: Packed }
  | { kind: 'value'; document: string; source: Pick<FlatFact, 'key' | 'value' | 'text' | 'page'> }
  | { kind: 'claim'; document: string; source: Pick<FlatRecord, 'key' | 'text' | 'page'> }
  | { kind: 'name'; entity: Entity; source: string };

export type Packed = ArrayBuffer | NodeJS.ArrayBufferView;

/** Rows that answer several ids at once say which one they belong to. */
export type Of<T> = T & { of: string };

export interface Lookups {
  spellings(by: 'id' | 'block' | 'entity', keys: readonly string[]): Answer<SpellingRow[]>;
  /** All rows of each decision that is found. */
  decisions(by: 'id' | 'spelling' | 'kind', keys: readonly string[]): Answer<DecisionRow[]>;
  successions(): Answer<FoundRelation[]>;
  documents(ids: readonly string[]): Answer<FoundDocument[]>;
  states(ids: readonly string[]): Answer<StateRow[]>;
  outdatedDocuments(by: Outdated, limit: number): Answer<string[]>;
}

export interface Reads extends Lookups {
  tallies(): Answer<string>;
  findDocuments(filter: Q.DocumentFilter, window: Window): Answer<Keyed<FoundDocument>[]>;
  /** Those that have the order's label. `sorted` is the look-up key or the magnitude, and ties go by id, the same way. */
  documentsByValue(
    filter: Q.DocumentFilter,
    order: Q.DocumentOrder,
    after: { sorted: string | number; id: string } | undefined,
    limit: number,
  ): Answer<{ sorted: string | number; item: FoundDocument }[]>;
  countDocuments(filter: Q.DocumentFilter): Answer<number>;
  pagesOf(documents: readonly string[], from: number, to: number): Answer<Of<{ packed: Packed }>[]>;
  /** By their rank in the document. */
  tablesOf(documents: readonly string[], window: Window): Answer<Of<Counted<Packed>>[]>;
  recordsOf(
    documents: readonly string[],
    filter: Q.RecordFilter,
    window: Window,
    columns: readonly RecordColumn[],
  ): Answer<Of<Counted<FlatRecord>>[]>;
  /** The same, for the entities that just one document describes. Only an engine with costly round trips needs it. */
  recordsOfSoleDocument?(
    ...read: Parameters<Reads['recordsOf']>
  ): Answer<Of<Counted<FlatRecord> & { document: string }>[]>;
  /** Each entity comes with the keys of the facts that refer to it. */
  factsOf(
    documents: readonly string[],
    query: FactColumns & { held: boolean; labels?: readonly string[] },
  ): Answer<Of<{ facts: FlatFact[]; entities: [Entity, string[]][] }>[]>;
  mentionedIn(documents: readonly string[]): Answer<Of<Q.Mentioned>[]>;
  findFacts(
    filter: Q.FactFilter,
    order: Q.FactOrder,
    window: Window,
    wanted: FactColumns,
  ): Answer<Keyed<{ source: FoundDocument; fact: FlatFact; entity: Entity | null }>[]>;
  countFacts(filter: Q.FactFilter): Answer<number>;

  entities(ids: readonly string[]): Answer<Of<{ entity: Entity; dismissed: Flag }>[]>;
  findEntities(filter: Q.EntityFilter, window: Window): Answer<Keyed<Entity>[]>;
  countEntities(filter: Q.EntityFilter): Answer<number>;
  documentsOf(entities: readonly string[], window: Window): Answer<Of<Counted<FoundDocument>>[]>;
  describing(entities: readonly string[]): Answer<Of<{ document: FoundDocument }>[]>;
  /** `end` is the end of the relation at which the entities stand. Unless `supports` are wanted, any list will do. */
  relationsOf(
    entities: readonly string[],
    type: RelationType,
    end: 'hub' | 'leaf',
    window: Window,
    supports: boolean,
  ): Answer<Of<Counted<FoundRelation>>[]>;

  findPartSheets(
    plan: SheetPlan,
    order: Q.PartSheetOrder | Q.FigureOrder | undefined,
    window: Window,
    keys?: readonly string[],
  ): Answer<Keyed<FoundSheet>[]>;
  countPartSheets(plan: SheetPlan): Answer<number>;
  /** How many entries each index has for its source. Counting stops at `atMost`. */
  countSources(sources: readonly SheetSource[], atMost: number): Answer<number[]>;
  /** The `rows` of each KeyRows that has one of the keys. */
  keyRowsOf(documents: readonly string[], keys: readonly string[]): Answer<Of<{ rows: string[] }>[]>;
  countPatents(
    filter: Q.PatentFilter,
    by: { applicant: boolean; year: boolean },
    remainder: Remainder,
  ): Answer<Numbered<Q.PatentCount>[]>;
  countPatentGroups(filter: Q.PatentFilter, by: { applicant: boolean; year: boolean }): Answer<number>;
  /** Each link as `familyLinksIn` reads it. */
  familyLinks(entities: readonly string[], end: 'patent' | 'named'): Answer<string[]>;
  sharedFamilyLinks(): Answer<string[]>;
  /** Ranks no more than `considered` of the shortest paths. The two ends differ. */
  shortestPaths(query: Q.PathQuery, considered: number): Answer<FoundRelation[][]>;
  search(query: PassageQuery, remainder: Remainder): Answer<Numbered<FoundHit & { score: number }>[]>;
  countHits(query: PassageQuery): Answer<number>;
  /** `within` holds the marks of the documents. */
  matchingPages(query: ParsedQuery, within: Match): Answer<Of<Q.PageMatch>[]>;
  /** The shortest spellings that have all that is wanted, as JSON, each text once for its entity. */
  names(
    wanted: readonly Match[],
    type: Entity['type'] | undefined,
    limit: number,
  ): Answer<{ entity: Entity; source: string }[]>;
  /** In the order of `wanted`. */
  documentFrequencies(wanted: readonly Match[], atMost: number): Answer<number[]>;
  /** In order. Scores no more than `passages` for each probe. `scores` has the place of each probe that was found, and its score. */
  rankDocuments(
    probes: readonly Probe[],
    filter: Q.DocumentFilter | undefined,
    passages: number,
    limit: number,
  ): Answer<{ document: string; score: number; scores: [number, number][] }[]>;
  havingVectors(documents: readonly string[]): Answer<string[]>;
  /** Its `also` may be empty. */
  similarDocuments(query: Q.SimilarityQuery): Answer<Q.Similarity[]>;
  findSuggestions(entities: readonly string[] | undefined, window: Window): Answer<Counted<Q.OpenSuggestion>>;

  /** The next ids in order. */
  idsAfter(kind: 'document' | 'entity', after: string, limit: number): Answer<string[]>;
  /** Those of the next `limit` first spellings that have any, in order. */
  suggestionsAfter(first: string, limit: number): Answer<Suggestion[]>;
  /** All rows of the next `limit` decisions. */
  decisionsAfter(id: string, limit: number): Answer<DecisionRow[]>;
  redirectsAfter(id: string, limit: number): Answer<Redirect[]>;
}

export interface Counted<T> {
  total: number;
  rows: Keyed<T>[];
}

/** Statements take effect in the order called. One that returns nothing may fail as late as the commit. */
export interface Writes extends Lookups {
  /** As they stood when the lock was taken. */
  tallies: Answer<string>;
  saveTallies(tallies: string): void;

  insertDocuments(documents: readonly DocumentRow[]): void;
  /** A fact that keeps its key keeps its ties to entities. */
  reviseContent(change: ContentChange): void;
  setLinkingVersion(documents: readonly string[], version: number): void;
  replaceLayout(id: string, layout: LayoutRow): void;
  /** Passes over a document that is not stored. */
  putVectors(vectors: readonly DocumentVector[]): void;
  /** Takes a document that has been detached. */
  deleteDocument(id: string): void;
  attach(attachments: readonly Attachment[]): void;
  /** Lists the parts that these documents now describe under their categories, in place of what was listed. */
  listSheets(documents: readonly string[]): void;
  /** Undoes `attach`. */
  detach(attachments: readonly Attachment[]): void;
  documentsMentioning(spellings: readonly { spelling: string; from: HandledEntity }[]): Answer<string[]>;
  /** Creates each relation, or adds to the one that exists. */
  addRelations(relations: readonly RelationRow[]): void;
  /** Deletes each relation and returns its supports as JSON, in the same order. */
  takeRelations(relations: readonly RelationEnds[]): Answer<string[]>;

  /** Deletes every succession, also one whose end has gone. */
  deleteSuccessions(): void;

  createEntities(entities: readonly EntityRow[]): void;
  /** Two entities may swap ids. */
  renameEntities(entities: Regrouping['renamed']): void;
  deleteEntities(entities: readonly HandledEntity[]): void;
  createSpellings(spellings: readonly NewSpelling[]): void;
  /** The entity that a spelling comes from may be gone. */
  moveSpellings(moved: Regrouping['moved']): void;
  /** Gives stored spellings other blocking keys. */
  refileSpellings(spellings: readonly NewSpelling[]): void;
  reindexSpellings(changes: Regrouping['reindexed']): void;
  countMentions(changes: readonly [spelling: string, change: number][]): void;
  /** With their blocking keys and suggestions. */
  deleteSpellings(ids: readonly string[]): void;

  putSuggestions(suggestions: readonly Suggestion[]): void;
  deleteSuggestions(spellings: readonly string[]): void;
  putDecisions(rows: readonly DecisionRow[]): void;
  deleteDecision(id: string): void;
  /** Also passes on the redirects that led to each id. */
  putRedirects(redirects: readonly Redirect[]): void;
  deleteRedirects(by: 'id' | 'entity', ids: readonly string[]): void;
}

export interface Engine {
  /** A statement that can run long is stopped at the deadline, with QUERY_TOO_SLOW. */
  reads(deadline?: number): Reads;
  snapshot(): Promise<{ reads: Reads; release(): Promise<void> }>;
  /** Runs `work` under the write lock, and commits unless it throws. */
  transact<T>(work: (writes: Writes) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
