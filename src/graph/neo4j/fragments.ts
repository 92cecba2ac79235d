import { hubOf, RELATION_NAME, type RelationType } from '../../domain/document-graph.js';
import type { Entity } from '../../domain/entity.js';
import { FactloomError } from '../../domain/errors.js';
import type { EntityType } from '../../domain/fact.js';
import { type Outdated, OUTDATED_BY, RULE_VERSIONS } from '../../domain/rule-versions.js';
import type { FoundDocument } from '../engine.js';
import { type Comparison, comparisonsOf } from '../fact-comparisons.js';
import type { Window } from '../listing.js';
import type { Parameters } from '../parameters.js';
import { type AnyOf, type FactCondition, idsIn } from '../queries.js';

/** Runs a statement and gives its rows. The driver sends every number as a float, hence `toInteger` here and there. */
export type Run = <Row>(cypher: string, values?: Record<string, unknown>) => Promise<Row[]>;

/** The column `result` of the only row. */
export const resultOf = async <T>(rows: Promise<{ result: T }[]>): Promise<T> => (await rows)[0]!.result;
export const resultsOf = async <T>(rows: Promise<{ result: T }[]>): Promise<T[]> =>
  (await rows).map(({ result }) => result);

export const entityMap = (e: string): string => `${e} {.id, .type, .name}`;
const ORIGIN = `coalesce(d.file + ' ' + d.indexInFile + ' ' + d.documentsInFile + ' ' + d.firstPage, '')`;
/** The fields of a FoundDocument. */
export const DOCUMENT_FIELDS = `.id, .name, .mediaType, .class, .pageCount, origin: ${ORIGIN}`;
export const DOCUMENT = `d {${DOCUMENT_FIELDS}}`;
export const MENTION = 'DESCRIBES|MENTIONS';
/** A fact is the three nodes and two edges from its document `d`. The hundreds of records beside it are not visited. */
export const factOf = (document: string): string => `(${document})-[:HAS_FIELD]->(l:Label&!RowLabel)-[i:IS]->(v:Value)`;
export const FACT = factOf('d');
/**
 * The same, for a statement that starts from `d`; only a record's label has a `kind`. It names no node label, because a plan
 * that is made while the graph is nearly empty would scan that label for every document, until Neo4j plans it again.
 */
export const OWN_FACT = '(d)-[:HAS_FIELD]->(l WHERE l.kind IS NULL)-[i:IS]->(v)';

/** The documents `d` that these rules have outdated. Each side of an OR is a range of an index. */
export const outdated = (by: Outdated): string =>
  `(${OUTDATED_BY[by].map((rules) => `d.${rules}Version < ${RULE_VERSIONS[rules]}`).join(' OR ')})`;

/**
 * Several texts as one. The server and the driver spend more on each value of an answer than on its length, so the
 * rows of the commonest queries travel like this. No stored text holds NUL.
 */
export const packed = (...texts: string[]): string => texts.join(` + '\\u0000' + `);
export const unpacked = (row: string): string[] => row.split('\0');

export const entityFields = (e: string): string[] => [`${e}.id`, `${e}.type`, `${e}.name`];
export const PACKED_ENTITY = packed(...entityFields('e'));
export const entityIn = ([id, type, name]: readonly string[]): Entity => ({
  id: id!,
  type: type as EntityType,
  name: name!,
});

const PACKED_FIELDS = ['d.id', 'd.name', 'd.mediaType', `coalesce(d.class, '')`, 'd.pageCount', ORIGIN];
export const PACKED_DOCUMENT = packed(...PACKED_FIELDS);
export const afterDocument = (fields: readonly string[]): string[] => fields.slice(PACKED_FIELDS.length);

export function documentIn([id, name, mediaType, className, pages, origin]: readonly string[]): FoundDocument {
  return {
    id: id!,
    name: name!,
    mediaType: mediaType!,
    class: className || null,
    pageCount: Number(pages),
    origin: origin!,
  };
}

export const joined = (texts: readonly string[]): string => `[${texts.join()}]`;

/** A relationship's type cannot be a parameter, and a model file or a backup may hold any text as one. */
export function typeName(type: RelationType): string {
  if (RELATION_NAME.test(type)) return type;
  throw new FactloomError('BAD_INPUT', `"${type}" is no name for a relation. Use capitals, digits and "_".`);
}

/** From the `hub` to the `leaf` of a relation `r`. */
export const relationPattern = (type: RelationType, hub = 'hub', leaf = 'leaf'): string =>
  hubOf(type) === 'from' ? `(${hub})-[r:${typeName(type)}]->(${leaf})` : `(${hub})<-[r:${typeName(type)}]-(${leaf})`;

/** The places of one entity start with its handle and a colon, and end before the next character, a semicolon. */
export const placeOf = (handle: number, key: string): string => `${handle}:${key}`;
export const placesAfter = (key: string): string =>
  `r.place > toString(e.handle) + ':' + ${key} AND r.place < toString(e.handle) + ';'`;

const FIELDS: Partial<Record<Comparison[0], string>> = { label: 'l.name', confidence: 'i.confidence' };

export const compared = (comparisons: readonly Comparison[], parameters: Parameters): string[] =>
  comparisons.map(
    ([field, operator, value]) => `${FIELDS[field] ?? `v.${field}`} ${operator} ${parameters.bind(value)}`,
  );

/** Whether a list of ids has any of these. */
export const anyAmong = (entities: AnyOf, list: string, parameters: Parameters): string =>
  `any(found IN ${list} WHERE found IN ${parameters.bind(idsIn(entities))})`;

/** Matches each of these entities, and gives it a name. */
export const eachEntity = (e: string, entities: AnyOf, parameters: Parameters): string =>
  `UNWIND ${parameters.bind(idsIn(entities))} AS ${e}Id MATCH (${e}:Entity {id: ${e}Id})`;

/** What a condition demands of a FACT. */
export function factConditions(condition: FactCondition, parameters: Parameters): string[] {
  const conditions = compared(comparisonsOf(condition), parameters);
  if (condition.refersTo !== undefined) {
    conditions.push(anyAmong(condition.refersTo, '[(v)-[:REFERS_TO]->(target) | target.id]', parameters));
  }
  return conditions;
}

export const limited = (limit: number, parameters: Parameters): string => `LIMIT toInteger(${parameters.bind(limit)})`;

/** Follows a WITH that has the variables `rank` and `key`. */
export function windowed({ rank, key, limit }: Window, parameters: Parameters, keysDescend = false): string {
  const bound = parameters.bind(rank);
  return `WITH * WHERE rank > ${bound} OR (rank = ${bound} AND key ${keysDescend ? '<' : '>'} ${parameters.bind(key)})
    WITH * ORDER BY rank, key ${keysDescend ? 'DESC' : ''} ${limited(limit, parameters)}`;
}
