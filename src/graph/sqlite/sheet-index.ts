import { groupedBy } from '../../domain/grouped-by.js';
import { type FlatRecord, RECORD_COLUMNS } from '../flat-record.js';
import { type KeyRows, keyRowsIn } from '../key-rows.js';
import { CATEGORY, LONGEST_CATEGORY } from '../sheet-plan.js';
import type { Connection } from './connection.js';
import { flatRowIn, selected } from './flat-rows.js';
import { idList, IDS, listed } from './fragments.js';

/* What a parametric search reads. All of it is derived from the mentions, the facts and the records. */

export function insertKeyRows(db: Connection, documents: readonly (readonly [number, readonly KeyRows[]])[]): void {
  db.insert(
    'key_rows',
    documents.flatMap(([document, all]) => all.map(({ key, rows }) => [document, key, rows])),
  );
  const figures = documents.flatMap(([document, all]) =>
    all.flatMap(({ figures: own }) =>
      own.map(({ series, size, lower = null, higher = null, units, ends }, at) => [
        ...[document, series, size, at, lower, higher, JSON.stringify(units), JSON.stringify(ends)],
      ]),
    ),
  );
  db.insert('figure', figures);
}

export function deleteKeyRows(db: Connection, document: number): void {
  for (const table of ['key_rows', 'figure']) db.run(`DELETE FROM ${table} WHERE document = $document`, { document });
}

const sheetsListed = (documents: string): string => `
  INSERT OR IGNORE INTO sheet SELECT d.serial, e.handle, f.value, e.sort_key || ' ' || d.id
  FROM document d CROSS JOIN fact f INDEXED BY fact_by_document CROSS JOIN mention m CROSS JOIN entity e
  WHERE ${documents} AND f.document = d.serial AND f.key > '${CATEGORY}:' AND f.key < '${CATEGORY};'
    AND f.label = '${CATEGORY}' AND length(f.value) <= ${LONGEST_CATEGORY} AND m.document = d.serial AND m.describes
    AND f.key IN ${listed('m.ratings')} AND e.handle = m.entity AND e.type = 'Part'`;

export function listSheets(db: Connection, documents: readonly string[]): void {
  db.run(`DELETE FROM sheet WHERE document IN (SELECT serial FROM document WHERE id IN ${IDS})`, idList(documents));
  db.run(sheetsListed(`d.id IN ${IDS}`), idList(documents));
}

const TABLES = `
  CREATE TABLE sheet (
    document INTEGER, entity INTEGER, category TEXT, key TEXT NOT NULL, PRIMARY KEY (document, entity, category)
  ) WITHOUT ROWID;
  CREATE TRIGGER part_renamed AFTER UPDATE OF sort_key ON entity WHEN new.type = 'Part' BEGIN
    UPDATE sheet SET key = new.sort_key || ' ' || (SELECT id FROM document WHERE serial = sheet.document)
    WHERE entity = new.handle AND document IN (SELECT document FROM mention WHERE entity = new.handle AND describes);
  END;

  -- The columns of these two have the names of the fields of KeyRows and FigureEntry. Lists are JSON.
  CREATE TABLE key_rows (document INTEGER NOT NULL, key TEXT NOT NULL, rows TEXT NOT NULL);
  CREATE TABLE figure (
    document INTEGER, series TEXT, size REAL, at INTEGER, lower REAL, higher REAL, units TEXT NOT NULL,
    ends TEXT NOT NULL, PRIMARY KEY (document, series, size, at)
  ) WITHOUT ROWID`;

/** An index is built quicker than it is kept up, so these come after the rows. */
const INDEXES = `
  CREATE INDEX sheet_by_category ON sheet (category, key);
  CREATE UNIQUE INDEX key_rows_by_document ON key_rows (document, key);
  CREATE INDEX figure_by_size ON figure (series, size, lower, higher)`;

const DOCUMENTS_A_BATCH = 200;

/** A step of the migration to format 3. */
export function createSheetIndex(db: Connection): void {
  db.exec(`${TABLES}; ${sheetsListed('true')}`);
  const last = db.result<number>('SELECT coalesce(max(serial), 0) AS result FROM document');
  for (let after = 0; after < last; after += DOCUMENTS_A_BATCH) {
    const found = db.all<{ document: number }>(
      `SELECT r.document, ${selected('r', RECORD_COLUMNS)} FROM record r
       WHERE r.document > $after AND r.document <= $after + ${DOCUMENTS_A_BATCH} AND r.keys IS NOT NULL`,
      { after },
    );
    const documents = [...groupedBy(found, ({ document }) => document)];
    insertKeyRows(
      db,
      documents.map(([serial, rows]) => [
        serial,
        keyRowsIn(rows.map((row) => flatRowIn<FlatRecord>(row, RECORD_COLUMNS))),
      ]),
    );
  }
  db.exec(INDEXES);
}
