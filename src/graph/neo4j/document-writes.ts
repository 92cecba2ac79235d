import { RELATION_TYPES } from '../../domain/document-graph.js';
import type { Attachment, RelationEnds } from '../attachment.js';
import type { Writes } from '../engine.js';
import type { ContentRow, DocumentRow, FactRow } from '../rows.js';
import { storable } from '../sort-key.js';
import { FACT, FACT_KEY, joined, MENTION, placeOf, relationPattern, resultsOf, type Run } from './fragments.js';

/** Queues a statement whose one parameter is `$rows`. */
export type Send = (cypher: string, rows: unknown) => void;

/** Rows are lists where there are many of them, since the driver would spend most of its time on a map's keys. */
const EDGE = '{score: f[0], confidence: f[1], rank: toInteger(f[2]), status: f[3]}';
const VALUE = `value: f[4], text: f[5], page: toInteger(f[6]), box: f[7], json: f[8], date: f[9],
  min: f[10], max: f[11], magnitude: f[12], unit: f[13]`;
const CREATE_CONTENT = `
  CREATE (d)-[:HAS_RECORD]->(:Record {links: row.links})
  FOREACH (field IN row.fields |
    CREATE (d)-[:HAS_FIELD]->(l:Label {name: field.name})
    FOREACH (f IN field.held |
      CREATE (l)-[:IS ${EDGE}]->(:Value:Held {${VALUE}, score: f[0], confidence: f[1], lookup: f[14], terms: f[15]}))
    FOREACH (f IN field.others | CREATE (l)-[:IS ${EDGE}]->(:Value {${VALUE}})))`;

const INSERT = `
  UNWIND $rows AS row
  CREATE (d:Document {id: row.id, name: row.name, mediaType: row.mediaType, class: row.class, reviewed: row.reviewed,
                      pageCount: size(row.pages), sortKey: row.sortKey})
  FOREACH (page IN row.pages |
    CREATE (d)-[:HAS_PAGE]->(:Page {name: 'Page ' + toString(toInteger(page.number)), number: toInteger(page.number),
                                    text: page.text, terms: page.terms, packed: page.packed}))
  ${CREATE_CONTENT}`;

const deletion = (others: string): string => `
  MATCH (d:Document {id: $rows})
  FOREACH (n IN [(d)-[:HAS_FIELD]->()-[:IS]->(v) | v] + [(d)-[:HAS_FIELD|HAS_RECORD]->(n) | n] + ${others} | DETACH DELETE n)`;

function valueRow({ fact, json, magnitude, lookup, terms }: FactRow): unknown[] {
  const { score, confidence, rank, status, value, text, page, box, date, quantity } = fact;
  return [
    ...[score, confidence, rank, status, storable(value), storable(text), page, [box.x, box.y, box.width, box.height]],
    ...[json, date, quantity?.min, quantity?.max, magnitude, quantity?.unit, lookup, terms],
  ].map((field) => field ?? null);
}

/** The driver sends only an Int8Array as bytes; a Buffer would become a list of floats. */
const pageRow = ({ packed, ...page }: DocumentRow['pages'][number]) => ({
  ...page,
  packed: new Int8Array(packed.buffer, packed.byteOffset, packed.length),
});

function insertRow({ facts, reviewed, ...document }: ContentRow) {
  const fields = new Map<string, { name: string; held: unknown[]; others: unknown[] }>();
  for (const row of facts) {
    const name = row.fact.label;
    if (!fields.has(name)) fields.set(name, { name, held: [], others: [] });
    fields.get(name)![row.lookup === null ? 'others' : 'held'].push(valueRow(row));
  }
  return {
    ...document,
    reviewed: reviewed || null,

    fields: [...fields.values()],
  };
}

const ATTACH = `
  UNWIND $rows AS row
  MATCH (d:Document {id: row.document})
  CALL (d, row) {
    UNWIND row.mentions AS m
    MATCH (e:Entity {id: m[0]})
    FOREACH (_ IN CASE WHEN m[4] THEN [1] END |
      CREATE (d)-[:DESCRIBES {place: m[1] + d.sortKey, spellings: m[2], facts: m[3], filed: m[5], ratings: m[6]}]->(e))
    FOREACH (_ IN CASE WHEN NOT m[4] THEN [1] END |
      CREATE (d)-[:MENTIONS {place: m[1] + d.sortKey, spellings: m[2], facts: m[3]}]->(e))
    RETURN collect(e) AS entities
  }
  MATCH ${FACT}
  WITH v, entities, row.refers[${FACT_KEY}] AS refers, row.applies[${FACT_KEY}] AS applies
  FOREACH (e IN [at IN refers | entities[toInteger(at)]] | CREATE (v)-[:REFERS_TO]->(e))
  FOREACH (e IN [at IN applies | entities[toInteger(at)]] | CREATE (v)-[:APPLIES_TO]->(e))`;

/** `refers` and `applies` give, for a fact's key, the places of its entities among the mentions. */
function attachRow({ document, mentions }: Attachment) {
  const [refers, applies]: Record<string, number[]>[] = [{}, {}];
  mentions.forEach(({ facts, ratings }, at) => {
    for (const key of facts) (refers![key] ??= []).push(at);
    for (const key of ratings) (applies![key] ??= []).push(at);
  });
  const rows = mentions.map(({ entity, spellings, facts, describes, filed, ratings }) => [
    ...[entity.id, placeOf(entity.handle, ''), spellings, facts, describes, filed, ratings],
  ]);
  return { document, mentions: rows, refers, applies };
}

/** A relationship's type cannot be a parameter, so the statement has a part for each. */
const ADD_RELATIONS = RELATION_TYPES.map(
  (type) => `
  CALL () {
    UNWIND $rows.${type} AS row
    MATCH (hub:Entity {id: row[0]}) MATCH (leaf:Entity {id: row[1]})
    MERGE ${relationPattern(type)}
    ON CREATE SET r.confidence = row[2], r.hubKey = row[3], r.place = row[4], r.supports = row[5]
    ON MATCH SET r.confidence = CASE WHEN row[2] > r.confidence THEN row[2] ELSE r.confidence END,
      r.hubKey = CASE WHEN row[3] < r.hubKey THEN row[3] ELSE r.hubKey END,
      r.place = CASE WHEN row[4] < r.place THEN row[4] ELSE r.place END,
      r.supports = r.supports + row[5]
  }`,
).join('');

const endsOf = ({ hub, leaf }: RelationEnds): string[] => [hub.id, leaf.id];

export const documentWrites = (run: Run, send: Send) =>
  ({
    insertDocuments: (documents) =>
      send(
        INSERT,
        documents.map((document) => ({ ...insertRow(document), pages: document.pages.map(pageRow) })),
      ),

    replaceContent(document) {
      send(deletion('[]'), document.id);
      send(
        `WITH $rows AS row MATCH (d:Document {id: row.id}) SET d.class = row.class, d.reviewed = row.reviewed ${CREATE_CONTENT}`,
        insertRow(document),
      );
    },

    deleteDocument: (id) => send(deletion('[(d)-[:HAS_PAGE]->(p) | p] + d'), id),

    attach: (attachments) => send(ATTACH, attachments.map(attachRow)),

    detach: (documents) =>
      send(
        `MATCH (d:Document) WHERE d.id IN $rows
         FOREACH (r IN [(d)-[m:${MENTION}]->() | m] + [(d)-[:HAS_FIELD]->()-[:IS]->()-[t:REFERS_TO|APPLIES_TO]->() | t] | DELETE r)`,
        documents,
      ),

    documentsMentioning: (moved) =>
      resultsOf(
        run(
          `MATCH (e:Entity)<-[m:${MENTION}]-(d) WHERE e.id IN $entities AND any(s IN m.spellings WHERE s IN $spellings)
           RETURN DISTINCT d.id AS result`,
          { entities: moved.map(({ from }) => from.id), spellings: moved.map(({ spelling }) => spelling) },
        ),
      ),

    addRelations(relations) {
      const rows: Record<string, unknown[]> = {};
      for (const row of relations) {
        const place = placeOf(row.hub.handle, row.leafKey);
        (rows[row.type] ??= []).push([...endsOf(row), row.confidence, row.hubKey, place, row.supports]);
      }
      send(ADD_RELATIONS, rows);
    },

    async takeRelations(relations) {
      const taken = await resultsOf<string[]>(
        run(
          `UNWIND range(0, size($rows) - 1) AS at
           MATCH (hub:Entity {id: $rows[at][0]}) MATCH (leaf:Entity {id: $rows[at][1]})
           CALL (at, hub, leaf) {
             MATCH (hub)-[r]-(leaf) WHERE type(r) = $rows[at][2] AND r.place STARTS WITH toString(hub.handle) + ':' RETURN r
           }
           WITH at, r, r.supports AS result DELETE r RETURN result ORDER BY at`,
          { rows: relations.map((relation) => [...endsOf(relation), relation.type]) },
        ),
      );
      return taken.map(joined);
    },
  }) satisfies Partial<Writes>;
