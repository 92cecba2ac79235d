import type { Writes } from '../engine.js';
import type { ContentRow, DocumentRow } from '../rows.js';
import { storable } from '../sort-key.js';
import type { Connection } from './connection.js';
import { idList, IDS, listed } from './fragments.js';
import type { Passages } from './passages.js';

const SERIALS = `(SELECT serial FROM document WHERE id IN ${IDS})`;

function insertDocument(db: Connection, passages: Passages, row: DocumentRow): void {
  const { id, name, mediaType, sortKey, pages } = row;
  const document = db.run(
    'INSERT INTO document VALUES (NULL, $id, $name, $mediaType, $class, $pageCount, $sortKey, $reviewed)',
    {
      ...{ id, name, mediaType, sortKey, class: row.class, pageCount: pages.length, reviewed: Number(row.reviewed) },
    },
  );
  for (const { number, packed, terms } of pages) {
    const serial = db.run('INSERT INTO page VALUES (NULL, $document, $number, $packed)', { document, number, packed });
    passages.add('page', serial, terms);
  }
  insertContent(db, passages, document, row);
}

function deleteContent(db: Connection, passages: Passages, id: string): void {
  passages.remove('value', `FROM fact WHERE document IN ${SERIALS} AND +lookup IS NOT NULL`, idList([id]));
  for (const table of ['fact', 'links']) db.run(`DELETE FROM ${table} WHERE document IN ${SERIALS}`, idList([id]));
}

function insertContent(db: Connection, passages: Passages, document: number, { links, facts }: ContentRow): void {
  db.run('INSERT INTO links VALUES ($document, $links)', { document, links });
  for (const { fact, key, json, magnitude, lookup, terms } of facts) {
    const { label, status, score, confidence, date = null } = fact;
    const { min = null, max = null, unit = null } = fact.quantity ?? {};
    // By place, since binding by name is most of the cost of this, the commonest statement.
    const row = [
      document,
      key,
      label,
      status,
      score,
      confidence,
      storable(fact.value),
      lookup,
      date,
      min,
      max,
      magnitude,
      unit,
      json,
    ];
    const serial = db.run('INSERT INTO fact VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', row);
    if (terms !== null) passages.add('value', serial, terms);
  }
}

export const documentWrites = (db: Connection, passages: Passages) =>
  ({
    insertDocuments(documents) {
      for (const document of documents) insertDocument(db, passages, document);
    },

    replaceContent(row) {
      deleteContent(db, passages, row.id);
      const serial = db.result<number>(
        'UPDATE document SET class = $class, reviewed = $reviewed WHERE id = $id RETURNING serial AS result',
        { id: row.id, class: row.class, reviewed: Number(row.reviewed) },
      );
      insertContent(db, passages, serial, row);
    },

    deleteDocument(id) {
      deleteContent(db, passages, id);
      passages.remove('page', `FROM page WHERE document IN ${SERIALS}`, idList([id]));
      db.run(`DELETE FROM page WHERE document IN ${SERIALS}`, idList([id]));
      db.run('DELETE FROM document WHERE id = $id', { id });
    },

    attach(attachments) {
      for (const { document: id, mentions } of attachments) {
        const [document] = db.all<object>('SELECT serial, sort_key AS sortKey FROM document WHERE id = $id', { id });
        for (const { entity, describes, filed, spellings, facts, ratings } of mentions) {
          const values = {
            ...document,
            entity: entity.handle,
            describes: Number(describes),
            filed,
            spellings: JSON.stringify(spellings),
            facts: JSON.stringify(facts),
            ratings: JSON.stringify(ratings),
          };
          db.run(
            'INSERT INTO mention VALUES ($serial, $entity, $sortKey, $describes, $filed, $spellings, $facts, $ratings)',
            values,
          );
        }
      }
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
      for (const { hub, leaf, supports, ...row } of relations) {
        db.run(
          `INSERT INTO relation VALUES ($leaf, $type, $hub, $confidence, $hubKey, $leafKey, $supports)
           ON CONFLICT DO UPDATE SET confidence = max(confidence, $confidence), hub_key = min(hub_key, $hubKey),
             leaf_key = min(leaf_key, $leafKey), supports = supports || ',' || $supports`,
          { ...row, hub: hub.handle, leaf: leaf.handle, supports: supports.join() },
        );
      }
    },

    takeRelations: (relations) =>
      relations.map(({ type, hub, leaf }) =>
        db.result<string>(
          `DELETE FROM relation WHERE leaf = $leaf AND type = $type AND hub = $hub RETURNING '[' || supports || ']' AS result`,
          { type, hub: hub.handle, leaf: leaf.handle },
        ),
      ),
  }) satisfies Partial<Writes>;
