import type { Entity } from '../../domain/entity.js';
import type { Fact } from '../../domain/fact.js';
import type { Of, Reads } from '../engine.js';
import { isNarrow, lookupOf } from '../fact-comparisons.js';
import { allOf, Parameters } from '../parameters.js';
import type { DocumentFilter, FactFilter, StoredDocument } from '../queries.js';
import { HELD } from '../rows.js';
import type { Connection } from './connection.js';
import * as sql from './fragments.js';
import type { LongReads } from './long-reads.js';
import { factList } from './lookups.js';

/** The held facts of one label in the document `d`. Keys start with their label and a colon. */
const heldOf = (f: string, label: string): string =>
  `fact ${f} INDEXED BY fact_by_document WHERE ${f}.document = d.serial AND ${f}.key > ${label} || ':' AND ${f}.key < ${label} || ';'
   AND ${f}.lookup IS NOT NULL`;

/** The FROM and WHERE of a document filter, and the column whose index gives the order of names. */
function documentsMatching(
  { class: documentClass, entity, reviewed, lacking, facts = [] }: DocumentFilter,
  parameters: Parameters,
) {
  const conditions = facts.map((condition) => {
    const lookup = sql.compared(lookupOf(condition), parameters);
    const tests = allOf(['f.lookup IS NOT NULL', ...lookup, ...sql.factConditions(condition, parameters)]);
    return lookup.length > 0 && entity === undefined
      ? `d.serial IN (SELECT document FROM fact f INDEXED BY fact_by_lookup WHERE ${tests})`
      : `EXISTS (SELECT 1 FROM fact f INDEXED BY fact_by_document WHERE f.document = d.serial AND ${tests})`;
  });
  if (lacking) conditions.push(`NOT EXISTS (SELECT 1 FROM ${heldOf('f', parameters.bind(lacking))})`);
  if (reviewed) conditions.push('d.reviewed = 1');
  // The plus sign keeps SQLite from walking a whole class when a look-up key names a few documents.
  const narrow = facts.some((condition) => lookupOf(condition).length > 0) ? '+' : '';
  if (documentClass !== undefined) conditions.push(`${narrow}d.class IS ${parameters.bind(documentClass)}`);
  if (entity === undefined) return { source: `document d WHERE ${allOf(conditions)}`, key: `${narrow}d.sort_key` };
  conditions.push(`m.entity = ${sql.handleOf(parameters.bind(entity))}`);
  const source = `mention m CROSS JOIN document d ON d.serial = m.document WHERE ${allOf(conditions)}`;
  return { source, key: 'm.document_key' };
}

function factsMatching(filter: FactFilter, parameters: Parameters, orderIndex?: string): string {
  const { document, refersTo, statuses } = filter;
  const conditions = sql.factConditions(filter, parameters);
  conditions.push(`f.status IN ${sql.listed(parameters.bind(JSON.stringify(statuses)))}`);
  const held = statuses.every((status) => HELD.includes(status));
  const lookup = held ? sql.compared(lookupOf(filter), parameters) : [];
  if (held) conditions.push('f.lookup IS NOT NULL', ...lookup);

  if (document !== undefined) {
    conditions.push(`f.document = (SELECT serial FROM document WHERE id = ${parameters.bind(document)})`);
  } else if (refersTo !== undefined) {
    conditions.push(
      `f.document IN (SELECT document FROM mention WHERE entity = ${sql.handleOf(parameters.bind(refersTo))})`,
    );
  }
  const byDocument = (document ?? refersTo) !== undefined;
  const index = byDocument ? 'fact_by_document' : lookup.length > 0 ? 'fact_by_lookup' : held && orderIndex;
  return `fact f ${index ? `INDEXED BY ${index}` : ''} CROSS JOIN document d ON d.serial = f.document
    WHERE ${allOf(conditions)}`;
}

export const documentReads = (db: Connection, long: LongReads) =>
  ({
    async findDocuments(filter, window) {
      const parameters = new Parameters();
      const { source, key } = documentsMatching(filter, parameters);
      const query = `SELECT ${key} AS key, ${sql.DOCUMENT} FROM ${source} AND ${key} > ${parameters.bind(window.key)}
        ORDER BY ${key} LIMIT ${parameters.bind(window.limit)}`;
      // A page that is one range of an index costs less than handing it to another thread.
      const isRange = Object.keys(filter).every(
        (test) => test === 'class' || (test === 'facts' && !filter.facts?.length),
      );
      return (await (isRange ? db : long).all<sql.KeyedRow<StoredDocument>>(query, parameters.values)).map(sql.keyed);
    },

    async documentsByValue(filter, { label, by, descending }, after, limit) {
      const parameters = new Parameters();
      const first = `(SELECT min(f.serial) FROM ${heldOf('f', parameters.bind(label))})`;
      const { source } = documentsMatching(filter, parameters);
      const documents = `(SELECT d.* FROM ${source}) d`;
      const ofLabel = sql.compared(lookupOf({ label, startsWith: '' }), parameters);
      const [sorted, beyond, direction] = [
        by === 'value' ? 'f.lookup' : 'coalesce(f.magnitude, 0)',
        descending ? '<' : '>',
        descending ? 'DESC' : 'ASC',
      ];
      const conditions = after
        ? [`(${sorted}, d.id) ${beyond} (${parameters.bind(after.sorted)}, ${parameters.bind(after.id)})`]
        : [];
      // Of two bounds on one side, SQLite seeks to the first.
      if (after && by === 'value') conditions.push(`f.lookup ${beyond}= ${parameters.bind(after.sorted)}`);
      const facts = isNarrow(filter)
        ? `${documents} CROSS JOIN fact f ON f.serial = ${first}`
        : `fact f INDEXED BY fact_by_lookup CROSS JOIN ${documents} ON d.serial = f.document AND f.serial = ${first}`;
      const rows = await long.all<StoredDocument & { sorted: string | number }>(
        `SELECT ${sorted} AS sorted, ${sql.DOCUMENT} FROM ${facts} WHERE ${allOf([...conditions, ...ofLabel])}
           ORDER BY ${sorted} ${direction}, d.id ${direction} LIMIT ${parameters.bind(limit)}`,
        parameters.values,
      );
      return rows.map(({ sorted, ...item }) => ({ sorted, item }));
    },

    countDocuments(filter) {
      const parameters = new Parameters();
      return long.result(
        `SELECT count(*) AS result FROM ${documentsMatching(filter, parameters).source}`,
        parameters.values,
      );
    },

    pagesOf: (ids, from, to) =>
      db.all(
        `SELECT d.id AS of, p.packed FROM document d JOIN page p ON p.document = d.serial
         WHERE d.id IN ${sql.IDS} AND p.number BETWEEN $from AND $to`,
        { ...sql.idList(ids), from, to },
      ),

    factsOf: (ids, which) =>
      db
        .all<Of<{ facts: string; entities: string }>>(
          `SELECT d.id AS of, ${factList(which)} AS facts,
             (SELECT json_group_array(json_array(json(${sql.entityJson('e')}), json(m.facts)))
              FROM mention m JOIN entity e ON e.handle = m.entity WHERE m.document = d.serial) AS entities
           FROM document d WHERE d.id IN ${sql.IDS}`,
          sql.idList(ids),
        )
        .map((row) => ({ ...row, entities: JSON.parse(row.entities) as [Entity, string[]][] })),

    mentionedIn: (ids) =>
      db
        .all<Of<Entity & { describes: number }>>(
          `SELECT d.id AS of, m.describes, e.id, e.type, e.name FROM document d
           JOIN mention m ON m.document = d.serial JOIN entity e ON e.handle = m.entity WHERE d.id IN ${sql.IDS}`,
          sql.idList(ids),
        )
        .map(({ of, describes, ...entity }) => ({ of, entity, describes: describes === 1 })),

    async findFacts(filter, order, window) {
      const parameters = new Parameters();
      const [column, sign, beyond, direction] =
        order === 'score' ? ['score', -1, '<', 'DESC'] : ['confidence', 1, '>', 'ASC'];
      const bound = parameters.bind(sign * window.rank);
      const key = `d.id || ':' || f.key`;
      const query = `
        SELECT ${sign} * f.${column} AS rank, ${key} AS key, ${sql.DOCUMENT}, f.json,
          (SELECT ${sql.entityJson('e')} FROM entity e WHERE e.handle = (SELECT named.entity FROM ${sql.REFERRED})) AS entity
        FROM ${factsMatching(filter, parameters, `fact_by_${column}`)}
          AND f.${column} ${beyond}= ${bound} AND (f.${column} ${beyond} ${bound} OR ${key} > ${parameters.bind(window.key)})
        ORDER BY f.${column} ${direction}, ${key} LIMIT ${parameters.bind(window.limit)}`;
      const rows = await long.all<StoredDocument & { rank: number; key: string; json: string; entity: string | null }>(
        query,
        parameters.values,
      );
      return rows.map(({ rank, key, json, entity, ...source }) => ({
        rank,
        key,
        item: { source, fact: JSON.parse(json) as Fact, entity: sql.optionalEntityIn(entity) },
      }));
    },

    countFacts(filter) {
      const parameters = new Parameters();
      const source = factsMatching(filter, parameters, 'fact_by_confidence');
      return long.result(`SELECT count(*) AS result FROM ${source}`, parameters.values);
    },
  }) satisfies Partial<Reads>;
