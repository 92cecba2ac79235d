import type { Writes } from '../engine.js';
import type { ContentRow, DocumentRow } from '../rows.js';
import { storable } from '../sort-key.js';
import type { Connection } from './connection.js';
import { idList, IDS, lastSerial, listed } from './fragments.js';
import type { Passages } from './passages.js';

const SERIALS = `(SELECT serial FROM document WHERE id IN ${IDS})`;

/** Returns the document's serial. */
function insertDocument(db: Connection, passages: Passages, row: DocumentRow): number {
  const { id, name, mediaType, sortKey, pages } = row;
  const values = [id, name, mediaType, row.class, pages.length, sortKey, Number(row.reviewed)];
  const document = db.run('INSERT INTO document VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)', values);
  for (const { number, packed, terms } of pages) {
    passages.add('page', db.run('INSERT INTO page VALUES (NULL, ?, ?, ?)', [document, number, packed]), terms);
  }
  return document;
}

function deleteContent(db: Connection, passages: Passages, id: string): void {
  passages.remove('value', `FROM fact WHERE document IN ${SERIALS} AND +lookup IS NOT NULL`, idList([id]));
  for (const table of ['fact', 'links']) db.run(`DELETE FROM ${table} WHERE document IN ${SERIALS}`, idList([id]));
}

function insertContent(db: Connection, passages: Passages, contents: [document: number, content: ContentRow][]): void {
  db.insert(
    'links',
    contents.map(([document, { links }]) => [document, links]),
  );
  let serial = lastSerial(db, 'fact');
  const rows = contents.flatMap(([document, { facts }]) =>
    facts.map(({ fact, key, json, magnitude, lookup, terms }) => {
      const { label, status, score, confidence, date = null } = fact;
      const { min = null, max = null, unit = null } = fact.quantity ?? {};
      const value = storable(fact.value);
      serial++;
      if (terms !== null) passages.add('value', serial, terms);
      return [
        serial,
        document,
        key,
        label,
        status,
        score,
        confidence,
        value,
        lookup,
        date,
        min,
        max,
        magnitude,
        unit,
        json,
      ];
    }),
  );
  db.insert('fact', rows);
}

export const documentWrites = (db: Connection, passages: Passages) =>
  ({
    insertDocuments(documents) {
      insertContent(
        db,
        passages,
        documents.map((row) => [insertDocument(db, passages, row), row]),
      );
    },

    replaceContent(row) {
      deleteContent(db, passages, row.id);
      const serial = db.result<number>(
        'UPDATE document SET class = $class, reviewed = $reviewed WHERE id = $id RETURNING serial AS result',
        { id: row.id, class: row.class, reviewed: Number(row.reviewed) },
      );
      insertContent(db, passages, [[serial, row]]);
    },

    deleteDocument(id) {
      deleteContent(db, passages, id);
      passages.remove('page', `FROM page WHERE document IN ${SERIALS}`, idList([id]));
      db.run(`DELETE FROM page WHERE document IN ${SERIALS}`, idList([id]));
      db.run('DELETE FROM document WHERE id = $id', { id });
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

    detach(documents) {
      db.run(`DELETE FROM mention WHERE document IN ${SERIALS}`, idList(documents));
    },

    documentsMentioning: (moved) =>
      db
        .all<{ id: string }>(
          `SELECT DISTINCT d.id FROM mention m JOIN document d ON d.serial = m.document
           WHERE m.entity IN ${IDS} AND EXISTS (SELECT 1 FROM json_each(m.spellings) WHERE value IN ${listed('$spellings')})`,
          {
            ...idList(moved.map(({ from }) => from.handle)),
            spellings: JSON.stringify(moved.map(({ spelling }) => spelling)),
          },
        )
        .map(({ id }) => id),

    addRelations(relations) {
      const rows = relations.map(({ leaf, type, hub, confidence, hubKey, leafKey, supports }) => [
        leaf.handle,
        type,
        hub.handle,
        confidence,
        hubKey,
        leafKey,
        supports.join(),
      ]);
      db.insert(
        'relation',
        rows,
        `ON CONFLICT DO UPDATE SET confidence = max(confidence, excluded.confidence), hub_key = min(hub_key, excluded.hub_key),
           leaf_key = min(leaf_key, excluded.leaf_key), supports = supports || ',' || excluded.supports`,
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
