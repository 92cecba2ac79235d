import { BUILT_IN_RELATIONS, isBuiltIn, type RelationType } from '../../domain/document-graph.js';
import { isFamilyRelation } from '../../domain/family.js';
import { isSuccession } from '../../domain/ownership.js';
import type { Attachment } from '../attachment.js';
import type { Writes } from '../engine.js';
import type { HeadRow, LayoutRow } from '../rows.js';
import { CREATE_FACTS, fieldsOf, reviseFacts } from './fact-writes.js';
import type { Run, Send } from './fragments.js';
import { jsonArray, MENTION, OWN_FACT, placeOf, relationPattern, resultsOf, typeName } from './fragments.js';
import { SET_PATENT_PROPERTIES } from './patent-nodes.js';
import { insertRecords, reviseRecords } from './record-writes.js';
import { insertKeyRows, INDEX_PART_SHEETS, replaceKeyRows } from './sheet-index.js';

const HEAD = `class: row.class, reviewed: row.reviewed, layoutVersion: toInteger(row.versions[0]),
  extractionVersion: toInteger(row.versions[1]), linkingVersion: toInteger(row.versions[2])`;

const headOf = ({ id, class: documentClass, reviewed, versions }: HeadRow) => ({
  id,
  class: documentClass,
  reviewed: reviewed || null,
  versions: [versions.layout, versions.extraction, versions.linking],
});

const CREATE_LAYOUT = `
  FOREACH (page IN row.pages |
    CREATE (d)-[:HAS_PAGE]->(:Page {name: 'Page ' + toString(toInteger(page.number)), number: toInteger(page.number),
                                    text: page.text, terms: page.terms, packed: page.packed}))
  FOREACH (table IN row.tables |
    CREATE (d)-[:HAS_TABLE]->(:Table {name: 'Table ' + toString(toInteger(table.rank)), rank: toInteger(table.rank),
                                      page: toInteger(table.page), title: table.title, packed: table.packed}))`;

/** The driver sends only an Int8Array as bytes; a Buffer would become a list of floats. */
const withBytes = ({ packed, ...row }: { packed: Uint8Array }) => ({
  ...row,
  packed: new Int8Array(packed.buffer, packed.byteOffset, packed.length),
});
const layoutOf = ({ pages, tables }: LayoutRow) => ({ pages: pages.map(withBytes), tables: tables.map(withBytes) });

const INSERT = `
  UNWIND $rows AS row
  CREATE (d:Document {id: row.id, name: row.name, mediaType: row.mediaType, pageCount: size(row.pages), sortKey: row.sortKey,
                      ${HEAD}, file: row.origin.file, indexInFile: toInteger(row.origin.index),
                      documentsInFile: toInteger(row.origin.count), firstPage: toInteger(row.origin.firstPage)})
  CREATE (d)-[:HAS_RECORD]->(:Record {links: row.links})
  ${CREATE_LAYOUT}
  ${CREATE_FACTS}`;

const REVISE = `
  WITH $rows AS row MATCH (d:Document {id: row.id})-[:HAS_RECORD]->(record) SET d += {${HEAD}}
  FOREACH (_ IN CASE WHEN row.links IS NOT NULL THEN [1] END | SET record.links = row.links)`;

const REPLACE_LAYOUT = `
  WITH $rows AS row MATCH (d:Document {id: row.id}) SET d.pageCount = size(row.pages)
  FOREACH (n IN [(d)-[:HAS_PAGE|HAS_TABLE]->(n) | n] | DETACH DELETE n)
  ${CREATE_LAYOUT}`;

const DELETE = `
  MATCH (d:Document {id: $rows})
  FOREACH (n IN [(d)-[:HAS_FIELD]->()-[:IS]->(v) | v] + [(d)-[:HAS_FIELD|HAS_RECORD|HAS_PAGE|HAS_TABLE|HAS_KEY]->(n) | n] + d |
    DETACH DELETE n)`;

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
  MATCH ${OWN_FACT}
  WITH v, entities, row.refers[v.key] AS refers, row.applies[v.key] AS applies
  FOREACH (e IN [at IN refers | entities[toInteger(at)]] | CREATE (v)-[:REFERS_TO]->(e))
  FOREACH (e IN [at IN applies | entities[toInteger(at)]] | CREATE (v)-[:APPLIES_TO]->(e))`;

const DETACH = `
  UNWIND $rows AS row
  MATCH (d:Document {id: row.document})
  FOREACH (r IN [(d)-[m:${MENTION}]->(e) WHERE row.entities[toString(e.handle)] | m] +
                [${OWN_FACT}-[t:REFERS_TO|APPLIES_TO]->(e) WHERE row.entities[toString(e.handle)] | t] | DELETE r)`;

/** `refers` and `applies` map a fact's key to the indexes of its entities in `mentions`. */
function attachRow({ document, mentions }: Attachment) {
  const [refers, applies]: Record<string, number[]>[] = [{}, {}];
  mentions.forEach(({ facts, ratings }, at) => {
    for (const key of facts) (refers![key] ??= []).push(at);
    for (const key of ratings) (applies![key] ??= []).push(at);
  });
  const rows = mentions.map(({ entity, spellings, facts, describes, filed, ratings }) => [
    entity.id,
    placeOf(entity.handle, ''),
    spellings,
    facts,
    describes,
    filed,
    ratings,
  ]);
  return { document, mentions: rows, refers, applies };
}

/** "No date" and "not doubtful" are stored as null, and null wins when supports are merged. */
const FILING_SET = ', r.filed = filed, r.doubtful = doubtful';
const FILING_MERGED = `, r.doubtful = r.doubtful AND doubtful,
      r.filed = CASE WHEN filed < r.filed THEN filed WHEN filed >= r.filed THEN r.filed END`;

const mergeRelation = (type: RelationType): string => `
  FOREACH (_ IN CASE type WHEN '${typeName(type)}' THEN [1] END |
    MERGE ${relationPattern(type)}
    ON CREATE SET r.confidence = confidence, r.hubKey = hubKey, r.place = place, r.supports = supports
      ${isFamilyRelation(type) ? FILING_SET : isSuccession(type) ? ', r.date = filed' : ''}
    ON MATCH SET r.confidence = CASE WHEN confidence > r.confidence THEN confidence ELSE r.confidence END,
      r.hubKey = CASE WHEN hubKey < r.hubKey THEN hubKey ELSE r.hubKey END,
      r.place = CASE WHEN place < r.place THEN place ELSE r.place END,
      r.supports = r.supports + supports${isFamilyRelation(type) ? FILING_MERGED : ''})`;

/**
 * The statement has a part for each type. With the type as a parameter, MERGE would read all the relationships of one
 * end, and an inventor can have thousands.
 */
const ADD_BUILT_IN = `
  UNWIND $rows AS row MATCH (hub:Entity {id: row[0]}) MATCH (leaf:Entity {id: row[1]})
  WITH hub, leaf, row[2] AS type, row[3] AS confidence, row[4] AS hubKey, row[5] AS place, row[6] AS supports,
    row[7] AS filed, row[8] AS doubtful
  ${BUILT_IN_RELATIONS.map(mergeRelation).join('')}`;

const UPDATE_PATENTS = `UNWIND $rows AS id MATCH (p:Entity {id: id}) ${SET_PATENT_PROPERTIES}`;

/** The statements that attach documents to entities, in the order in which `attach` in document-edges.ts sends them. */
export const EDGE_WRITES = [ATTACH, UPDATE_PATENTS, ADD_BUILT_IN];

function updatePatents(send: Send, attachments: readonly Attachment[]): void {
  const patents = attachments
    .flatMap(({ mentions }) => mentions)
    .filter(({ describes, entity }) => describes && entity.type === 'Patent');
  if (patents.length > 0) send(UPDATE_PATENTS, [...new Set(patents.map(({ entity }) => entity.id))]);
}

export const documentWrites = (run: Run, send: Send) =>
  ({
    insertDocuments(documents) {
      const rows = documents.map((document) => {
        const { name, mediaType, sortKey, origin, links, facts } = document;
        const fields = fieldsOf(facts);
        return { ...headOf(document), name, mediaType, sortKey, origin, links, fields, ...layoutOf(document) };
      });
      send(INSERT, rows);
      insertRecords(send, documents);
      insertKeyRows(send, documents);
    },

    reviseContent(change) {
      send(REVISE, { ...headOf(change), links: change.links });
      reviseFacts(send, change.id, change.facts);
      reviseRecords(send, change.id, change.records);
      if (change.keyRows) replaceKeyRows(send, [{ id: change.id, keyRows: change.keyRows }]);
      send(`MATCH (:Document {id: $rows})-[:DESCRIBES]->(p:Patent) ${SET_PATENT_PROPERTIES}`, change.id);
    },

    replaceLayout: (id, layout) => send(REPLACE_LAYOUT, { id, ...layoutOf(layout) }),

    deleteDocument: (id) => send(DELETE, id),

    attach(attachments) {
      send(ATTACH, attachments.map(attachRow));
      updatePatents(send, attachments);
    },

    indexPartSheets: (documents) => send(INDEX_PART_SHEETS, documents),

    detach(attachments) {
      const rows = attachments.map(({ document, mentions }) => ({
        document,
        entities: Object.fromEntries(mentions.map(({ entity }) => [entity.handle, true])),
      }));
      send(DETACH, rows);
      updatePatents(send, attachments);
    },

    setLinkingVersion: (ids, version) =>
      send('MATCH (d:Document) WHERE d.id IN $rows.ids SET d.linkingVersion = toInteger($rows.version)', {
        ids,
        version,
      }),

    documentsMentioning: (moved) =>
      resultsOf(
        run(
          `MATCH (e:Entity)<-[m:${MENTION}]-(d) WHERE e.id IN $entities AND any(s IN m.spellings WHERE s IN $spellings)
           RETURN DISTINCT d.id AS result`,
          { entities: moved.map(({ from }) => from.id), spellings: moved.map(({ spelling }) => spelling) },
        ),
      ),

    addRelations(relations) {
      const rows = relations.map(({ hub, leaf, type, confidence, hubKey, leafKey, supports, filed, doubtful }) => [
        ...[hub.id, leaf.id, type, confidence, hubKey, placeOf(hub.handle, leafKey), supports],
        ...(filed || doubtful ? [filed || null, doubtful || null] : []),
      ]);
      const declared = new Set(relations.map(({ type }) => type).filter((type) => !isBuiltIn(type)));
      send(ADD_BUILT_IN + [...declared].sort().map(mergeRelation).join(''), rows);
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
          { rows: relations.map(({ hub, leaf, type }) => [hub.id, leaf.id, type]) },
        ),
      );
      return taken.map(jsonArray);
    },
  }) satisfies Partial<Writes>;
