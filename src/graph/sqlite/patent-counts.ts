import type { Reads } from '../engine.js';
import { allOf, Parameters } from '../parameters.js';
import type { PatentFilter, PatentGrouping } from '../queries.js';
import { LAST_CHARACTER, namePrefix } from '../sort-key.js';
import { documentsMatching } from './document-reads.js';
import * as sql from './fragments.js';
import type { LongReads } from './long-reads.js';

/** Gives each group's `holder`, `year` and `count`. */
function groups(filter: PatentFilter, by: PatentGrouping, parameters: Parameters): string {
  const { ipcPrefix, cpcPrefix, filed = {}, holder, documents, families } = filter;
  const narrowed = (ipcPrefix ?? cpcPrefix ?? holder) !== undefined;
  // The unary plus disables an index, so that SQLite does not scan all patents when a class or holder is narrower.
  const conditions = [`${narrowed ? '+' : ''}p.type = 'Patent'`, 'm.describes'];
  for (const [type, symbol] of Object.entries({ CLASSIFIED_AS: ipcPrefix, CPC_CLASSIFIED_AS: cpcPrefix })) {
    if (symbol === undefined) continue;
    const prefix = namePrefix(symbol);
    conditions.push(`p.handle IN (
          SELECT r.leaf FROM entity c CROSS JOIN relation r ON r.hub = c.handle AND r.type = '${type}'
          WHERE c.type = 'IpcClass' AND c.sort_key >= ${parameters.bind(prefix)}
            AND c.sort_key < ${parameters.bind(prefix + LAST_CHARACTER)})`);
  }
  if (holder !== undefined) {
    conditions.push(
      `p.handle IN (SELECT leaf FROM relation WHERE hub ${sql.isAnyOf(holder, parameters)} AND type = 'HOLDS')`,
    );
  }
  if (filed.from !== undefined) conditions.push(`m.filed >= ${parameters.bind(filed.from)}`);
  if (filed.to !== undefined) conditions.push(`m.filed <= ${parameters.bind(filed.to)}`);

  const described = documents
    ? `(SELECT d.serial FROM ${documentsMatching(documents, parameters).source}) fitting
       CROSS JOIN mention m INDEXED BY description_by_document ON m.document = fitting.serial
       CROSS JOIN entity p ON p.handle = m.entity`
    : 'entity p CROSS JOIN mention m ON m.entity = p.handle';
  const application = `(SELECT min(a.id) FROM relation r JOIN entity a ON a.handle = r.hub
    WHERE r.leaf = p.handle AND r.type = 'PUBLISHED_AS')`;
  const source = `FROM ${described} WHERE ${allOf(conditions)}`;
  // A window function pairs each patent with its family key. With a join, SQLite may scan all keys for each patent.
  const patents = families
    ? `SELECT handle, filed, coalesce(max(family) OVER (PARTITION BY id), id) AS counted
       FROM (SELECT p.id, p.handle, m.filed, NULL AS family ${source}
         UNION ALL SELECT key, NULL, NULL, value FROM json_each(${parameters.bind(JSON.stringify(families))}))`
    : `SELECT p.handle, m.filed, coalesce(${application}, p.id) AS counted ${source}`;
  return `SELECT ${by.applicant ? 'held.hub' : 'NULL'} AS holder,
      ${by.year ? 'CAST(substr(patent.filed, 1, 4) AS INTEGER)' : 'NULL'} AS year, count(DISTINCT counted) AS count
    FROM (${patents}) patent
    ${by.applicant ? `LEFT JOIN relation held ON held.leaf = patent.handle AND held.type = 'HOLDS'` : ''}
    WHERE patent.handle IS NOT NULL GROUP BY 1, 2`;
}

export const patentCounts = (db: LongReads) =>
  ({
    async countPatents(filter, by, { listed, limit }) {
      const parameters = new Parameters();
      // A group's serial is its applicant's handle, followed by the four digits of its year.
      const query = `
        SELECT coalesce(holder, 0) * 10000 + coalesce(year, 0) AS serial, ${sql.entityJson('e')} AS applicant, year, count
        FROM (${groups(filter, by, parameters)}) LEFT JOIN entity e ON e.handle = holder
        WHERE serial NOT IN ${sql.listOf(listed, parameters)}
        ORDER BY count DESC, e.sort_key NULLS LAST, year NULLS LAST LIMIT ${parameters.bind(limit)}`;
      type Row = { serial: number; applicant: string | null; year: number | null; count: number };
      const rows = await db.all<Row>(query, parameters.values);
      return rows.map(({ serial, applicant, ...group }) => ({
        serial,
        item: { applicant: sql.parseOptionalEntity(applicant), ...group },
      }));
    },

    countPatentGroups(filter, by) {
      const parameters = new Parameters();
      return db.result(`SELECT count(*) AS result FROM (${groups(filter, by, parameters)})`, parameters.values);
    },
  }) satisfies Partial<Reads>;
