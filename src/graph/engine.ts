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
import type { PassageQuery, TermProbe } from './passage-query.js';
import type * as Q from './queries.js';
import type { Regrouping } from './regrouping.js';
import type { DocumentRow, EntityRow, EntityWithHandle, LayoutRow, NewSpelling } from './rows.js';
import type { SheetPlan, SheetSource } from './sheet-plan.js';

/*
 * What a database must provide so that `assembleStore` can make a GraphStore of it. An engine only runs statements: the
 * rules of the graph are in the shared code. Lists that are passed in are never empty. Rows may come in any order
 * unless they are Keyed.
 */

/** SQLite answers synchronously, and Neo4j asynchronously. */
export type MaybePromise<T> = T | Promise<T>;

/** A stored boolean: 0 or 1 in SQLite, null or true in Neo4j. */
export type Flag = number | boolean | null;

/** `json` is the whole Spelling and `documents` counts its mentions. The other fields describe its entity. */
export interface SpellingRow {
  json: string;
  documents: number;
  entity: string;
  name: string;
  handle: number;
  dismissed: Flag;
}

export interface OwnedSpelling extends StoredSpelling {
  owner: EntityWithHandle;
}

/** A document as an engine returns it, for `storedDocument` to decode. An empty `class` also means none. */
export interface FoundDocument extends Omit<Q.StoredDocument, 'origin'> {
  /** The file's hash, the index, the count and the first page, separated by spaces; or empty. */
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
  /** As `keyRowsOf` returns them. */
  rows?: string[];
  /** Sent along with `rows` by an engine for which a second query would cost a round trip. */
  source?: FoundDocument;
}

/** `source` is what was searched: a packed page, a fact's or a claim's texts, or a spelling as JSON. */
export type FoundHit =
  | { kind: 'page'; document: string; source: Packed }
  | { kind: 'value'; document: string; source: Pick<FlatFact, 'key' | 'value' | 'text' | 'page'> }
  | { kind: 'claim'; document: string; source: Pick<FlatRecord, 'key' | 'text' | 'page'> }
  | { kind: 'name'; entity: Entity; source: string };

export type Packed = ArrayBuffer | NodeJS.ArrayBufferView;

/** A row of a query for several ids. `of` is the id that it belongs to. */
export type ForId<T> = T & { of: string };

export type SpellingsBy = 'id' | 'block' | 'entity';

export interface Lookups {
  spellings(by: SpellingsBy, keys: readonly string[]): MaybePromise<SpellingRow[]>;
  /** All rows of each decision that is found. */
  decisions(by: 'id' | 'spelling' | 'kind', keys: readonly string[]): MaybePromise<DecisionRow[]>;
  successions(): MaybePromise<FoundRelation[]>;
  documents(ids: readonly string[]): MaybePromise<FoundDocument[]>;
  states(ids: readonly string[]): MaybePromise<StateRow[]>;
  outdatedDocuments(by: Outdated, limit: number): MaybePromise<string[]>;
}

export interface Reads extends Lookups {
  totals(): MaybePromise<string>;
  findDocuments(filter: Q.DocumentFilter, window: Window): MaybePromise<Keyed<FoundDocument>[]>;
  /** Only documents that have the order's label. `sorted` is the lookup key or the magnitude. Ties are broken by id. */
  documentsByValue(
    filter: Q.DocumentFilter,
    order: Q.DocumentOrder,
    after: { sorted: string | number; id: string } | undefined,
    limit: number,
  ): MaybePromise<{ sorted: string | number; item: FoundDocument }[]>;
  countDocuments(filter: Q.DocumentFilter): MaybePromise<number>;
  pagesOf(documents: readonly string[], from: number, to: number): MaybePromise<ForId<{ packed: Packed }>[]>;
  /** By their rank in the document. */
  tablesOf(documents: readonly string[], window: Window): MaybePromise<ForId<CountedRows<Packed>>[]>;
  recordsOf(
    documents: readonly string[],
    filter: Q.RecordFilter,
    window: Window,
    columns: readonly RecordColumn[],
  ): MaybePromise<ForId<CountedRows<FlatRecord>>[]>;
  /** `recordsOf` by entity, where exactly one document describes it. Only worth having if round trips are costly. */
  recordsOfSoleDocument?(
    ...read: Parameters<Reads['recordsOf']>
  ): MaybePromise<ForId<CountedRows<FlatRecord> & { document: string }>[]>;
  /** Each entity comes with the keys of the facts that refer to it. */
  factsOf(
    documents: readonly string[],
    query: FactColumns & { held: boolean; labels?: readonly string[] },
  ): MaybePromise<ForId<{ facts: FlatFact[]; entities: [Entity, string[]][] }>[]>;
  mentionedIn(documents: readonly string[]): MaybePromise<ForId<Q.Mentioned>[]>;
  findFacts(
    filter: Q.FactFilter,
    order: Q.FactOrder,
    window: Window,
    wanted: FactColumns,
  ): MaybePromise<Keyed<{ source: FoundDocument; fact: FlatFact; entity: Entity | null }>[]>;
  countFacts(filter: Q.FactFilter): MaybePromise<number>;

  entities(ids: readonly string[]): MaybePromise<ForId<{ entity: Entity; dismissed: Flag }>[]>;
  findEntities(filter: Q.EntityFilter, window: Window): MaybePromise<Keyed<Entity>[]>;
  countEntities(filter: Q.EntityFilter): MaybePromise<number>;
  documentsOf(entities: readonly string[], window: Window): MaybePromise<ForId<CountedRows<FoundDocument>>[]>;
  describing(entities: readonly string[]): MaybePromise<ForId<{ document: FoundDocument }>[]>;
  /** `end` says which end of the relation the entities are. If `supports` is false, the rows' supports are ignored. */
  relationsOf(
    entities: readonly string[],
    type: RelationType,
    end: 'hub' | 'leaf',
    window: Window,
    supports: boolean,
  ): MaybePromise<ForId<CountedRows<FoundRelation>>[]>;

  findPartSheets(
    plan: SheetPlan,
    order: Q.PartSheetOrder | Q.FigureOrder | undefined,
    window: Window,
    keys?: readonly string[],
  ): MaybePromise<Keyed<FoundSheet>[]>;
  countPartSheets(plan: SheetPlan): MaybePromise<number>;
  /** Counts the index entries of each source, up to `atMost`. */
  countSources(sources: readonly SheetSource[], atMost: number): MaybePromise<number[]>;
  /** The `rows` of each KeyRows that has one of the keys. */
  keyRowsOf(documents: readonly string[], keys: readonly string[]): MaybePromise<ForId<{ rows: string[] }>[]>;
  countPatents(
    filter: Q.PatentFilter,
    by: Q.PatentGrouping,
    remainder: Remainder,
  ): MaybePromise<Numbered<Q.PatentCount>[]>;
  countPatentGroups(filter: Q.PatentFilter, by: Q.PatentGrouping): MaybePromise<number>;
  /** Each link as a text for `parseFamilyLinks`. */
  familyLinks(entities: readonly string[], end: 'patent' | 'named'): MaybePromise<string[]>;
  sharedFamilyLinks(): MaybePromise<string[]>;
  /** Ranks at most `considered` of the shortest paths. `from` and `to` are different. */
  shortestPaths(query: Q.PathQuery, considered: number): MaybePromise<FoundRelation[][]>;
  search(query: PassageQuery, remainder: Remainder): MaybePromise<Numbered<FoundHit & { score: number }>[]>;
  countHits(query: PassageQuery): MaybePromise<number>;
  /** `within` matches the `documentMarker` of each document to search. */
  matchingPages(query: ParsedQuery, within: Match): MaybePromise<ForId<Q.PageMatch>[]>;
  /** The shortest spellings that match all of `wanted`, as JSON. Each text comes once per entity. */
  names(
    wanted: readonly Match[],
    type: Entity['type'] | undefined,
    limit: number,
  ): MaybePromise<{ entity: Entity; source: string }[]>;
  /** In the order of `wanted`. */
  documentFrequencies(wanted: readonly Match[], atMost: number): MaybePromise<number[]>;
  /** Best first, scoring at most `passages` per probe. `scores` pairs each matched probe's index with its score. */
  rankDocuments(
    probes: readonly TermProbe[],
    filter: Q.DocumentFilter | undefined,
    passages: number,
    limit: number,
  ): MaybePromise<{ document: string; score: number; scores: [number, number][] }[]>;
  havingVectors(documents: readonly string[]): MaybePromise<string[]>;
  /** Its `also` may be empty. */
  similarDocuments(query: Q.SimilarityQuery): MaybePromise<Q.Similarity[]>;
  findSuggestions(entities: readonly string[] | undefined, window: Window): MaybePromise<CountedRows<Q.OpenSuggestion>>;

  /** The next ids in order. */
  idsAfter(kind: 'document' | 'entity', after: string, limit: number): MaybePromise<string[]>;
  /** The suggestions of the next `limit` spellings that are the `first` of any, in order. */
  suggestionsAfter(first: string, limit: number): MaybePromise<Suggestion[]>;
  /** All rows of the next `limit` decisions. */
  decisionsAfter(id: string, limit: number): MaybePromise<DecisionRow[]>;
  redirectsAfter(id: string, limit: number): MaybePromise<Redirect[]>;
}

export interface CountedRows<T> {
  total: number;
  rows: Keyed<T>[];
}

/** Statements take effect in the order of the calls. One that returns nothing may report its failure at the commit. */
export interface Writes extends Lookups {
  /** The JSON of Totals, as it was when the lock was taken. */
  totals: MaybePromise<string>;
  saveTotals(totals: string): void;

  insertDocuments(documents: readonly DocumentRow[]): void;
  /** A fact that keeps its key keeps its edges to entities. */
  reviseContent(change: ContentChange): void;
  setLinkingVersion(documents: readonly string[], version: number): void;
  replaceLayout(id: string, layout: LayoutRow): void;
  /** Skips documents that are not stored. */
  putVectors(vectors: readonly DocumentVector[]): void;
  /** The document must have been detached first. */
  deleteDocument(id: string): void;
  attach(attachments: readonly Attachment[]): void;
  /** Rebuilds the index by category for the parts that these documents describe. */
  indexPartSheets(documents: readonly string[]): void;
  /** Undoes `attach`. */
  detach(attachments: readonly Attachment[]): void;
  documentsMentioning(spellings: readonly { spelling: string; from: EntityWithHandle }[]): MaybePromise<string[]>;
  /** Creates each relation, or adds to the one that exists. */
  addRelations(relations: readonly RelationRow[]): void;
  /** Deletes each relation and returns its supports as JSON, in the same order. */
  takeRelations(relations: readonly RelationEnds[]): MaybePromise<string[]>;

  /** Deletes every succession, including those whose entity has been deleted. */
  deleteSuccessions(): void;

  createEntities(entities: readonly EntityRow[]): void;
  /** Two entities may swap ids. */
  renameEntities(entities: Regrouping['renamed']): void;
  deleteEntities(entities: readonly EntityWithHandle[]): void;
  createSpellings(spellings: readonly NewSpelling[]): void;
  /** A spelling's former entity may already be deleted. */
  moveSpellings(moved: Regrouping['moved']): void;
  setBlockingKeys(spellings: readonly NewSpelling[]): void;
  reindexSpellings(changes: Regrouping['reindexed']): void;
  addMentionCounts(changes: readonly [spelling: string, change: number][]): void;
  /** Also deletes their blocking keys and suggestions. */
  deleteSpellings(ids: readonly string[]): void;

  putSuggestions(suggestions: readonly Suggestion[]): void;
  deleteSuggestions(spellings: readonly string[]): void;
  putDecisions(rows: readonly DecisionRow[]): void;
  deleteDecision(id: string): void;
  /** Existing redirects to each `id` are pointed at its new target too. */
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
