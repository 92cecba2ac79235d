import type { Reads } from '../engine.js';
import { allOf, Parameters } from '../parameters.js';
import type { PatentFilter, PatentGrouping } from '../queries.js';
import { LAST_CHARACTER, namePrefix } from '../sort-key.js';
import { documentsMatching } from './document-reads.js';
import * as cypher from './fragments.js';

/** Gives each group's applicant `e`, `year` and `count`. */
function groups(filter: PatentFilter, by: PatentGrouping, parameters: Parameters): string {
  const { ipcPrefix, cpcPrefix, filed = {}, holder, documents, families } = filter;
  const starts: string[] = [];
  for (const [type, symbol] of Object.entries({ CLASSIFIED_AS: ipcPrefix, CPC_CLASSIFIED_AS: cpcPrefix })) {
    if (symbol === undefined) continue;
    const prefix = namePrefix(symbol);
    starts.push(`MATCH (c:Entity)<-[:${type}]-(p)
          WHERE c.type = 'IpcClass' AND ${parameters.bind(prefix)} <= c.sortKey < ${parameters.bind(prefix + LAST_CHARACTER)}`);
  }
  if (holder !== undefined) starts.push(`${cypher.eachEntity('holder', holder, parameters)}-[:HOLDS]->(p)`);
  const dates = [];
  if (filed.from !== undefined) dates.push(`m.filed >= ${parameters.bind(filed.from)}`);
  if (filed.to !== undefined) dates.push(`m.filed <= ${parameters.bind(filed.to)}`);
  if (documents) starts.unshift(`${documentsMatching(documents, parameters).source} MATCH (d)-[:DESCRIBES]->(p)`);
  const distinct = ` WITH DISTINCT ${documents ? 'd, p' : 'p'} `;

  return `${starts.join(distinct) || 'MATCH (p:Patent)'} ${distinct}
    MATCH (p:Patent)<-[m:DESCRIBES]-(d) WHERE ${allOf(dates)}
    ${families ? '' : 'OPTIONAL MATCH (a)-[:PUBLISHED_AS]->(p)'}
    WITH p, m, coalesce(${families ? `${parameters.bind(families)}[p.id]` : 'min(a.id)'}, p.id) AS counted
    ${by.applicant ? 'OPTIONAL MATCH (e)-[:HOLDS]->(p)' : ''}
    WITH ${by.applicant ? 'e' : 'null'} AS e, ${by.year ? 'toInteger(left(m.filed, 4))' : 'null'} AS year,
      count(DISTINCT counted) AS count`;
}

export const patentCounts = (run: cypher.Run) =>
  ({
    async countPatents(filter, by, { listed, limit }) {
      const parameters = new Parameters();
      // A group's serial is its applicant's handle, followed by the four digits of its year.
      const rows = await run<{ serial: number; applicant: string; year: number; count: number }>(
        `${groups(filter, by, parameters)}
         WITH *, coalesce(e.handle, 0) * 10000 + coalesce(year, 0) AS serial WHERE NOT serial IN ${parameters.bind(listed)}
         WITH * ORDER BY count DESC, e.sortKey, year ${cypher.limitClause(limit, parameters)}
         RETURN serial, ${by.applicant ? `CASE WHEN e IS NULL THEN '' ELSE ${cypher.PACKED_ENTITY} END` : `''`} AS applicant,
           coalesce(year, 0) AS year, count`,
        parameters.values,
      );
      return rows.map(({ serial, applicant: packed, year, count }) => {
        const applicant = packed ? cypher.parseEntity(cypher.unpackFields(packed)) : null;
        return { serial, item: { applicant, year: year || null, count } };
      });
    },

    countPatentGroups(filter, by) {
      const parameters = new Parameters();
      return cypher.resultOf(run(`${groups(filter, by, parameters)} RETURN count(*) AS result`, parameters.values));
    },
  }) satisfies Partial<Reads>;
