import type { Reads } from '../engine.js';
import { UNRANKED } from '../listing.js';
import { allOf, Parameters } from '../parameters.js';
import type { PartSheetFilter } from '../queries.js';
import * as cypher from './fragments.js';

/** The facts that apply to the part of the edge `m`. Its list is quicker than APPLIES_TO, which all makers share. */
const RATINGS = `MATCH ${cypher.FACT} WHERE ${cypher.FACT_KEY} IN m.ratings`;

/** Starts from the parts named, or else from the documents that mention what a rating refers to, such as a package. */
function sheetsMatching({ parts, ratings = [] }: PartSheetFilter, from: string, parameters: Parameters): string {
  const conditions = ratings.map(
    (rating) => `EXISTS { ${RATINGS} AND ${allOf(cypher.factConditions(rating, parameters))} }`,
  );
  const target = ratings.find(({ refersTo }) => refersTo !== undefined)?.refersTo;
  let start = `MATCH (e:Entity) USING INDEX e:Entity(type, sortKey) WHERE e.type = 'Part' AND e.sortKey >= ${parameters.bind(from)}`;
  if (parts) start = `MATCH (e:Entity) WHERE e.id IN ${parameters.bind(parts)}`;
  else if (target !== undefined)
    start = `MATCH (:Entity {id: ${parameters.bind(target)}})<-[:${cypher.MENTION}]-(d) WITH d`;
  return `${start} MATCH (d)-[m:DESCRIBES]->(e) WHERE e:Part AND ${allOf(conditions)}`;
}

export const partReads = (run: cypher.Run) =>
  ({
    findPartSheets(filter, order, window) {
      const parameters = new Parameters();
      const key = `e.sortKey + ' ' + d.id`;
      let page: string;
      if (order) {
        const highest = `head(COLLECT { ${RATINGS} AND l.name = ${parameters.bind(order.label)} RETURN max(v.magnitude) })`;
        page = `${sheetsMatching(filter, '', parameters)}
          WITH d, m, e, coalesce(${order.descending ? '-' : ''}${highest}, ${parameters.bind(UNRANKED)}) AS rank, ${key} AS key
          ${cypher.windowed(window, parameters)}`;
      } else {
        const part = window.key.slice(0, Math.max(0, window.key.lastIndexOf(' ')));
        page = `${sheetsMatching(filter, part, parameters)} AND ${key} > ${parameters.bind(window.key)}
          WITH d, m, e ORDER BY e.type, e.sortKey, d.id ${cypher.limited(window.limit, parameters)}
          WITH *, 0 AS rank, ${key} AS key`;
      }
      return run(
        `${page} RETURN rank, key, {part: ${cypher.entityMap('e')}, document: d.id, ratings: m.ratings} AS item`,
        parameters.values,
      );
    },

    countPartSheets(filter) {
      const parameters = new Parameters();
      return cypher.resultOf(
        run(`${sheetsMatching(filter, '', parameters)} RETURN count(*) AS result`, parameters.values),
      );
    },
  }) satisfies Partial<Reads>;
