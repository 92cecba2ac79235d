import type { Entity } from '../../domain/entity.js';
import { ENTITY_TYPES } from '../../domain/fact.js';
import type { FoundDocument, ForId, Reads } from '../engine.js';
import { allOf, Parameters } from '../parameters.js';
import type { EntityFilter, OpenSuggestion } from '../queries.js';
import { LAST_CHARACTER, namePrefix } from '../sort-key.js';
import type { Connection } from './connection.js';
import { ENTITIES_APART } from './decisions.js';
import * as sql from './fragments.js';
import type { LongReads } from './long-reads.js';

const IS_DESCRIBED = 'EXISTS (SELECT 1 FROM mention m WHERE m.entity = handle AND m.describes)';

/** `after` and the prefix make one lower bound, because SQLite would seek to only one of two. */
function entitiesMatching(filter: EntityFilter, type: string, after: string, parameters: Parameters): string {
  const prefix = namePrefix(filter.namePrefix ?? '');
  return allOf([
    `type = ${parameters.bind(type)}`,
    `sort_key > max(${parameters.bind(prefix)}, ${parameters.bind(after)})`,
    `sort_key < ${parameters.bind(prefix + LAST_CHARACTER)}`,
    `handle NOT IN ${sql.DISMISSED}`,
    ...(filter.described === undefined ? [] : [`${filter.described ? '' : 'NOT '}${IS_DESCRIBED}`]),
  ]);
}

/** The index is by type, so a list of all entities takes one page per type and merges them. */
const forEachType = ({ type }: EntityFilter, select: (type: string) => string): string =>
  (type ? [type] : ENTITY_TYPES).map((each) => `SELECT * FROM (${select(each)})`).join(' UNION ALL ');

type CountedRow<Row> = ForId<Row & { total: number; key: string | null }>;

const degree = (kind: string): string =>
  `coalesce((SELECT count FROM degree WHERE entity = e.handle AND kind = ${kind}), 0)`;

/** Suggestions between separate entities that nobody has kept apart. `place` is 1 for the best of each pair. */
const openSuggestions = (among: string): string => `
  SELECT -g.score AS rank, g.first || ' ' || g.second AS key, g.first, g.second, g.score, g.reasons,
    a.entity AS a, b.entity AS b,
    row_number() OVER (PARTITION BY min(a.entity, b.entity), max(a.entity, b.entity)
                       ORDER BY g.score DESC, g.first, g.second) AS place
  FROM suggestion g CROSS JOIN spelling a ON a.id = g.first CROSS JOIN spelling b ON b.id = g.second
  WHERE ${among} AND a.entity <> b.entity AND a.entity NOT IN ${sql.DISMISSED} AND b.entity NOT IN ${sql.DISMISSED}
    AND (min(a.entity, b.entity), max(a.entity, b.entity)) NOT IN (${ENTITIES_APART})`;

export const entityReads = (db: Connection, long: LongReads) =>
  ({
    entities: (ids) =>
      db
        .all<ForId<Omit<Entity, 'dismissed'> & { dismissed: number }>>(
          `SELECT wanted.value AS of, e.id, e.type, e.name, e.dismissed FROM json_each($ids) wanted CROSS JOIN entity e ON e.handle = coalesce(
             ${sql.handleOf('wanted.value')},
             (SELECT entity FROM spelling WHERE id = wanted.value),
             (SELECT s.entity FROM redirect r JOIN spelling s ON s.id = r.entity WHERE r.id = wanted.value))`,
          sql.idList(ids),
        )
        .map(({ of, dismissed, ...entity }) => ({ of, entity, dismissed })),

    findEntities(filter, { key, limit }) {
      const parameters = new Parameters();
      const most = parameters.bind(limit);
      const pages = forEachType(
        filter,
        (type) => `SELECT sort_key AS key, id, type, name FROM entity
        WHERE ${entitiesMatching(filter, type, key, parameters)} ORDER BY sort_key LIMIT ${most}`,
      );
      const query = `${pages} ORDER BY key LIMIT ${most}`;
      return db.all<sql.KeyedRow<Entity>>(query, parameters.values).map(sql.toKeyed);
    },

    countEntities(filter) {
      const parameters = new Parameters();
      const counts = forEachType(
        filter,
        (type) => `SELECT count(*) AS count FROM entity WHERE ${entitiesMatching(filter, type, '', parameters)}`,
      );
      const query = `SELECT sum(count) AS result FROM (${counts})`;
      return long.result(query, parameters.values);
    },

    documentsOf(ids, { key, limit }) {
      const rows = db.all<CountedRow<FoundDocument>>(
        `SELECT e.id AS of, ${degree("''")} AS total, d.sort_key AS key, ${sql.DOCUMENT}
         FROM entity e LEFT JOIN document d ON d.serial IN (
           SELECT document FROM mention WHERE entity = e.handle AND document_key > $key ORDER BY document_key LIMIT $limit)
         WHERE e.id IN ${sql.IDS} ORDER BY key`,
        { ...sql.idList(ids), key, limit },
      );
      return sql.countedPerId(rows, (row) => (row.key === null ? [] : { rank: 0, key: row.key, item: row }));
    },

    describing: (ids) =>
      db
        .all<ForId<FoundDocument>>(
          `SELECT e.id AS of, ${sql.DOCUMENT} FROM entity e JOIN mention m ON m.entity = e.handle AND m.describes
           JOIN document d ON d.serial = m.document WHERE e.id IN ${sql.IDS}`,
          sql.idList(ids),
        )
        .map(({ of, ...document }) => ({ of, document })),

    relationsOf(ids, type, end, { key, limit }) {
      const farKey = end === 'hub' ? 'leaf_key' : 'hub_key';
      const own = `FROM relation WHERE ${end} = e.handle AND type = $type`;
      const rows = db.all<CountedRow<sql.RelationColumns>>(
        `SELECT e.id AS of, ${end === 'hub' ? degree('$type') : `(SELECT count(*) ${own})`} AS total,
           r.${farKey} AS key, ${sql.RELATION}
         FROM entity e LEFT JOIN relation r ON r.rowid IN (SELECT rowid ${own} AND ${farKey} > $key ORDER BY ${farKey} LIMIT $limit)
         ${sql.RELATION_ENDS.replaceAll('JOIN', 'LEFT JOIN')}
         WHERE e.id IN ${sql.IDS} ORDER BY key`,
        { ...sql.idList(ids), type, key, limit },
      );
      return sql.countedPerId(rows, (row) =>
        row.key === null ? [] : { rank: 0, key: row.key, item: sql.parseRelation(row) },
      );
    },

    async findSuggestions(entities, window) {
      const parameters = new Parameters();
      const own =
        entities &&
        `(SELECT s.id FROM entity e JOIN spelling s ON s.entity = e.handle WHERE e.id IN ${sql.listOf(entities, parameters)})`;
      const best = `SELECT * FROM (${openSuggestions(own ? `(g.first IN ${own} OR g.second IN ${own})` : 'true')}) WHERE place = 1`;
      type Row = sql.KeyedRow<Omit<OpenSuggestion, 'reasons' | 'entities'> & Record<'reasons' | 'a' | 'b', string>>;
      const page = `SELECT rank, key, first, second, score, reasons, ${sql.entityJson('ea')} AS a, ${sql.entityJson('eb')} AS b
        FROM (${sql.windowed(best, window, parameters)}) JOIN entity ea ON ea.handle = a JOIN entity eb ON eb.handle = b
        ORDER BY rank, key`;
      const { total, rows } = await long.inReadTransaction(async (db) => ({
        total: await db.result<number>(`SELECT count(*) AS result FROM (${best})`, parameters.values),
        rows: await db.all<Row>(page, parameters.values),
      }));
      return {
        total,
        rows: rows.map(({ a, b, reasons, ...row }) =>
          sql.toKeyed<OpenSuggestion>({
            ...row,
            reasons: JSON.parse(reasons) as string[],
            entities: [sql.parseEntity(a), sql.parseEntity(b)],
          }),
        ),
      };
    },
  }) satisfies Partial<Reads>;
