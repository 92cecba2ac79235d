import { HELD_STATUSES } from '../../domain/fact.js';
import type { Entity } from '../../domain/entity.js';
import { PATENT_LABELS } from '../../domain/patent-labels.js';
import type { FoundDocument, ForId, Reads } from '../engine.js';
import { hasIndexedTest, isNameIndexRange, lookupRangeOf } from '../fact-comparisons.js';
import type { FlatFact } from '../flat-fact.js';
import { allOf, FACT_ORDERS, Parameters, sortOrder } from '../parameters.js';
import type { DocumentFilter, FactFilter } from '../queries.js';
import { factId } from '../rows.js';
import type { Connection } from './connection.js';
import { parseFlatRow, flatRowsByDocument, selectFlat } from './flat-rows.js';
import * as sql from './fragments.js';
import type { LongReads } from './long-reads.js';

/** The held facts of one label in the document `d`. Keys start with their label and a colon. */
const heldOf = (f: string, label: string): string =>
  `fact ${f} INDEXED BY fact_by_document WHERE ${f}.document = d.serial AND ${f}.key > ${label} || ':' AND ${f}.key < ${label} || ';'
   AND ${f}.lookup IS NOT NULL`;

const hasFact = (tests: string[]): string =>
  `EXISTS (SELECT 1 FROM fact f INDEXED BY fact_by_document WHERE f.document = d.serial AND ${allOf(tests)})`;

/** The `onePerPatent` test on the document `d`. In the innermost subquery, `d` is each other document of its patent. */
function isLastOfItsPatent(filter: DocumentFilter, parameters: Parameters): string {
  const { class: documentClass, entity, facts = [] } = filter;
  const number = `(SELECT max(f.value) FROM ${heldOf('f', `'${PATENT_LABELS.number}'`)})`;
  const precedence = `printf('%d %s %06d %s', d.reviewed, ${number}, d.page_count, d.id)`;
  const fits = facts.map((condition) =>
    hasFact(['f.lookup IS NOT NULL', ...sql.factConditions(condition, parameters)]),
  );
  if (documentClass !== undefined) fits.push(`d.class IS ${parameters.bind(documentClass)}`);
  if (entity !== undefined)
    fits.push(`EXISTS (SELECT 1 FROM mention WHERE document = d.serial AND entity ${sql.isAnyOf(entity, parameters)})`);
  return `NOT EXISTS (
    SELECT 1 FROM mention own INDEXED BY description_by_document
    CROSS JOIN mention twin INDEXED BY description_by_entity ON twin.entity = own.entity AND twin.describes
    WHERE own.document = d.serial AND own.describes AND twin.document <> own.document
      AND (SELECT type FROM entity WHERE handle = twin.entity) = 'Patent'
      AND (SELECT ${precedence} FROM document d WHERE d.serial = twin.document AND ${allOf(fits)}) > ${precedence})`;
}

/**
 * Returns the FROM and WHERE of a document filter, and the column that sorts by name. Pass `serial`, an SQL expression,
 * to test just that document.
 */
export function documentsMatching(filter: DocumentFilter, parameters: Parameters, serial?: string) {
  const { class: documentClass, reviewed, outdated, lacking, facts = [] } = filter;
  // A join would list a document once for each of several entities.
  const entity = typeof filter.entity === 'string' ? filter.entity : undefined;
  const conditions = facts.map((condition) => {
    const lookup = sql.comparisonTests(lookupRangeOf(condition), parameters);
    const tests = ['f.lookup IS NOT NULL', ...lookup, ...sql.factConditions(condition, parameters)];
    if (serial && condition.label !== undefined)
      return `EXISTS (SELECT 1 FROM ${heldOf('f', parameters.bind(condition.label))} AND ${allOf(tests)})`;
    return lookup.length > 0 && entity === undefined && !serial
      ? `d.serial IN (SELECT document FROM fact f INDEXED BY fact_by_lookup WHERE ${allOf(tests)})`
      : hasFact(tests);
  });
  if (serial) conditions.push(`d.serial = ${serial}`);
  if (typeof filter.entity === 'object') {
    const mentions = `FROM mention WHERE entity ${sql.isAnyOf(filter.entity, parameters)}`;
    conditions.push(
      serial ? `EXISTS (SELECT 1 ${mentions} AND document = d.serial)` : `d.serial IN (SELECT document ${mentions})`,
    );
  }
  if (lacking) conditions.push(`NOT EXISTS (SELECT 1 FROM ${heldOf('f', parameters.bind(lacking))})`);
  if (reviewed) conditions.push('d.reviewed = 1');
  if (outdated) conditions.push(sql.outdated(outdated));
  if (filter.onePerPatent) conditions.push(isLastOfItsPatent(filter, parameters));
  // The unary plus disables an index, so that SQLite does not scan a whole class when another index is narrower.
  const narrow =
    typeof filter.entity === 'object' || facts.some((condition) => lookupRangeOf(condition).length > 0) ? '+' : '';
  if (documentClass !== undefined) conditions.push(`${narrow}d.class IS ${parameters.bind(documentClass)}`);
  if (entity === undefined) return { source: `document d WHERE ${allOf(conditions)}`, key: `${narrow}d.sort_key` };
  conditions.push(`m.entity = ${sql.handleOf(parameters.bind(entity))}`);
  const source = `mention m CROSS JOIN document d ON d.serial = m.document WHERE ${allOf(conditions)}`;
  return { source, key: 'm.document_key' };
}

function factsMatching(filter: FactFilter, parameters: Parameters, orderIndex?: string): string {
  const { document, refersTo, statuses } = filter;
  const conditions = sql.factConditions(filter, parameters);
  conditions.push(`f.status IN ${sql.listOf(statuses, parameters)}`);
  // The index by confidence includes the document, so facts of other classes are skipped without being read.
  if (filter.class !== undefined)
    conditions.push(`+f.document IN (SELECT serial FROM document WHERE class = ${parameters.bind(filter.class)})`);
  const held = statuses.every((status) => HELD_STATUSES.includes(status));
  const lookup = held ? sql.comparisonTests(lookupRangeOf(filter), parameters) : [];
  if (held) conditions.push('f.lookup IS NOT NULL', ...lookup);

  if (document !== undefined) {
    conditions.push(`f.document = (SELECT serial FROM document WHERE id = ${parameters.bind(document)})`);
  } else if (refersTo !== undefined) {
    conditions.push(`f.document IN (SELECT document FROM mention WHERE entity ${sql.isAnyOf(refersTo, parameters)})`);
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
      const reader = isNameIndexRange(filter) ? db : long;
      return (await reader.all<sql.KeyedRow<FoundDocument>>(query, parameters.values)).map(sql.toKeyed);
    },

    async documentsByValue(filter, { label, by, descending }, after, limit) {
      const parameters = new Parameters();
      const first = `(SELECT f.serial FROM ${heldOf('f', parameters.bind(label))} ORDER BY f.rank LIMIT 1)`;
      const { source } = documentsMatching(filter, parameters);
      const documents = `(SELECT d.* FROM ${source}) d`;
      const ofLabel = sql.comparisonTests(lookupRangeOf({ label, startsWith: '' }), parameters);
      const sorted = by === 'value' ? 'f.lookup' : 'coalesce(f.magnitude, 0)';
      const { beyond, direction } = sortOrder(descending);
      const conditions = after
        ? [`(${sorted}, d.id) ${beyond} (${parameters.bind(after.sorted)}, ${parameters.bind(after.id)})`]
        : [];
      // Given two lower or two upper bounds, SQLite seeks only to the first, so the cursor's comes first.
      if (after && by === 'value') conditions.push(`f.lookup ${beyond}= ${parameters.bind(after.sorted)}`);
      const facts = hasIndexedTest(filter)
        ? `${documents} CROSS JOIN fact f ON f.serial = ${first}`
        : `fact f INDEXED BY fact_by_lookup CROSS JOIN ${documents} ON d.serial = f.document AND f.serial = ${first}`;
      const rows = await long.all<FoundDocument & { sorted: string | number }>(
        `SELECT ${sorted} AS sorted, ${sql.DOCUMENT} FROM ${facts} WHERE ${allOf([...conditions, ...ofLabel])}
           ORDER BY ${sorted} ${direction}, d.id ${direction} LIMIT ${parameters.bind(limit)}`,
        parameters.values,
      );
      return rows.map(({ sorted, ...item }) => ({ sorted, item }));
    },

    countDocuments(filter) {
      const parameters = new Parameters();
      const { source } = documentsMatching(filter, parameters);
      return long.result(`SELECT count(*) AS result FROM ${source}`, parameters.values);
    },

    pagesOf: (ids, from, to) =>
      db.all(
        `SELECT d.id AS of, p.packed FROM document d JOIN page p ON p.document = d.serial
         WHERE d.id IN ${sql.IDS} AND p.number BETWEEN $from AND $to`,
        { ...sql.idList(ids), from, to },
      ),

    factsOf(ids, { held, labels, columns, entities }) {
      const conditions = [`d.id IN ${sql.IDS}`];
      if (held) conditions.push('f.lookup IS NOT NULL');
      if (labels) conditions.push(`f.label IN ${sql.jsonList('$labels')}`);
      const facts = () =>
        flatRowsByDocument<FlatFact>(
          db.all(
            `SELECT d.id AS of, ${selectFlat('f', columns)}
             FROM document d CROSS JOIN fact f INDEXED BY fact_by_document ON f.document = d.serial WHERE ${allOf(conditions)}`,
            { ...sql.idList(ids), ...(labels && { labels: JSON.stringify(labels) }) },
          ),
          columns,
        );
      if (!entities) {
        const own = facts();
        return ids.map((of) => ({ of, facts: own(of), entities: [] }));
      }
      return db.inReadTransaction(() => {
        const own = facts();
        return db
          .all<ForId<{ entities: string }>>(
            `SELECT d.id AS of, (SELECT json_group_array(json_array(json(${sql.entityJson('e')}), json(m.facts)))
               FROM mention m JOIN entity e ON e.handle = m.entity WHERE m.document = d.serial) AS entities
             FROM document d WHERE d.id IN ${sql.IDS}`,
            sql.idList(ids),
          )
          .map((row) => ({ ...row, facts: own(row.of), entities: JSON.parse(row.entities) as [Entity, string[]][] }));
      });
    },

    mentionedIn: (ids) =>
      db
        .all<ForId<Entity & { describes: number }>>(
          `SELECT d.id AS of, m.describes, e.id, e.type, e.name FROM document d
           JOIN mention m ON m.document = d.serial JOIN entity e ON e.handle = m.entity WHERE d.id IN ${sql.IDS} AND NOT e.dismissed`,
          sql.idList(ids),
        )
        .map(({ of, describes, ...entity }) => ({ of, entity, describes: describes === 1 })),

    async findFacts(filter, order, window, { columns, entities }) {
      const parameters = new Parameters();
      const { column, sign, beyond, direction } = FACT_ORDERS[order];
      const bound = parameters.bind(sign * window.rank);
      const key = `d.id || ':' || f.key`;
      const entity = `(SELECT ${sql.entityJson('e')} FROM entity e WHERE e.handle = (SELECT named.entity FROM ${sql.REFERRED}))`;
      // Given two lower bounds, SQLite seeks to only one, so the filter's bound is raised to the cursor.
      const isPastBound = order === 'doubt' && (filter.confidence?.from ?? Infinity) < window.rank;
      const rest = isPastBound ? { ...filter, confidence: { ...filter.confidence, from: window.rank } } : filter;
      const query = `
        SELECT f.${column} AS sorted, ${sql.DOCUMENT}, ${selectFlat('f', columns)}, ${entities ? entity : 'NULL'} AS entity
        FROM ${factsMatching(rest, parameters, `fact_by_${column}`)}
          AND f.${column} ${beyond}= ${bound} AND (f.${column} ${beyond} ${bound} OR ${key} > ${parameters.bind(window.key)})
        ORDER BY f.${column} ${direction}, ${key} LIMIT ${parameters.bind(window.limit)}`;
      type Row = FoundDocument & { sorted: number; entity: string | null } & Record<string, unknown>;
      return (await long.all<Row>(query, parameters.values)).map((row) => {
        const fact = parseFlatRow<FlatFact>(row, columns);
        const item = { source: row, fact, entity: sql.parseOptionalEntity(row.entity) };
        return { rank: sign * row.sorted, key: factId(row.id, fact.key), item };
      });
    },

    countFacts(filter) {
      const parameters = new Parameters();
      const source = factsMatching(filter, parameters, 'fact_by_confidence');
      return long.result(`SELECT count(*) AS result FROM ${source}`, parameters.values);
    },
  }) satisfies Partial<Reads>;
