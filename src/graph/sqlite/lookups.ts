import type { Lookups, StateRow } from '../engine.js';
import { FACT_COLUMNS, type FlatFact } from '../flat-fact.js';
import { type FlatRecord, RECORD_COLUMNS } from '../flat-record.js';
import type { Connection } from './connection.js';
import { findDecisions } from './decisions.js';
import { flatRowsByDocument, selectFlat } from './flat-rows.js';
import * as sql from './fragments.js';

const SUCCESSIONS = `SELECT ${sql.RELATION} FROM relation r INDEXED BY relation_of_succession ${sql.RELATION_ENDS} WHERE r.${sql.IS_SUCCESSION}`;

const SPELLINGS_BY = {
  id: `s.id IN ${sql.IDS}`,
  block: `s.serial IN (SELECT spelling FROM block WHERE key IN ${sql.IDS})`,
  entity: `e.id IN ${sql.IDS}`,
};

function states(db: Connection, ids: readonly string[]): StateRow[] {
  const rowsOf = <Row>(table: string, columns: string) =>
    db.all<Row>(
      `SELECT d.id AS of, ${columns} FROM document d CROSS JOIN ${table} r ON r.document = d.serial WHERE d.id IN ${sql.IDS}`,
      sql.idList(ids),
    );
  const facts = flatRowsByDocument<FlatFact>(rowsOf('fact', selectFlat('r', FACT_COLUMNS)), FACT_COLUMNS);
  const records = flatRowsByDocument<FlatRecord>(rowsOf('record', selectFlat('r', RECORD_COLUMNS)), RECORD_COLUMNS);
  const versions = 'd.layout_version AS layout, d.extraction_version AS extraction, d.linking_version AS linking';
  return rowsOf<StateRow>('links', `${sql.DOCUMENT}, ${versions}, r.json AS links`).map((row) => ({
    ...row,
    facts: facts(row.id),
    records: records(row.id),
  }));
}

export const lookups = (db: Connection): Lookups => ({
  spellings: (by, keys) =>
    db.all(
      `SELECT s.json, s.documents, e.id AS entity, e.name, e.handle, e.dismissed
       FROM spelling s JOIN entity e ON e.handle = s.entity WHERE ${SPELLINGS_BY[by]}`,
      sql.idList(keys),
    ),
  decisions: (by, keys) => findDecisions(db, by, keys),
  successions: () => db.all<sql.RelationColumns>(SUCCESSIONS).map(sql.parseRelation),
  documents: (ids) => db.all(`SELECT ${sql.DOCUMENT} FROM document d WHERE d.id IN ${sql.IDS}`, sql.idList(ids)),
  states: (ids) => db.inReadTransaction(() => states(db, ids)),
  outdatedDocuments: (by, limit) =>
    db.ids(`SELECT d.id FROM document d WHERE ${sql.outdated(by)} LIMIT $limit`, { limit }),
});
