import type { Reads } from '../engine.js';
import { entityMap, parseRelation, type RelationMap, resultsOf, type Run, typeName } from './fragments.js';

const RELATION = `{type: type(r), from: head([n IN [startNode(r)] | ${entityMap('n')}]),
  to: head([n IN [endNode(r)] | ${entityMap('n')}]), supports: r.supports}`;

export const paths = (run: Run) =>
  ({
    async shortestPaths({ from, to, maxSteps, limit, through }, considered) {
      // Cypher takes neither types nor a length as a parameter, so both are made from checked names and a number.
      const types = [...new Set(through)].sort().map(typeName).join('|');
      const found = await resultsOf<RelationMap[]>(
        run(
          `MATCH (a:Entity {id: $from}) MATCH (b:Entity {id: $to})
           MATCH path = allShortestPaths((a)-[:${types}*..${Math.floor(maxSteps)}]-(b))
           WITH relationships(path) AS steps LIMIT toInteger($considered)
           WITH steps,
             reduce(least = 1.0, r IN steps | CASE WHEN r.confidence < least THEN r.confidence ELSE least END) AS weakest,
             reduce(key = '', r IN steps | key + startNode(r).id + ' ' + type(r) + ' ' + endNode(r).id + ' ') AS key
           ORDER BY weakest DESC, key LIMIT toInteger($limit)
           RETURN [r IN steps | ${RELATION}] AS result`,
          { from, to, limit, considered },
        ),
      );
      return found.map((path) => path.map(parseRelation));
    },
  }) satisfies Partial<Reads>;
