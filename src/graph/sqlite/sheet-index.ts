import { groupedBy } from '../../domain/grouped-by.js';
import { type FlatRecord, RECORD_COLUMNS } from '../flat-record.js';
import { type KeyRows, keyRowsFor } from '../key-rows.js';
import { CATEGORY, MAX_CATEGORY_LENGTH } from '../sheet-plan.js';
import type { Connection } from './connection.js';
import { parseFlatRow, selectFlat } from './flat-rows.js';
import { idList, IDS, lastSerial, jsonList } from './fragments.js';

/* The indexes of the parametric search. They are derived entirely from mentions, facts and records. */

export function insertKeyRows(db: Connection, documents: readonly (readonly [number, readonly KeyRows[]])[]): void {
  const keyRows = documents.flatMap(([document, all]) => all.map(({ key, rows }) => [document, key, rows]));
  db.insert('key_rows', keyRows);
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

const insertSheets = (documents: string): string => `
  INSERT OR IGNORE INTO sheet SELECT d.serial, e.handle, f.value, e.sort_key || ' ' || d.id
  FROM document d CROSS JOIN fact f INDEXED BY fact_by_document CROSS JOIN mention m CROSS JOIN entity e
  WHERE ${documents} AND f.document = d.serial AND f.key > '${CATEGORY}:' AND f.key < '${CATEGORY};'
    AND f.label = '${CATEGORY}' AND length(f.value) <= ${MAX_CATEGORY_LENGTH} AND m.document = d.serial AND m.describes
    AND f.key IN ${jsonList('m.ratings')} AND e.handle = m.entity AND e.type = 'Part'`;

export function indexPartSheets(db: Connection, documents: readonly string[]): void {
  db.run(`DELETE FROM sheet WHERE document IN (SELECT serial FROM document WHERE id IN ${IDS})`, idList(documents));
  db.run(insertSheets(`d.id IN ${IDS}`), idList(documents));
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

/** Building an index at once is faster than updating it per row, so these come after the rows. */
const INDEXES = `
  CREATE INDEX sheet_by_category ON sheet (category, key);
  CREATE UNIQUE INDEX key_rows_by_document ON key_rows (document, key);
  CREATE INDEX figure_by_size ON figure (series, size, lower, higher)`;

const DOCUMENTS_PER_BATCH = 200;

/** A step of the migration to format 3. */
export function createSheetIndex(db: Connection): void {
  db.exec(`${TABLES}; ${insertSheets('true')}`);
  const last = lastSerial(db, 'document');
  for (let after = 0; after < last; after += DOCUMENTS_PER_BATCH) {
    const found = db.all<{ document: number }>(
      `SELECT r.document, ${selectFlat('r', RECORD_COLUMNS)} FROM record r
       WHERE r.document > $after AND r.document <= $after + ${DOCUMENTS_PER_BATCH} AND r.keys IS NOT NULL`,
      { after },
    );
    const documents = [...groupedBy(found, ({ document }) => document)].map(([serial, rows]) => {
      const records = rows.map((row) => parseFlatRow<FlatRecord>(row, RECORD_COLUMNS));
      return [serial, keyRowsFor(records)] as const;
    });
    insertKeyRows(db, documents);
  }
  db.exec(INDEXES);
}
