import { hubOf, type RelationType } from '../../domain/document-graph.js';
import type { Entity } from '../../domain/entity.js';
import { groupsOf } from '../../domain/grouped-by.js';
import { SUCCESSION_TYPES } from '../../domain/ownership.js';
import { type Outdated, OUTDATED_BY, RULE_VERSIONS } from '../../domain/rule-versions.js';
import type { CountedRows, FoundRelation, ForId } from '../engine.js';
import { type Comparison, comparisonsOf } from '../fact-comparisons.js';
import type { Keyed, Window } from '../listing.js';
import { type Parameters, quoted } from '../parameters.js';
import type { AnyOf, FactCondition } from '../queries.js';
import type { Connection } from './connection.js';

/** Lists are bound as JSON, so that one statement serves any length. */
export const jsonList = (placeholder: string): string => `(SELECT value FROM json_each(${placeholder}))`;
export const listOf = (items: readonly unknown[], parameters: Parameters): string =>
  jsonList(parameters.bind(JSON.stringify(items)));
export const IDS = jsonList('$ids');
export const idList = (ids: readonly unknown[]) => ({ ids: JSON.stringify(ids) });

/** Rows that are inserted together are numbered after this, as SQLite itself would number them. */
export const lastSerial = (db: Connection, table: 'document' | 'fact' | 'record' | 'spelling'): number =>
  db.result(`SELECT coalesce(max(serial), 0) AS result FROM ${table}`);

/** The columns of a FoundDocument. */
export const DOCUMENT = `d.id, d.name, d.media_type AS mediaType, d.class, d.page_count AS pageCount,
  coalesce(d.file || ' ' || d.index_in_file || ' ' || d.documents_in_file || ' ' || d.first_page, '') AS origin`;

/** Tests whether the document `d` was made by older rules. Each side of an OR is a range of an index. */
export const outdated = (by: Outdated): string =>
  `(${OUTDATED_BY[by].map((rules) => `d.${rules}_version < ${RULE_VERSIONS[rules]}`).join(' OR ')})`;

/** An entity as one JSON column for `parseEntity`; null if an outer join found none. */
export const entityJson = (e: string): string =>
  `iif(${e}.id IS NULL, NULL, json_object('id', ${e}.id, 'type', ${e}.type, 'name', ${e}.name))`;
export const parseEntity = (json: string): Entity => JSON.parse(json) as Entity;
export const parseOptionalEntity = (json: string | null): Entity | null => (json === null ? null : parseEntity(json));

export const handleOf = (placeholder: string): string => `(SELECT handle FROM entity WHERE id = ${placeholder})`;

/** Follows a handle column. One entity is compared with `=`, since only then does SQLite use the index's order. */
export const isAnyOf = (entities: AnyOf, parameters: Parameters): string =>
  typeof entities === 'string'
    ? `= ${handleOf(parameters.bind(entities))}`
    : `IN (SELECT handle FROM entity WHERE id IN ${listOf(entities, parameters)})`;

/** The handles of the entities that people have dismissed. */
export const DISMISSED = '(SELECT handle FROM entity WHERE dismissed)';

/** The condition of the partial index `relation_of_succession`, which only a statement that repeats it can use. */
export const IS_SUCCESSION = `type IN (${quoted(SUCCESSION_TYPES)})`;

/** The mentions `named` of the entity that the fact `f` refers to. */
export const REFERRED = `mention named WHERE named.document = f.document AND f.key IN ${jsonList('named.facts')}`;

export const comparisonTests = (comparisons: readonly Comparison[], parameters: Parameters): string[] =>
  comparisons.map(([field, operator, value]) => `f.${field} ${operator} ${parameters.bind(value)}`);

/** A condition's tests on the fact `f`. */
export function factConditions(condition: FactCondition, parameters: Parameters): string[] {
  const conditions = comparisonTests(comparisonsOf(condition), parameters);
  if (condition.refersTo !== undefined) {
    conditions.push(`EXISTS (SELECT 1 FROM ${REFERRED} AND named.entity ${isAnyOf(condition.refersTo, parameters)})`);
  }
  return conditions;
}

/** Wraps a query that has the columns `rank` and `key`, to return one window of it. */
export function windowed(
  query: string,
  { rank, key, limit }: Window,
  parameters: Parameters,
  keysDescend = false,
): string {
  const bound = parameters.bind(rank);
  return `SELECT * FROM (${query}) WHERE rank > ${bound} OR (rank = ${bound} AND key ${keysDescend ? '<' : '>'} ${parameters.bind(key)})
    ORDER BY rank, key ${keysDescend ? 'DESC' : ''} LIMIT ${parameters.bind(limit)}`;
}

export type KeyedRow<Row> = Row & { rank?: number; key: string };

export function toKeyed<Row>({ rank = 0, key, ...item }: KeyedRow<Row>): Keyed<Row> {
  return { rank, key, item: item as Row };
}

/** Groups the rows of an outer join by `of`. An id whose page is empty has one row, for which `read` returns `[]`. */
export const countedPerId = <Row extends ForId<{ total: number }>, T>(
  rows: Row[],
  read: (row: Row) => Keyed<T> | never[],
): ForId<CountedRows<T>>[] =>
  groupsOf(rows, ({ of }) => of).map((own) => ({ of: own[0]!.of, total: own[0]!.total, rows: own.flatMap(read) }));

export interface RelationColumns {
  type: RelationType;
  hub: string;
  leaf: string;
  supports: string;
}

/** The columns and joins that make a FoundRelation of the relation `r`. */
export const RELATION = `r.type, ${entityJson('hub')} AS hub, ${entityJson('leaf')} AS leaf, r.supports`;
export const RELATION_ENDS = 'JOIN entity hub ON hub.handle = r.hub JOIN entity leaf ON leaf.handle = r.leaf';

export function parseRelation({ type, hub, leaf, supports }: RelationColumns): FoundRelation {
  const [from, to] = hubOf(type) === 'from' ? [hub, leaf] : [leaf, hub];
  return { type, from: parseEntity(from), to: parseEntity(to), supports: `[${supports}]` };
}
