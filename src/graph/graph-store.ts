import type { DocumentGraph, RelationType, StoredPage } from '../domain/document-graph.js';
import type { Cluster, Decision, Entity, Suggestion } from '../domain/entity.js';
import type { EntityType } from '../domain/fact.js';
import type { FamilyLink } from '../domain/family.js';
import type { LinkLookup, LinkTransaction, Redirect } from '../domain/link-transaction.js';
import type { Table } from '../domain/table.js';
import type { ParameterRow } from '../search/parameters/row.js';
import type * as Q from './queries.js';

/**
 * The graph's queries, which each store runs in its own engine. A method that takes a list of ids answers them all in
 * one query, with one result per id in the same order, as a DataLoader needs.
 */
export interface GraphReader extends LinkLookup {
  documents(ids: readonly string[]): Promise<(Q.StoredDocument | null)[]>;
  /** By name, unless an order is given. */
  findDocuments(
    filter: Q.DocumentFilter,
    slice: Q.Slice,
    order?: Q.DocumentOrder,
  ): Promise<Q.Listing<Q.StoredDocument>>;
  /** Constant time with no filter, a class alone or an entity alone. */
  countDocuments(filter: Q.DocumentFilter): Promise<number>;
  pagesOf(documents: readonly string[], numbers?: Q.Range<number>): Promise<StoredPage[][]>;
  /** Sorted by label and rank. `held` returns only accepted and confirmed facts, and is faster. */
  factsOf(documents: readonly string[], which?: 'all' | 'held', selection?: Q.FactSelection): Promise<Q.StoredFact[][]>;
  /** By rank. Where `fields` are given, any other is undefined, except `id`, `document`, `kind`, `rank` and `status`. */
  recordsOf(
    documents: readonly string[],
    filter: Q.RecordFilter,
    slice: Q.Slice,
    fields?: readonly Q.RecordField[],
  ): Promise<Q.CountedListing<Q.StoredRecord>[]>;
  /**
   * `recordsOf` for the one document that describes each entity, which saves the round trip for that document's id. The
   * result is undefined unless there is exactly one, and always in a store that has no round trips.
   */
  recordsOfSoleDocument(
    ...read: Parameters<GraphReader['recordsOf']>
  ): Promise<((Q.CountedListing<Q.StoredRecord> & { document: string }) | undefined)[]>;
  /** In reading order. */
  tablesOf(documents: readonly string[], slice: Q.Slice): Promise<Q.CountedListing<Table>[]>;
  /** The entities that each document describes or mentions, by id. */
  mentionedIn(documents: readonly string[]): Promise<Q.Mentioned[][]>;

  findFacts(
    filter: Q.FactFilter,
    order: Q.FactOrder,
    slice: Q.Slice,
    fields?: readonly Q.FactField[],
  ): Promise<Q.Listing<Q.ListedFact>>;
  /** Constant time with statuses and a label alone. */
  countFacts(filter: Q.FactFilter): Promise<number>;

  /** Takes a current id, a former id or a spelling's id, and returns the current entity. */
  entities(ids: readonly string[]): Promise<(Entity | null)[]>;
  /** By name. */
  findEntities(filter: Q.EntityFilter, slice: Q.Slice): Promise<Q.Listing<Entity>>;
  /** Constant time with no filter or a type alone. */
  countEntities(filter: Q.EntityFilter): Promise<number>;
  /** The documents that describe or mention each entity, by name. Its cost does not grow with the total. */
  documentsOf(entities: readonly string[], slice: Q.Slice): Promise<Q.CountedListing<Q.StoredDocument>[]>;
  /** The documents that describe each entity, by name: a patent's own publication, or a part's datasheets. */
  describing(entities: readonly string[]): Promise<Q.StoredDocument[][]>;
  /**
   * One relation per entity at the far end, sorted by its spelling. The cost does not grow with the total. If only the
   * `ends` are wanted, the evidence is empty and the confidence is 0.
   */
  relationsOf(
    entities: readonly string[],
    type: RelationType,
    direction: Q.Direction,
    slice: Q.Slice,
    wanted?: Q.RelationDetail,
  ): Promise<Q.CountedListing<Q.Relation>[]>;

  /** By `order` where given, then by the part's name and the document's id. */
  findPartSheets(
    filter: Q.PartSheetFilter,
    order: Q.PartSheetOrder | Q.FigureOrder | undefined,
    slice: Q.Slice,
    keys?: readonly string[],
  ): Promise<Q.Listing<Q.PartSheet>>;
  /** The parameters that have any of these keys and are not rejected, by rank. Only the fields that a search tests. */
  keyRowsOf(documents: readonly string[], keys: readonly string[]): Promise<ParameterRow[][]>;
  countPartSheets(filter: Q.PartSheetFilter): Promise<number>;
  /** All part sheets of each part, by document id. */
  sheetsOf(parts: readonly string[]): Promise<Q.PartSheet[][]>;

  /** Publications of one application count once. The largest group first; grouping by nothing gives the total. */
  countPatents(filter: Q.PatentFilter, by: Q.PatentGrouping, slice: Q.Slice): Promise<Q.Listing<Q.PatentCount>>;
  countPatentGroups(filter: Q.PatentFilter, by: Q.PatentGrouping): Promise<number>;

  /** The links that start at these entities (`patent`) or end at them (`named`), in any order. */
  familyLinks(entities: readonly string[], end: 'patent' | 'named'): Promise<FamilyLink[]>;
  /** All links that can join two patents: those to an ingested patent, and those to anything that is named twice. */
  sharedFamilyLinks(): Promise<FamilyLink[]>;

  /** The shortest paths, each as its relations in order. Sorted by their least confident step, highest first. */
  shortestPaths(query: Q.PathQuery): Promise<Q.Relation[][]>;

  /**
   * Best first. Only the scores and the order may differ between stores. If plain words match nothing of any kind, the
   * hits are the names that differ from them by a typo.
   */
  search(query: Q.SearchQuery, slice: Q.Slice): Promise<Q.Listing<Q.SearchHit>>;
  countHits(query: Q.SearchQuery): Promise<number>;
  /** The pages of each document that fit a search, the best first. Scores compare only within a document. */
  matchingPages(text: string, documents: readonly string[]): Promise<Q.PageMatch[][]>;
  /** The spellings that contain each word of a text, allowing one typo per word. The closest come first. */
  namesLike(text: string, type?: EntityType): Promise<Q.SimilarName[]>;
  /** For each term, how many documents have it on a page. Counting stops at `atMost`. */
  documentFrequencies(terms: readonly string[], atMost: number): Promise<number[]>;
  /** The documents that have the most of some weighted terms, the best first. */
  rankDocuments(query: Q.RankingQuery): Promise<Q.RankedDocument[]>;

  /** Those of these documents that have a vector, in any order. */
  havingVectors(documents: readonly string[]): Promise<string[]>;
  /** The other documents whose vectors are nearest, in any order; none if it has none. Neo4j's index may miss a few. */
  similarDocuments(query: Q.SimilarityQuery): Promise<Q.Similarity[]>;

  /** Best first, one for each pair of separate entities that nobody has decided to keep apart. */
  findSuggestions(
    filter: { entities?: readonly string[] },
    slice: Q.Slice,
  ): Promise<Q.CountedListing<Q.OpenSuggestion>>;
}

/** The whole graph in batches of bounded size and in a fixed order, for export and copying. */
export interface GraphStreams {
  allDocuments(): AsyncIterable<DocumentGraph[]>;
  allClusters(): AsyncIterable<Cluster[]>;
  allSuggestions(): AsyncIterable<Suggestion[]>;
  allDecisions(): AsyncIterable<Decision[]>;
  allRedirects(): AsyncIterable<Redirect[]>;
}

export type GraphView = GraphReader & GraphStreams;

export interface Snapshot extends GraphView {
  /** Fails if the snapshot could not be kept to the end, so that the graph may have changed. */
  release(): Promise<void>;
}

/** During an outage a call fails with STORE_UNAVAILABLE. It is not retried here, but the caller may repeat it. */
export interface GraphStore extends GraphView {
  /** A reader that fails with QUERY_TOO_SLOW after a `Date.now()` time. Long reads are interrupted then. */
  until(deadline: number): GraphReader;
  /** A view of the graph as it is now, until `release`. On Neo4j, writers wait meanwhile. */
  snapshot(): Promise<Snapshot>;
  /**
   * Runs `work` as one transaction, under a lock that all writers in all processes share. Inside it, read through the
   * transaction and not the store. If it fails in an outage, it may still have been committed, but never in part.
   */
  write<T>(work: (transaction: LinkTransaction) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
