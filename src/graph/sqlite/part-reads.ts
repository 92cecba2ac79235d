import type { Reads } from '../engine.js';
import { UNRANKED } from '../listing.js';
import { allOf, Parameters } from '../parameters.js';
import type { PartSheetFilter } from '../queries.js';
import type { Connection } from './connection.js';
import * as sql from './fragments.js';

/** The facts `f` that apply to the part of the mention `m`. */
const RATINGS = `fact f INDEXED BY fact_by_document WHERE f.document = m.document AND f.key IN ${sql.listed('m.ratings')}`;

/** Starts from the parts named, or else from the documents that mention what a rating refers to, such as a package. */
function sheetsMatching({ parts, ratings = [] }: PartSheetFilter, parameters: Parameters): string {
  const conditions = ratings.map(
    (rating) => `EXISTS (SELECT 1 FROM ${RATINGS} AND ${allOf(sql.factConditions(rating, parameters))})`,
  );
  const target = ratings.find(({ refersTo }) => refersTo !== undefined)?.refersTo;
  let source = 'entity e CROSS JOIN mention m ON m.entity = e.handle';
  if (parts) {
    conditions.push(`e.id IN ${sql.listed(parameters.bind(JSON.stringify(parts)))}`);
  } else if (target !== undefined) {
    source = 'mention via CROSS JOIN mention m ON m.document = via.document CROSS JOIN entity e ON e.handle = m.entity';
    conditions.push(`via.entity = ${sql.handleOf(parameters.bind(target))}`);
  }
  // The plus sign keeps SQLite from walking every part when a few are named.
  return `${source} CROSS JOIN document d ON d.serial = m.document
    WHERE m.describes AND ${parts ? '+' : ''}e.type = 'Part' AND ${allOf(conditions)}`;
}

export const partReads = (db: Connection) =>
  ({
    findPartSheets(filter, order, window) {
      const parameters = new Parameters();
      const source = sheetsMatching(filter, parameters);
      const key = `e.sort_key || ' ' || d.id`;
      const columns = `${key} AS key, ${sql.entityJson('e')} AS part, d.id AS document, m.ratings`;
      let query: string;
      if (order) {
        const highest = `(SELECT max(f.magnitude) FROM ${RATINGS} AND f.label = ${parameters.bind(order.label)})`;
        const rank = `coalesce(${order.descending ? '-' : ''}${highest}, ${parameters.bind(UNRANKED)})`;
        query = sql.windowed(`SELECT ${rank} AS rank, ${columns} FROM ${source}`, window, parameters);
      } else {
        const part = window.key.slice(0, Math.max(0, window.key.lastIndexOf(' ')));
        query = `SELECT ${columns} FROM ${source} AND e.sort_key >= ${parameters.bind(part)}
          AND ${key} > ${parameters.bind(window.key)} ORDER BY e.sort_key, d.id LIMIT ${parameters.bind(window.limit)}`;
      }
      return db
        .all<sql.KeyedRow<Record<'part' | 'document' | 'ratings', string>>>(query, parameters.values)
        .map((row) =>
          sql.keyed({ ...row, part: sql.entityIn(row.part), ratings: JSON.parse(row.ratings) as string[] }),
        );
    },

    countPartSheets(filter) {
      const parameters = new Parameters();
      return db.result(`SELECT count(*) AS result FROM ${sheetsMatching(filter, parameters)}`, parameters.values);
    },
  }) satisfies Partial<Reads>;
