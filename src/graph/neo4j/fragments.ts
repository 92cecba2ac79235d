import { RELATION_HUBS, type RelationType } from '../../domain/document-graph.js';
import type { Entity } from '../../domain/entity.js';
import type { EntityType } from '../../domain/fact.js';
import { type Comparison, comparisonsOf } from '../fact-comparisons.js';
import type { Window } from '../listing.js';
import type { Parameters } from '../parameters.js';
import type { FactCondition, StoredDocument } from '../queries.js';

/** Runs a statement and gives its rows. The driver sends every number as a float, hence `toInteger` here and there. */
export type Run = <Row>(cypher: string, values?: Record<string, unknown>) => Promise<Row[]>;

/** The column `result` of the only row. */
export const resultOf = async <T>(rows: Promise<{ result: T }[]>): Promise<T> => (await rows)[0]!.result;
export const resultsOf = async <T>(rows: Promise<{ result: T }[]>): Promise<T[]> =>
  (await rows).map(({ result }) => result);

export const entityMap = (e: string): string => `${e} {.id, .type, .name}`;
export const DOCUMENT_FIELDS = '.id, .name, .mediaType, .class, .pageCount';
export const DOCUMENT = `d {${DOCUMENT_FIELDS}}`;
export const MENTION = 'DESCRIBES|MENTIONS';
/** A fact is the three nodes and two edges from its document `d`. */
export const FACT = '(d)-[:HAS_FIELD]->(l:Label)-[i:IS]->(v:Value)';
export const FACT_KEY = `l.name + ':' + toString(i.rank)`;
/** The whole facts of the document `d`, as JSON. That is much quicker than gathering each from its properties. */
export const factList = (which: 'all' | 'held'): string =>
  `[(d)-[:HAS_FIELD]->()-[:IS]->(v${which === 'held' ? ':Held' : ''}) | v.json]`;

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

export const PACKED_DOCUMENT = packed('d.id', 'd.name', 'd.mediaType', `coalesce(d.class, '')`, 'd.pageCount');
export function documentIn([id, name, mediaType, documentClass, pageCount]: readonly string[]): StoredDocument {
  return { id: id!, name: name!, mediaType: mediaType!, class: documentClass || null, pageCount: Number(pageCount) };
}

export const joined = (texts: readonly string[]): string => `[${texts.join()}]`;

/** From the `hub` to the `leaf` of a relation `r`. */
export const relationPattern = (type: RelationType, hub = 'hub', leaf = 'leaf'): string =>
  RELATION_HUBS[type] === 'from' ? `(${hub})-[r:${type}]->(${leaf})` : `(${hub})<-[r:${type}]-(${leaf})`;

/** The places of one entity start with its handle and a colon, and end before the next character, a semicolon. */
export const placeOf = (handle: number, key: string): string => `${handle}:${key}`;
export const placesAfter = (key: string): string =>
  `r.place > toString(e.handle) + ':' + ${key} AND r.place < toString(e.handle) + ';'`;

const FIELDS: Partial<Record<Comparison[0], string>> = { label: 'l.name', confidence: 'i.confidence' };

export const compared = (comparisons: readonly Comparison[], parameters: Parameters): string[] =>
  comparisons.map(
    ([field, operator, value]) => `${FIELDS[field] ?? `v.${field}`} ${operator} ${parameters.bind(value)}`,
  );

/** What a condition demands of a FACT. */
export function factConditions(condition: FactCondition, parameters: Parameters): string[] {
  const conditions = compared(comparisonsOf(condition), parameters);
  if (condition.refersTo !== undefined) {
    conditions.push(`${parameters.bind(condition.refersTo)} IN [(v)-[:REFERS_TO]->(target) | target.id]`);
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
