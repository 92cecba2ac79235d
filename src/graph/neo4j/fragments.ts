import { hubOf, RELATION_NAME, type RelationType } from '../../domain/document-graph.js';
import type { Entity } from '../../domain/entity.js';
import { badInput } from '../../domain/errors.js';
import type { EntityType } from '../../domain/fact.js';
import { SUCCESSION_TYPES } from '../../domain/ownership.js';
import { type Outdated, OUTDATED_BY, RULE_VERSIONS } from '../../domain/rule-versions.js';
import type { FoundDocument, FoundRelation } from '../engine.js';
import { type Comparison, comparisonsOf } from '../fact-comparisons.js';
import type { Window } from '../listing.js';
import type { Parameters } from '../parameters.js';
import { type AnyOf, type FactCondition, toIds } from '../queries.js';

/** Runs a statement and gives its rows. The driver sends every number as a float, hence `toInteger` here and there. */
export type Run = <Row>(cypher: string, values?: Record<string, unknown>) => Promise<Row[]>;
/** Queues a statement whose only parameter is `$rows`. */
export type Send = (cypher: string, rows: unknown) => void;

/** The column `result` of the only row. */
export const resultOf = async <T>(rows: Promise<{ result: T }[]>): Promise<T> => (await rows)[0]!.result;
export const resultsOf = async <T>(rows: Promise<{ result: T }[]>): Promise<T[]> =>
  (await rows).map(({ result }) => result);

export const entityMap = (e: string): string => `${e} {.id, .type, .name}`;
/** Most documents have none, and looking for a missing property reads all of a node's others. So only one is looked for. */
const ORIGIN = `CASE WHEN d.file IS NULL THEN ''
  ELSE coalesce(d.file + ' ' + d.indexInFile + ' ' + d.documentsInFile + ' ' + d.firstPage, '') END`;
/** The fields of a FoundDocument. */
export const DOCUMENT_FIELDS = `.id, .name, .mediaType, class: coalesce(d.class, ''), .pageCount, origin: ${ORIGIN}`;
export const DOCUMENT = `d {${DOCUMENT_FIELDS}}`;
export const MENTION = 'DESCRIBES|MENTIONS';
/** A fact is a path of three nodes and two edges from its document. The document's many records are not visited. */
export const factOf = (document: string): string => `(${document})-[:HAS_FIELD]->(l:Label&!RowLabel)-[i:IS]->(v:Value)`;
export const FACT = factOf('d');
/**
 * FACT for a statement that starts from `d`; only a RowLabel has a `kind`. It names no node label, because a plan made
 * on a nearly empty graph would scan that label for every document, until Neo4j replans.
 */
export const OWN_FACT = '(d)-[:HAS_FIELD]->(l WHERE l.kind IS NULL)-[i:IS]->(v)';

/** Matches the successions `r`. Another program in the same database may have relationships of these types. */
export const SUCCESSIONS = `MATCH (a)-[r:${SUCCESSION_TYPES.join('|')}]->(b) WHERE r.supports IS NOT NULL`;

/** Tests whether the document `d` was made by older rules. Each side of an OR is a range of an index. */
export const outdated = (by: Outdated): string =>
  `(${OUTDATED_BY[by].map((rules) => `d.${rules}Version < ${RULE_VERSIONS[rules]}`).join(' OR ')})`;

/**
 * Joins several texts with NUL, which no stored text contains. The server and the driver cost more per value than per
 * byte, so the commonest queries return their rows like this.
 */
export const packFields = (...texts: string[]): string => texts.join(` + '\\u0000' + `);
export const unpackFields = (row: string): string[] => row.split('\0');

export const entityFields = (e: string): string[] => [`${e}.id`, `${e}.type`, `${e}.name`];
export const PACKED_ENTITY = packFields(...entityFields('e'));
export const parseEntity = ([id, type, name]: readonly string[]): Entity => ({
  id: id!,
  type: type as EntityType,
  name: name!,
});

const PACKED_FIELDS = ['d.id', 'd.name', 'd.mediaType', `coalesce(d.class, '')`, 'd.pageCount', ORIGIN];
export const PACKED_DOCUMENT = packFields(...PACKED_FIELDS);
export const afterDocument = (fields: readonly string[]): string[] => fields.slice(PACKED_FIELDS.length);

export function parseDocument([id, name, mediaType, className, pages, origin]: readonly string[]): FoundDocument {
  return { id: id!, name: name!, mediaType: mediaType!, class: className!, pageCount: Number(pages), origin: origin! };
}

export const jsonArray = (texts: readonly string[]): string => `[${texts.join()}]`;

/** A relation as a statement returns it: `supports` is still a list of JSON texts. */
export type RelationMap = Omit<FoundRelation, 'supports'> & { supports: string[] };
export const parseRelation = (found: RelationMap): FoundRelation => ({ ...found, supports: jsonArray(found.supports) });

/** A relationship type cannot be a parameter, and a model file or backup could supply any text, so it is checked. */
export function typeName(type: RelationType): string {
  if (RELATION_NAME.test(type)) return type;
  throw badInput(`"${type}" is no name for a relation. Use capitals, digits and "_".`);
}

/** From the `hub` to the `leaf` of a relation `r`. */
export const relationPattern = (type: RelationType, hub = 'hub', leaf = 'leaf'): string =>
  hubOf(type) === 'from' ? `(${hub})-[r:${typeName(type)}]->(${leaf})` : `(${hub})<-[r:${typeName(type)}]-(${leaf})`;

/**
 * An edge's `place` is its hub's handle, a colon and the other end's sort key. One hub's edges are thus a sorted range
 * of the index on `place`, which ends before the handle plus ";", the character after the colon.
 */
export const placeOf = (handle: number, key: string): string => `${handle}:${key}`;
export const placesAfter = (key: string): string =>
  `r.place > toString(e.handle) + ':' + ${key} AND r.place < toString(e.handle) + ';'`;

const FIELDS: Partial<Record<Comparison[0], string>> = { label: 'l.name', confidence: 'i.confidence' };

export const comparisonTests = (comparisons: readonly Comparison[], parameters: Parameters): string[] =>
  comparisons.map(
    ([field, operator, value]) => `${FIELDS[field] ?? `v.${field}`} ${operator} ${parameters.bind(value)}`,
  );

/** Whether a list of ids has any of these. */
export const anyAmong = (entities: AnyOf, list: string, parameters: Parameters): string =>
  `any(found IN ${list} WHERE found IN ${parameters.bind(toIds(entities))})`;

/** Matches each of these entities as the variable `e`. */
export const eachEntity = (e: string, entities: AnyOf, parameters: Parameters): string =>
  `UNWIND ${parameters.bind(toIds(entities))} AS ${e}Id MATCH (${e}:Entity {id: ${e}Id})`;

/** A condition's tests on a FACT. */
export function factConditions(condition: FactCondition, parameters: Parameters): string[] {
  const conditions = comparisonTests(comparisonsOf(condition), parameters);
  if (condition.refersTo !== undefined) {
    conditions.push(anyAmong(condition.refersTo, '[(v)-[:REFERS_TO]->(target) | target.id]', parameters));
  }
  return conditions;
}

export const limitClause = (limit: number, parameters: Parameters): string =>
  `LIMIT toInteger(${parameters.bind(limit)})`;

/** Follows a WITH that has the variables `rank` and `key`. */
export function windowed({ rank, key, limit }: Window, parameters: Parameters, keysDescend = false): string {
  const bound = parameters.bind(rank);
  return `WITH * WHERE rank > ${bound} OR (rank = ${bound} AND key ${keysDescend ? '<' : '>'} ${parameters.bind(key)})
    WITH * ORDER BY rank, key ${keysDescend ? 'DESC' : ''} ${limitClause(limit, parameters)}`;
}
