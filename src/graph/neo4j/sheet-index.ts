import { type FlatRecord, RECORD_COLUMNS } from '../flat-record.js';
import { type KeyRows, keyRowsFor } from '../key-rows.js';
import { CATEGORY, MAX_CATEGORY_LENGTH } from '../sheet-plan.js';
import { RowReader } from './flat-rows.js';
import { OWN_FACT, type Run, type Send } from './fragments.js';
import { EACH_ROW_ONCE, ROWS } from './record-reads.js';

/* The indexes of the parametric search. They are derived entirely from mentions, facts and records. */

const CREATE_KEY_ROWS = `
  UNWIND $rows AS row MATCH (d:Document {id: row[0]})
  FOREACH (own IN row[1] |
    CREATE (d)-[:HAS_KEY {key: own[0]}]->(k:KeyRows {name: own[0], rows: own[1]})
    FOREACH (g IN own[2] |
      CREATE (k)-[:FIGURE_OF {size: g[0], series: g[1], lower: g[2], higher: g[3], units: g[4], ends: g[5]}]->(d)))`;

const DELETE_KEY_ROWS = 'MATCH (d:Document)-[:HAS_KEY]->(k) WHERE d.id IN $rows DETACH DELETE k';

const toList = ({ key, rows, figures }: KeyRows): unknown[] => [
  key,
  rows,
  figures.map(({ size, series, lower = null, higher = null, units, ends }) => [
    ...[size, series, lower, higher, ...(units.length > 0 ? [units, ends] : [])],
  ]),
];

export function insertKeyRows(send: Send, documents: readonly { id: string; keyRows: KeyRows[] }[]): void {
  const rows = documents.flatMap(({ id, keyRows }) => (keyRows.length > 0 ? [[id, keyRows.map(toList)]] : []));
  if (rows.length > 0) send(CREATE_KEY_ROWS, rows);
}

export function replaceKeyRows(send: Send, documents: readonly { id: string; keyRows: KeyRows[] }[]): void {
  const ids = documents.map(({ id }) => id);
  send(DELETE_KEY_ROWS, ids);
  insertKeyRows(send, documents);
}

export const INDEX_PART_SHEETS = `
  UNWIND $rows AS id MATCH (d:Document {id: id})
  FOREACH (s IN [(d)-[s:LISTS]->() | s] | DELETE s)
  WITH d MATCH (d)-[m:DESCRIBES]->(e:Part) WITH d, collect(m) AS sheets
  MATCH ${OWN_FACT} WHERE l.name = '${CATEGORY}' AND size(v.value) <= ${MAX_CATEGORY_LENGTH}
  UNWIND [m IN sheets WHERE v.key IN m.ratings] AS m
  WITH DISTINCT d, m, endNode(m) AS e, v.value AS category
  CREATE (d)-[:LISTS {category: category, key: e.sortKey + ' ' + d.id, ratings: m.ratings}]->(e)`;

/** Append it to a statement that changes the sort key of the entity `e`. */
export const UPDATE_SHEET_KEYS = `FOREACH (s IN [(e)<-[s:LISTS]-() | s] | SET s.key = e.sortKey + ' ' + startNode(s).id)`;

/** A step of the migration to format 3, for some documents. It can be run again. */
export async function indexSheets(run: Run, ids: readonly string[]): Promise<void> {
  const reader = new RowReader<FlatRecord>('record', RECORD_COLUMNS);
  const found = await run<{ id: string; rows: unknown[][] }>(
    `UNWIND $ids AS id MATCH (d:Document {id: id})
     RETURN id, COLLECT { MATCH ${ROWS} WHERE l.key <> '' ${EACH_ROW_ONCE} RETURN ${reader.expression} } AS rows`,
    { ids, ...reader.values },
  );
  const documents = found.map(({ id, rows }) => ({ id, keyRows: keyRowsFor(rows.map(reader.read)) }));
  const statements: Promise<unknown>[] = [];
  const send: Send = (cypher, rows) => void statements.push(run(cypher, { rows }));
  replaceKeyRows(send, documents);
  send(INDEX_PART_SHEETS, ids);
  await Promise.all(statements);
}
