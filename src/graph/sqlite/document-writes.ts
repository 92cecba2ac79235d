import { incoming, outgoing } from '../content-change.js';
import type { Writes } from '../engine.js';
import type { DocumentRow, HeadRow } from '../rows.js';
import type { Connection } from './connection.js';
import * as content from './content-writes.js';
import { idList, IDS, jsonList } from './fragments.js';
import type { Passages } from './passages.js';
import { deleteKeyRows, insertKeyRows, indexPartSheets } from './sheet-index.js';

const SERIAL = 'SELECT serial AS result FROM document WHERE id = $id';
const HEAD = 'class, reviewed, layout_version, extraction_version, linking_version';

const headValues = ({ class: documentClass, reviewed, versions }: HeadRow): unknown[] => [
  documentClass,
  Number(reviewed),
  versions.layout,
  versions.extraction,
  versions.linking,
];

/** Returns the document's serial. */
function insertDocument(db: Connection, passages: Passages, row: DocumentRow): number {
  const { id, name, mediaType, sortKey, pages, origin } = row;
  const { file = null, index = null, count = null, firstPage = null } = origin ?? {};
  const document = db.run(
    `INSERT INTO document (id, name, media_type, page_count, sort_key, file, index_in_file, documents_in_file, first_page, ${HEAD})
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [id, name, mediaType, pages.length, sortKey, file, index, count, firstPage, ...headValues(row)],
  );
  content.insertLayout(db, passages, document, row);
  return document;
}

export const documentWrites = (db: Connection, passages: Passages) =>
  ({
    insertDocuments(documents) {
      const serials = documents.map((row) => insertDocument(db, passages, row));
      const each = <Part extends keyof DocumentRow>(part: Part) =>
        documents.map((row, i): [number, DocumentRow[Part]] => [serials[i]!, row[part]]);
      db.insert('links', each('links'));
      content.insertFacts(db, passages, each('facts'));
      content.insertRecords(db, passages, each('records'));
      insertKeyRows(db, each('keyRows'));
    },

    reviseContent(change) {
      const document = db.result<number>(SERIAL, { id: change.id });
      db.run(`UPDATE document SET (${HEAD}) = (?, ?, ?, ?, ?) WHERE serial = ?`, [...headValues(change), document]);
      if (change.links !== null) db.run('UPDATE links SET json = ? WHERE document = ?', [change.links, document]);
      content.deleteFacts(db, passages, document, outgoing(change.facts));
      content.insertFacts(db, passages, [[document, incoming(change.facts)]]);
      content.deleteRecords(db, passages, document, outgoing(change.records));
      content.insertRecords(db, passages, [[document, incoming(change.records)]]);
      if (!change.keyRows) return;
      deleteKeyRows(db, document);
      insertKeyRows(db, [[document, change.keyRows]]);
    },

    replaceLayout(id, layout) {
      const document = db.result<number>(SERIAL, { id });
      db.run('UPDATE document SET page_count = ? WHERE serial = ?', [layout.pages.length, document]);
      content.replaceLayout(db, passages, document, layout);
    },

    deleteDocument(id) {
      const document = db.result<number>(SERIAL, { id });
      content.deleteFacts(db, passages, document);
      content.deleteRecords(db, passages, document);
      content.deleteLayout(db, passages, document);
      deleteKeyRows(db, document);
      for (const table of ['sheet', 'document_vector', 'links'])
        db.run(`DELETE FROM ${table} WHERE document = $document`, { document });
      db.run('DELETE FROM document WHERE serial = $document', { document });
    },

    attach(attachments) {
      const stored = db.all<{ id: string; serial: number; sortKey: string }>(
        `SELECT id, serial, sort_key AS sortKey FROM document WHERE id IN ${IDS}`,
        idList(attachments.map(({ document }) => document)),
      );
      const documents = new Map(stored.map((row) => [row.id, row]));
      const rows = attachments.flatMap(({ document, mentions }) => {
        const { serial, sortKey } = documents.get(document)!;
        return mentions.map(({ entity, describes, filed, spellings, facts, ratings }) => {
          const lists = [spellings, facts, ratings].map((list) => JSON.stringify(list));
          return [serial, entity.handle, sortKey, Number(describes), filed, ...lists];
        });
      });
      db.insert('mention', rows);
    },

    indexPartSheets: (documents) => indexPartSheets(db, documents),

    detach(attachments) {
      for (const { document, mentions } of attachments) {
        db.run(`DELETE FROM mention WHERE document = (${SERIAL}) AND entity IN ${IDS}`, {
          id: document,
          ...idList(mentions.map(({ entity }) => entity.handle)),
        });
      }
    },

    setLinkingVersion(documents, version) {
      db.run(`UPDATE document SET linking_version = $version WHERE id IN ${IDS}`, { ...idList(documents), version });
    },

    documentsMentioning: (moved) =>
      db.ids(
        `SELECT DISTINCT d.id FROM mention m JOIN document d ON d.serial = m.document
         WHERE m.entity IN ${IDS} AND EXISTS (SELECT 1 FROM json_each(m.spellings) WHERE value IN ${jsonList('$spellings')})`,
        {
          ...idList(moved.map(({ from }) => from.handle)),
          spellings: JSON.stringify(moved.map(({ spelling }) => spelling)),
        },
      ),

    addRelations(relations) {
      const rows = relations.map(({ leaf, type, hub, confidence, hubKey, leafKey, supports, filed, doubtful }) => [
        leaf.handle,
        type,
        hub.handle,
        confidence,
        hubKey,
        leafKey,
        supports.join(),
        filed,
        Number(doubtful),
      ]);
      db.insert(
        'relation',
        rows,
        `ON CONFLICT DO UPDATE SET confidence = max(confidence, excluded.confidence), hub_key = min(hub_key, excluded.hub_key),
           leaf_key = min(leaf_key, excluded.leaf_key), supports = supports || ',' || excluded.supports,
           filed = min(filed, excluded.filed), doubtful = min(doubtful, excluded.doubtful)`,
      );
    },

    takeRelations: (relations) =>
      relations.map(({ type, hub, leaf }) =>
        db.result<string>(
          `DELETE FROM relation WHERE leaf = $leaf AND type = $type AND hub = $hub RETURNING '[' || supports || ']' AS result`,
          { type, hub: hub.handle, leaf: leaf.handle },
        ),
      ),
  }) satisfies Partial<Writes>;
