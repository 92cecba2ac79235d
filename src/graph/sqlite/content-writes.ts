import { CLAIMS } from '../../domain/claim.js';
import { FACT_COLUMNS } from '../flat-fact.js';
import { type FlatRecord, kindOfKey, RECORD_COLUMNS } from '../flat-record.js';
import { claimTerms, type FactRow, type LayoutRow } from '../rows.js';
import type { Connection } from './connection.js';
import { pushValues } from './flat-rows.js';
import { idList, IDS, lastSerial } from './fragments.js';
import type { Passages } from './passages.js';

/** Rows of several documents, each list with its document's serial. */
type OfDocuments<Row> = readonly (readonly [document: number, rows: readonly Row[]])[];

const FACT = `fact (serial, document, label, magnitude, lookup, ${FACT_COLUMNS.join()})`;
const RECORD = `record (serial, document, kind, ${RECORD_COLUMNS.join()})`;

/** The WHERE of a document's rows, or of those among them that have these keys. */
const among = (document: number, rows?: readonly { key: string }[]) => ({
  where: `WHERE document = $document ${rows ? `AND r.key IN ${IDS}` : ''}`,
  values: { document, ...(rows && idList(rows.map(({ key }) => key))) },
});

export function insertFacts(db: Connection, passages: Passages, facts: OfDocuments<FactRow>): void {
  let serial = lastSerial(db, 'fact');
  const rows = facts.flatMap(([document, own]) =>
    own.map((fact) => {
      serial++;
      if (fact.terms !== null) passages.add('value', serial, fact.terms);
      return pushValues([serial, document, fact.label, fact.magnitude, fact.lookup], fact, FACT_COLUMNS);
    }),
  );
  db.insert(FACT, rows);
}

export function deleteFacts(db: Connection, passages: Passages, document: number, facts?: readonly FactRow[]): void {
  const { where, values } = among(document, facts);
  passages.remove('value', `FROM fact r ${where} AND +lookup IS NOT NULL`, values);
  db.run(`DELETE FROM fact AS r ${where}`, values);
}

export function insertRecords(db: Connection, passages: Passages, records: OfDocuments<FlatRecord>): void {
  if (records.every(([, own]) => own.length === 0)) return;
  let serial = lastSerial(db, 'record');
  const keys: unknown[][] = [];
  const rows = records.flatMap(([document, own]) =>
    own.map((record) => {
      serial++;
      const terms = claimTerms(record);
      if (terms !== null) passages.add('claim', serial, terms);
      for (const key of new Set(record.keys)) keys.push([key, document, serial]);
      return pushValues([serial, document, kindOfKey(record.key)], record, RECORD_COLUMNS);
    }),
  );
  db.insert(RECORD, rows);
  db.insert('parameter_key', keys);
}

export function deleteRecords(
  db: Connection,
  passages: Passages,
  document: number,
  only?: readonly FlatRecord[],
): void {
  const { where, values } = among(document, only);
  passages.remove('claim', `FROM record r ${where} AND kind = '${CLAIMS}'`, values);
  db.run(
    `DELETE FROM parameter_key WHERE (key, document, record) IN (
       SELECT k.value, r.document, r.serial FROM record r, json_each(r.keys) k ${where})`,
    values,
  );
  db.run(`DELETE FROM record AS r ${where}`, values);
}

export function insertLayout(db: Connection, passages: Passages, document: number, { pages, tables }: LayoutRow): void {
  for (const { number, packed, terms } of pages) {
    passages.add('page', db.run('INSERT INTO page VALUES (NULL, ?, ?, ?)', [document, number, packed]), terms);
  }
  const rows = tables.map(({ rank, page, title, packed }) => [document, rank, page, title, packed]);
  db.insert('page_table', rows);
}

export function deleteLayout(db: Connection, passages: Passages, document: number, keptPages: number[] = []): void {
  const source = `FROM page WHERE document = $document AND serial NOT IN ${IDS}`;
  const values = { document, ...idList(keptPages) };
  passages.remove('page', source, values);
  db.run(`DELETE ${source}`, values);
  db.run('DELETE FROM page_table WHERE document = $document', { document });
}

/** Erasing a passage is slow, so a page whose words are unchanged keeps its row and its passage. */
export function replaceLayout(db: Connection, passages: Passages, document: number, layout: LayoutRow): void {
  const stored = db.all<{ number: number; serial: number }>(
    'SELECT number, serial FROM page WHERE document = $document',
    { document },
  );
  const serials = new Map(stored.map(({ number, serial }) => [number, serial]));
  const kept: number[] = [];
  const pages = layout.pages.filter(({ number, terms, packed }) => {
    const serial = serials.get(number);
    if (serial === undefined || !passages.has('page', serial, terms)) return true;
    db.run('UPDATE page SET packed = ? WHERE serial = ?', [packed, serial]);
    kept.push(serial);
    return false;
  });
  deleteLayout(db, passages, document, kept);
  insertLayout(db, passages, document, { ...layout, pages });
}
