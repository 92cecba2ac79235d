import type { Writes } from '../engine.js';
import type { Connection } from './connection.js';
import { putDecisions } from './decisions.js';
import { idList, IDS, IS_SUCCESSION, lastSerial } from './fragments.js';
import type { Passages } from './passages.js';

const DELETE_BLOCKS = `DELETE FROM block WHERE (key, spelling) IN (
  SELECT b.value, s.serial FROM spelling s, json_each(s.json, '$.blocks') b WHERE s.id IN ${IDS})`;
const DELETE_SUGGESTIONS = `DELETE FROM suggestion WHERE first IN ${IDS} OR second IN ${IDS}`;

export const entityWrites = (db: Connection, passages: Passages) =>
  ({
    createEntities(entities) {
      const rows = entities.map((e) => [e.handle, e.id, e.type, e.name, e.sortKey, e.dismissed ? 1 : 0]);
      db.insert('entity', rows);
    },

    renameEntities(entities) {
      db.run(`UPDATE entity SET id = NULL WHERE handle IN ${IDS}`, idList(entities.map(({ handle }) => handle)));
      for (const { handle, id, name, sortKey, dismissed } of entities) {
        db.run(
          'UPDATE entity SET id = $id, name = $name, sort_key = $sortKey, dismissed = $dismissed WHERE handle = $handle',
          { handle, id, name, sortKey, dismissed: dismissed ? 1 : 0 },
        );
      }
    },

    deleteEntities(entities) {
      db.run(`DELETE FROM entity WHERE handle IN ${IDS}`, idList(entities.map(({ handle }) => handle)));
    },

    createSpellings(spellings) {
      const first = lastSerial(db, 'spelling') + 1;
      const rows = spellings.map(({ id, entity, json }, i) => [first + i, id, entity.handle, 0, json]);
      const blocks = spellings.flatMap((spelling, i) => spelling.blocks.map((key) => [key, first + i]));
      db.insert('spelling', rows);
      db.insert('block', blocks);
      spellings.forEach(({ terms }, i) => passages.add('name', first + i, terms));
    },

    moveSpellings(moved) {
      for (const { spelling, to } of moved) {
        db.run('UPDATE spelling SET entity = $entity WHERE id = $spelling', { spelling, entity: to.handle });
      }
    },

    setBlockingKeys(spellings) {
      db.run(DELETE_BLOCKS, idList(spellings.map(({ id }) => id)));
      for (const { id, json } of spellings) {
        db.run('UPDATE spelling SET json = $json WHERE id = $id', { id, json });
        db.run(
          `INSERT OR IGNORE INTO block SELECT b.value, s.serial FROM spelling s, json_each(s.json, '$.blocks') b WHERE s.id = $id`,
          { id },
        );
      }
    },

    reindexSpellings(changes) {
      for (const { spelling, terms } of changes) {
        const serial = db.result<number>('SELECT serial AS result FROM spelling WHERE id = $spelling', { spelling });
        if (passages.has('name', serial, terms)) continue;
        passages.remove('name', 'FROM spelling WHERE id = $spelling', { spelling });
        passages.add('name', serial, terms);
      }
    },

    addMentionCounts(changes) {
      db.run(
        'UPDATE spelling SET documents = documents + (c.value ->> 1) FROM json_each($changes) c WHERE spelling.id = c.value ->> 0',
        { changes: JSON.stringify(changes) },
      );
    },

    deleteSpellings(ids) {
      passages.remove('name', `FROM spelling WHERE id IN ${IDS}`, idList(ids));
      const statements = [DELETE_BLOCKS, DELETE_SUGGESTIONS, `DELETE FROM spelling WHERE id IN ${IDS}`];
      for (const statement of statements) db.run(statement, idList(ids));
    },

    putSuggestions(suggestions) {
      for (const { first, second, score, reasons } of suggestions) {
        db.run('REPLACE INTO suggestion VALUES (?, ?, ?, ?)', [first, second, score, JSON.stringify(reasons)]);
      }
    },

    deleteSuggestions: (ids) => void db.run(DELETE_SUGGESTIONS, idList(ids)),

    putDecisions: (rows) => putDecisions(db, rows),
    deleteDecision: (id) => void db.run('DELETE FROM decision WHERE id = $id', { id }),
    deleteSuccessions: () => void db.run(`DELETE FROM relation WHERE ${IS_SUCCESSION}`),

    putRedirects(redirects) {
      for (const { id, entity } of redirects) {
        db.run('UPDATE redirect SET entity = $entity WHERE entity = $id', { id, entity });
        db.run('REPLACE INTO redirect VALUES ($id, $entity)', { id, entity });
      }
    },

    deleteRedirects(by, ids) {
      db.run(`DELETE FROM redirect WHERE ${by} IN ${IDS}`, idList(ids));
    },
  }) satisfies Partial<Writes>;
