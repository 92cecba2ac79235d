import type { Reads } from '../engine.js';
import { allOf, Parameters } from '../parameters.js';
import { LAST_CHARACTER, namePrefix } from '../sort-key.js';
import * as cypher from './fragments.js';

export const patentCounts = (run: cypher.Run) =>
  ({
    countPatents({ ipcPrefix, filed = {}, holder }, by, limit) {
      const parameters = new Parameters();
      const starts: string[] = [];
      if (ipcPrefix !== undefined) {
        const prefix = namePrefix(ipcPrefix);
        starts.push(`MATCH (c:Entity)<-[:CLASSIFIED_AS]-(p)
          WHERE c.type = 'IpcClass' AND ${parameters.bind(prefix)} <= c.sortKey < ${parameters.bind(prefix + LAST_CHARACTER)}`);
      }
      if (holder !== undefined) starts.push(`MATCH (:Entity {id: ${parameters.bind(holder)}})-[:HOLDS]->(p)`);
      const dates = [];
      if (filed.from !== undefined) dates.push(`m.filed >= ${parameters.bind(filed.from)}`);
      if (filed.to !== undefined) dates.push(`m.filed <= ${parameters.bind(filed.to)}`);

      return run(
        `${starts.join(' ') || 'MATCH (p:Patent)'} WITH DISTINCT p
         MATCH (p:Patent)<-[m:DESCRIBES]-() WHERE ${allOf(dates)}
         OPTIONAL MATCH (a)-[:PUBLISHED_AS]->(p)
         WITH p, m, coalesce(min(a.id), p.id) AS application
         ${by.applicant ? 'OPTIONAL MATCH (e)-[:HOLDS]->(p)' : ''}
         WITH ${by.applicant ? 'e' : 'null'} AS e, ${by.year ? 'toInteger(left(m.filed, 4))' : 'null'} AS year,
           count(DISTINCT application) AS count
         ORDER BY count DESC, e.sortKey, year ${cypher.limited(limit, parameters)}
         RETURN ${by.applicant ? cypher.entityMap('e') : 'null'} AS applicant, year, count`,
        parameters.values,
      );
    },
  }) satisfies Partial<Reads>;
