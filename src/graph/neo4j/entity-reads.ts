import { ENTITY_TYPES } from '../../domain/fact.js';
import type { ForId, Reads } from '../engine.js';
import { Parameters } from '../parameters.js';
import type { EntityFilter } from '../queries.js';
import { LAST_CHARACTER, namePrefix } from '../sort-key.js';
import { ENTITIES_APART } from './decisions.js';
import * as cypher from './fragments.js';
import type { Projection, SharedLookups } from './shared-lookups.js';

/** The index is by type, so a list of all entities takes one page per type and merges them. */
const ENTITIES = `MATCH (e:Entity) WHERE e.type = type AND e.sortKey > $after AND $from < e.sortKey < $to AND e.dismissed IS NULL
  AND ($described IS NULL OR $described = (COUNT { (e)<-[:DESCRIBES]-() } > 0))`;

function entityValues({ type, namePrefix: name = '', described }: EntityFilter, after: string) {
  const from = namePrefix(name);
  return { types: type ? [type] : ENTITY_TYPES, after, from, to: from + LAST_CHARACTER, described: described ?? null };
}

const mentionsBy = (type: string): string => `
  MATCH (d)-[r:${type}]->() USING INDEX r:${type}(place) WHERE ${cypher.placesAfter('$key')}
  RETURN d, r ORDER BY r.place LIMIT toInteger($limit)`;

/** The best suggestion for each pair of separate entities that nobody has kept apart. */
const openSuggestions = (start: string): string => `
  WITH ${ENTITIES_APART} AS apart
  ${start}
  MATCH (a)-[g:MAY_MATCH]->(b) MATCH (a)-[:NAMES]->(p) MATCH (b)-[:NAMES]->(q) WHERE p <> q AND coalesce(p.dismissed, q.dismissed) IS NULL
  WITH a, b, g, p, q, apart, CASE WHEN p.id < q.id THEN [p.id, q.id] ELSE [q.id, p.id] END AS pair WHERE NOT pair IN apart
  WITH * ORDER BY g.score DESC, a.id, b.id
  WITH pair, head(collect({
    first: a.id, second: b.id, score: g.score, reasons: g.reasons, entities: [${cypher.entityMap('p')}, ${cypher.entityMap('q')}]
  })) AS best
  WITH collect(best) AS open`;

const FLAGGED_ENTITY = cypher.packFields(cypher.PACKED_ENTITY, `CASE WHEN e.dismissed THEN 'x' ELSE '' END`);
export const ENTITY: Projection = { expression: FLAGGED_ENTITY };
const DESCRIBING: Projection = { expression: `[(e)<-[:DESCRIBES]-(d) | ${cypher.PACKED_DOCUMENT}]` };

/** Ids that are not an entity's own: a spelling's, or one that a merge has retired. */
const FORMER_IDS = `
  UNWIND $ids AS of
  WITH of, coalesce(
    head(COLLECT { MATCH (:Spelling {id: of})-[:NAMES]->(named) RETURN named }),
    head(COLLECT { MATCH (former:Redirect {id: of}) MATCH (:Spelling {id: former.entity})-[:NAMES]->(heir) RETURN heir })) AS e
  WHERE e IS NOT NULL RETURN of, ${FLAGGED_ENTITY} AS found`;

export const entityReads = (run: cypher.Run, shared: SharedLookups) =>
  ({
    async entities(ids) {
      const current = await shared.project<string>('Entity', ids, ENTITY);
      const known = new Set(current.map(({ of }) => of));
      const others = ids.filter((id) => !known.has(id));
      const former = others.length === 0 ? [] : await run<ForId<{ found: string }>>(FORMER_IDS, { ids: others });
      return [...current, ...former].map(({ of, found }) => {
        const fields = cypher.unpackFields(found);
        return { of, entity: cypher.parseEntity(fields), dismissed: fields[3] !== '' };
      });
    },

    findEntities: (filter, { key, limit }) =>
      run(
        `UNWIND $types AS type
         CALL (type) { ${ENTITIES} RETURN e ORDER BY e.type, e.sortKey LIMIT toInteger($limit) }
         WITH e ORDER BY e.sortKey LIMIT toInteger($limit)
         RETURN 0 AS rank, e.sortKey AS key, ${cypher.entityMap('e')} AS item`,
        { ...entityValues(filter, key), limit },
      ),

    countEntities: (filter) =>
      cypher.resultOf(run(`UNWIND $types AS type ${ENTITIES} RETURN count(*) AS result`, entityValues(filter, ''))),

    documentsOf: (ids, { key, limit }) =>
      run(
        `MATCH (e:Entity) WHERE e.id IN $ids
         RETURN e.id AS of, COUNT { (e)<-[:DESCRIBES]-() } + COUNT { (e)<-[:MENTIONS]-() } AS total, COLLECT {
           CALL (e) { ${mentionsBy('DESCRIBES')} UNION ALL ${mentionsBy('MENTIONS')} }
           RETURN {rank: 0, key: d.sortKey, item: ${cypher.DOCUMENT}} ORDER BY r.place LIMIT toInteger($limit)
         } AS rows`,
        { ids, key, limit },
      ),

    describing: async (ids) =>
      (await shared.project<string[]>('Entity', ids, DESCRIBING)).flatMap(({ of, found }) =>
        found.map((row) => ({ of, document: cypher.parseDocument(cypher.unpackFields(row)) })),
      ),

    findSuggestions(entities, window) {
      const parameters = new Parameters();
      const start = entities
        ? `MATCH (e:Entity)<-[:NAMES]-()-[g:MAY_MATCH]-() WHERE e.id IN ${parameters.bind(entities)} WITH DISTINCT apart, g`
        : '';
      return cypher.resultOf(
        run(
          `${openSuggestions(start)}
           RETURN {total: size(open), rows: COLLECT {
             UNWIND open AS item WITH item, -item.score AS rank, item.first + ' ' + item.second AS key
             ${cypher.windowed(window, parameters)} RETURN {rank: rank, key: key, item: item}
           }} AS result`,
          parameters.values,
        ),
      );
    },
  }) satisfies Partial<Reads>;
