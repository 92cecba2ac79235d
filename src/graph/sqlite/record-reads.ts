import type { Packed, Reads } from '../engine.js';
import type { FlatRecord } from '../flat-record.js';
import { allOf, Parameters } from '../parameters.js';
import type { Connection } from './connection.js';
import { parseFlatRow, selectFlat } from './flat-rows.js';
import * as sql from './fragments.js';

type Row = Record<string, unknown> & { of: string; total: number; rank: number | null };

/** Starts a query on the documents `d`, counting each one's `own` rows once. */
const withTotals = (own: string): string =>
  `WITH d AS MATERIALIZED (SELECT id, serial, (SELECT count(*) ${own}) AS total FROM document d WHERE id IN ${sql.IDS})`;

export const recordReads = (db: Connection) =>
  ({
    recordsOf(ids, { kind, held, section, keys }, window, columns) {
      const parameters = new Parameters();
      const conditions = ['document = d.serial', `kind = ${parameters.bind(kind)}`];
      if (held) conditions.push(`status <> 'rejected'`);
      if (section !== undefined) conditions.push(`section = ${parameters.bind(section)}`);
      if (keys) {
        const wanted = sql.listOf(keys, parameters);
        conditions.push(`serial IN (SELECT record FROM parameter_key WHERE key IN ${wanted} AND document = d.serial)`);
      }
      // NOT INDEXED: with the index by document, SQLite would repeat the key lookup for every record.
      const own = `FROM record ${keys ? 'NOT INDEXED' : ''} WHERE ${allOf(conditions)}`;
      const rows = db.all<Row>(
        `${withTotals(own)} SELECT d.id AS of, d.total, r.rank, ${selectFlat('r', columns)} FROM d LEFT JOIN record r ON r.serial IN (
           SELECT serial ${own} AND (rank, key) > ($rank, $key) ORDER BY rank, key LIMIT $limit)
         ORDER BY r.rank, r.key`,
        { ...parameters.values, ...sql.idList(ids), rank: window.rank, key: window.key, limit: window.limit },
      );
      return sql.countedPerId(rows, (row) => {
        if (row.rank === null) return [];
        const item = parseFlatRow<FlatRecord>(row, columns);
        return { rank: item.rank, key: item.key, item };
      });
    },

    tablesOf(ids, { rank, limit }) {
      const own = 'FROM page_table WHERE document = d.serial';
      const rows = db.all<Row>(
        `${withTotals(own)} SELECT d.id AS of, d.total, t.rank, t.packed FROM d LEFT JOIN page_table t ON t.rowid IN (
           SELECT rowid ${own} AND rank > $rank ORDER BY rank LIMIT $limit)
         ORDER BY t.rank`,
        { ...sql.idList(ids), rank, limit },
      );
      return sql.countedPerId(rows, ({ rank, packed }) =>
        rank === null ? [] : { rank, key: '', item: packed as Packed },
      );
    },
  }) satisfies Partial<Reads>;
