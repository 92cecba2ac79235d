// The items of an export, which every format is written from. In the output, an item's key `record` gives its kind, and
// what the rest of the code calls a record is a "row".
import { parentsAmong } from '../../domain/claim.js';
import { type DocumentGraph, factKey, type RelationType } from '../../domain/document-graph.js';
import type { Entity } from '../../domain/entity.js';
import { type Fact, isHeld } from '../../domain/fact.js';
import { type DocumentRecord as Row, recordKey } from '../../domain/record.js';
import type { GraphView } from '../../graph/graph-store.js';
import { factId } from '../../graph/rows.js';

export interface EntityItem extends Entity {
  record: 'entity';
  spellings: string[];
}

export interface DocumentItem extends Pick<DocumentGraph, 'id' | 'name' | 'mediaType' | 'class'> {
  record: 'document';
  pageCount: number;
  /** Entity ids. */
  describes: string[];
  mentions: string[];
}

export interface FactItem extends Fact {
  record: 'fact';
  id: string;
  document: string;
  documentName: string;
  entity?: Entity;
  /** For a rating, the ids of its parts. */
  appliesTo: string[];
}

/** One of a document's records, such as a parameter or a claim. */
export interface RowItem extends Row {
  record: 'row';
  id: string;
  document: string;
  documentName: string;
  /** For a claim, the ids of those that it refers to. */
  parents?: string[];
}

/** One document's statement of a relation; or a succession, which has a date in place of a document. */
export interface RelationItem {
  record: 'relation';
  id: string;
  type: RelationType;
  from: Entity;
  to: Entity;
  confidence: number;
  document?: string;
  /** Fact ids. */
  facts: string[];
  date?: string;
  source?: string;
}

export type GraphItem = EntityItem | DocumentItem | FactItem | RowItem | RelationItem;
export type ItemKind = GraphItem['record'];

export interface ItemSelection {
  kinds: readonly ItemKind[];
  /** Whether to include the facts and rows that were not accepted. */
  candidates: boolean;
}

function* itemsOfDocument(
  graph: DocumentGraph,
  entityOf: Map<string, Entity>,
  candidates: boolean,
): Generator<GraphItem> {
  const { id, name, mediaType } = graph;
  const [refersTo, appliesTo] = [new Map<string, Entity>(), new Map<string, Set<string>>()];
  const [described, mentioned] = [new Set<string>(), new Set<string>()];
  for (const { spelling, facts, describes, ratings = [] } of graph.mentions) {
    const entity = entityOf.get(spelling)!;
    if (entity.dismissed) continue;
    if (describes) described.add(entity.id);
    else if (facts.length > 0) mentioned.add(entity.id);
    for (const key of facts) refersTo.set(key, entity);
    for (const key of ratings) appliesTo.set(key, (appliesTo.get(key) ?? new Set<string>()).add(entity.id));
  }
  const mentions = [...mentioned].filter((entity) => !described.has(entity));
  yield {
    record: 'document',
    id,
    name,
    mediaType,
    class: graph.class,
    pageCount: graph.pages.length,
    describes: [...described],
    mentions,
  };

  for (const fact of graph.facts) {
    if (!candidates && !isHeld(fact)) continue;
    const key = factKey(fact);
    yield {
      record: 'fact',
      id: factId(id, key),
      document: id,
      documentName: name,
      ...fact,
      entityType: refersTo.get(key)?.type,
      entity: refersTo.get(key),
      appliesTo: [...(appliesTo.get(key) ?? [])],
    };
  }
  const rowId = (row: Row): string => factId(id, recordKey(row));
  const parentsOf = parentsAmong(graph.records ?? []);
  for (const row of graph.records ?? []) {
    const parents = parentsOf.get(row)?.map(rowId);
    if (candidates || isHeld(row))
      yield { record: 'row', id: rowId(row), document: id, documentName: name, ...row, ...(parents && { parents }) };
  }
  for (const [i, { type, confidence, ...statement }] of graph.statements.entries()) {
    const [from, to] = [entityOf.get(statement.from)!, entityOf.get(statement.to)!];
    const facts = statement.facts.map((key) => factId(id, key));
    if (from.id !== to.id && !from.dismissed && !to.dismissed)
      yield { record: 'relation', id: `${id}:${type}:${i + 1}`, type, from, to, confidence, document: id, facts };
  }
}

/** The graph in batches of bounded size: first the entities, then each document with its facts and relations. */
export async function* itemsOf(store: GraphView, { kinds, candidates }: ItemSelection): AsyncGenerator<GraphItem[]> {
  for await (const clusters of kinds.includes('entity') ? store.allClusters() : []) {
    yield clusters
      .filter(({ entity }) => !entity.dismissed)
      .map(({ entity, spellings }) => ({
        record: 'entity',
        ...entity,
        spellings: [...new Set(spellings.map(({ text }) => text))].sort(),
      }));
  }
  for await (const documents of kinds.some((kind) => kind !== 'entity') ? store.allDocuments() : []) {
    const spellings = [...new Set(documents.flatMap(({ mentions }) => mentions.map(({ spelling }) => spelling)))];
    const entities = await store.entities(spellings);
    const entityOf = new Map(
      spellings.flatMap((spelling, i) => (entities[i] ? [[spelling, entities[i]] as const] : [])),
    );
    // Without a snapshot, a document may have been deleted since its batch was read. It is left out.
    const complete = documents.filter(({ mentions }) => mentions.every(({ spelling }) => entityOf.has(spelling)));
    yield complete
      .flatMap((graph) => [...itemsOfDocument(graph, entityOf, candidates)])
      .filter(({ record }) => kinds.includes(record));
  }
  const successions = kinds.includes('relation') ? await store.successionLinks() : [];
  if (successions.length === 0) return;
  yield successions.map(({ source, ...link }) => ({
    record: 'relation',
    id: `${link.from.id}:${link.type}:${link.to.id}`,
    ...link,
    ...{ confidence: 1, facts: [], source: source || undefined },
  }));
}
