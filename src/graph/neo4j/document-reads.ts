import { HELD_STATUSES } from '../../domain/fact.js';
import type { Entity } from '../../domain/entity.js';
import { PATENT_LABELS } from '../../domain/patent-labels.js';
import type { Reads } from '../engine.js';
import { hasIndexedTest, isFactIndexRange, isNameIndexRange, lookupRangeOf } from '../fact-comparisons.js';
import type { FlatFact } from '../flat-fact.js';
import { allOf, FACT_ORDERS, Parameters, sortOrder } from '../parameters.js';
import type { DocumentFilter, FactFilter } from '../queries.js';
import { factId } from '../rows.js';
import { RowReader } from './flat-rows.js';
import * as cypher from './fragments.js';
import type { SharedLookups } from './shared-lookups.js';

/** The edges `other` to the held values of one label in the document `d`. */
const heldOf = (label: string): string => `MATCH (d)-[:HAS_FIELD]->(:Label {name: ${label}})-[other:IS]->(:Held)`;

/** A filter's class and fact tests on a document. */
function contentConditions(d: string, { class: documentClass, facts = [] }: DocumentFilter, parameters: Parameters) {
  const conditions = facts.map(
    (condition) =>
      `EXISTS { MATCH ${cypher.factOf(d)} WHERE ${allOf(['v:Held', ...cypher.factConditions(condition, parameters)])} }`,
  );
  if (documentClass !== undefined) {
    conditions.push(documentClass === null ? `${d}.class IS NULL` : `${d}.class = ${parameters.bind(documentClass)}`);
  }
  return conditions;
}

/** The `onePerPatent` test on the document `d`. */
function isLastOfItsPatent(filter: DocumentFilter, parameters: Parameters): string {
  const precedence = (d: string): string => `[coalesce(${d}.reviewed, false),
    reduce(last = '', number IN [(${d})-[:HAS_FIELD]->(:Label {name: '${PATENT_LABELS.number}'})-[:IS]->(held:Held) | held.value] |
      CASE WHEN number > last THEN number ELSE last END), ${d}.pageCount, ${d}.id]`;
  const fits = contentConditions('twin', filter, parameters);
  if (filter.entity !== undefined)
    fits.push(cypher.anyAmong(filter.entity, `[(twin)-[:${cypher.MENTION}]->(named) | named.id]`, parameters));
  return `NOT EXISTS { MATCH (d)-[:DESCRIBES]->(:Patent)<-[:DESCRIBES]-(twin)
    WHERE ${allOf([...fits, `${precedence('twin')} > ${precedence('d')}`])} }`;
}

/** A filter's tests on the document `d`, except for `entity`. */
export function documentConditions(filter: DocumentFilter, parameters: Parameters): string {
  const { reviewed, outdated, lacking, onePerPatent } = filter;
  const conditions = contentConditions('d', filter, parameters);
  if (onePerPatent) conditions.push(isLastOfItsPatent(filter, parameters));
  if (reviewed) conditions.push('d.reviewed = true');
  if (outdated) conditions.push(cypher.outdated(outdated));
  if (lacking) conditions.push(`NOT EXISTS { ${heldOf(parameters.bind(lacking))} }`);
  return allOf(conditions);
}

/** The MATCH and WHERE of a document filter, and the ORDER BY for names that its index supports. */
export function documentsMatching(filter: DocumentFilter, parameters: Parameters) {
  const { class: documentClass, entity, facts = [] } = filter;
  const lookup = facts.map(lookupRangeOf).find((comparisons) => comparisons.length > 0);
  const narrowed =
    entity !== undefined
      ? `${cypher.eachEntity('wanted', entity, parameters)}<-[:${cypher.MENTION}]-(d)`
      : lookup &&
        `MATCH (v:Held) WHERE ${allOf(cypher.comparisonTests(lookup, parameters))} MATCH (v)<-[:IS]-()<-[:HAS_FIELD]-(d)`;
  return {
    source: `${narrowed ? `${narrowed} WITH DISTINCT d` : 'MATCH (d:Document)'} WHERE ${documentConditions(filter, parameters)}`,
    order: documentClass && !narrowed ? 'd.class, d.sortKey' : 'd.sortKey',
  };
}

/** Matches a filter's FACTs. `sorted` reads `column` from the Value's indexed copy if it can, else from the edge. */
function factsMatching(filter: FactFilter, column: 'score' | 'confidence', parameters: Parameters) {
  const { document, refersTo, statuses } = filter;
  const held = statuses.every((status) => HELD_STATUSES.includes(status));
  const lookup = lookupRangeOf(filter);
  const matched = (start: string, on = 'i', tests: FactFilter = filter) => {
    const conditions = cypher.factConditions(tests, parameters);
    if (filter.class !== undefined) conditions.push(`d.class = ${parameters.bind(filter.class)}`);
    const isAnyHeld = held && HELD_STATUSES.every((status) => statuses.includes(status));
    conditions.push(isAnyHeld ? 'v:Held' : `i.status IN ${parameters.bind(statuses)}`);
    return {
      source: `${start} MATCH ${cypher.FACT} WHERE ${allOf(conditions)}`,
      sorted: `${on}.${column}`,
      bounds: [] as string[],
    };
  };

  if (document !== undefined) return matched(`MATCH (d:Document {id: ${parameters.bind(document)}})`);
  if (refersTo !== undefined) return matched(`${cypher.eachEntity('wanted', refersTo, parameters)}<-[:REFERS_TO]-(v)`);
  if (!held) return matched('');
  if (lookup.length > 0) return matched(`MATCH (v:Held) WHERE ${allOf(cypher.comparisonTests(lookup, parameters))}`);
  const { from = -Infinity, to = Infinity } = (column === 'confidence' && filter.confidence) || {};
  const bounds = [parameters.bind(from), parameters.bind(to)];
  const range = bounds.join(` <= v.${column} <= `);
  const untested = column === 'confidence' ? { ...filter, confidence: undefined } : filter;
  return { ...matched(`MATCH (v:Held) USING INDEX v:Held(${column}) WHERE ${range}`, 'v', untested), bounds };
}

/** The entities of the document `d`, each with the keys of the facts that refer to it. */
const MENTIONED_ENTITIES = `[(d)-[m:${cypher.MENTION}]->(e) | reduce(row = ${cypher.PACKED_ENTITY}, key IN m.facts | ${cypher.packFields('row', 'key')})]`;

export const documentReads = (run: cypher.Run, shared: SharedLookups) =>
  ({
    documents: async (ids) =>
      (await shared.project<string>('Document', ids, { expression: cypher.PACKED_DOCUMENT })).map(({ found }) =>
        cypher.parseDocument(cypher.unpackFields(found)),
      ),

    async findDocuments(filter, { key, limit }) {
      const parameters = new Parameters();
      const { source, order } = documentsMatching(filter, parameters);
      const after = parameters.bind(key);
      // `collect` drops the null of a document that was just deleted, and the short page would pass for the last one.
      const statement = `${source} AND d.sortKey > ${after} WITH d ORDER BY ${order} ${cypher.limitClause(limit, parameters)}
        WITH collect(${cypher.packFields(cypher.PACKED_DOCUMENT, 'd.sortKey')}) AS rows, count(*) AS matched
        RETURN CASE WHEN size(rows) = matched THEN rows END AS result`;
      const page = isNameIndexRange(filter)
        ? shared.result<string[]>(statement, parameters.values, [after])
        : cypher.resultOf<string[]>(run(statement, parameters.values));
      return (await page)
        .map(cypher.unpackFields)
        .map((fields) => ({ rank: 0, key: fields.at(-1)!, item: cypher.parseDocument(fields) }));
    },

    documentsByValue(filter, { label, by, descending }, after, limit) {
      const parameters = new Parameters();
      const name = parameters.bind(label);
      const sorted = by === 'value' ? 'v.lookup' : 'coalesce(v.magnitude, 0)';
      const { beyond, direction } = sortOrder(descending);
      const ofLabel = allOf(cypher.comparisonTests(lookupRangeOf({ label, startsWith: '' }), parameters));
      const conditions = [`l.name = ${name}`];
      if (after) {
        const bound = parameters.bind(after.sorted);
        conditions.push(
          `${sorted} ${beyond}= ${bound} AND (${sorted} ${beyond} ${bound} OR d.id ${beyond} ${parameters.bind(after.id)})`,
        );
      }
      const facts = hasIndexedTest(filter)
        ? `${documentsMatching(filter, parameters).source} WITH DISTINCT d MATCH ${cypher.FACT} WHERE v:Held AND`
        : `MATCH (v:Held) USING INDEX v:Held(lookup) WHERE ${ofLabel}
           MATCH ${cypher.FACT} WHERE`;
      // The filter's fact tests use the same variables, so they come after a WITH that frees those.
      const untested = hasIndexedTest(filter) ? 'true' : documentConditions(filter, parameters);
      return run(
        `${facts} ${allOf(conditions)} AND NOT EXISTS { ${heldOf(name)} WHERE other.rank < i.rank }
         WITH d, ${sorted} AS sorted WITH d, sorted WHERE ${untested}
         WITH d, sorted ORDER BY sorted ${direction}, d.id ${direction} ${cypher.limitClause(limit, parameters)}
         RETURN sorted, ${cypher.DOCUMENT} AS item`,
        parameters.values,
      );
    },

    countDocuments(filter) {
      const parameters = new Parameters();
      const { source } = documentsMatching(filter, parameters);
      return cypher.resultOf(run(`${source} RETURN count(*) AS result`, parameters.values));
    },

    pagesOf: (ids, from, to) =>
      run(
        'MATCH (d:Document)-[:HAS_PAGE]->(p) WHERE d.id IN $ids AND $from <= p.number <= $to RETURN d.id AS of, p.packed AS packed',
        { ids, from, to },
      ),

    async factsOf(ids, { held, labels, columns, entities }) {
      const reader = new RowReader<FlatFact>('fact', columns);
      const conditions = [...(held ? ['v:Held'] : []), ...(labels ? ['l.name IN $labels'] : [])];
      const rows = await shared.project<[facts: unknown[][], entities: string[]]>('Document', ids, {
        expression: `[[${cypher.FACT} WHERE ${allOf(conditions)} | ${reader.expression}], ${entities ? MENTIONED_ENTITIES : '[]'}]`,
        values: { labels, ...reader.values },
      });
      return rows.map(({ of, found: [facts, named] }) => ({
        of,
        facts: facts.map(reader.read),
        entities: named
          .map(cypher.unpackFields)
          .map((fields): [Entity, string[]] => [cypher.parseEntity(fields), fields.slice(3)]),
      }));
    },

    mentionedIn: (ids) =>
      run(
        `MATCH (d:Document)-[m:${cypher.MENTION}]->(e) WHERE d.id IN $ids AND e.dismissed IS NULL
         RETURN d.id AS of, ${cypher.entityMap('e')} AS entity, m:DESCRIBES AS describes`,
        { ids },
      ),

    async findFacts(filter, order, window, { columns, entities }) {
      const parameters = new Parameters();
      const { column, sign, beyond, direction } = FACT_ORDERS[order];
      const { source, sorted, bounds } = factsMatching(filter, column, parameters);
      const reader = new RowReader<FlatFact>('fact', columns);
      const entity = entities ? `coalesce(head([(v)-[:REFERS_TO]->(e) | ${cypher.PACKED_ENTITY}]), '')` : `''`;
      const [bound, after] = [parameters.bind(sign * window.rank), parameters.bind(window.key)];
      const statement = `${source} AND ${sorted} ${beyond}= ${bound}
        WITH d, i, v, ${sorted} AS sorted, d.id + ':' + v.key AS key
        WHERE sorted ${beyond} ${bound} OR key > ${after}
        WITH * ORDER BY sorted ${direction}, key ${cypher.limitClause(window.limit, parameters)}
        RETURN collect([sorted, ${cypher.packFields(cypher.PACKED_DOCUMENT, entity)}, ${reader.expression}]) AS result`;
      const values = { ...parameters.values, ...reader.values };
      type Page = [sorted: number, packed: string, fact: unknown[]][];
      const page = isFactIndexRange(filter, order)
        ? shared.result<Page>(statement, values, [...bounds, bound, after])
        : cypher.resultOf<Page>(run(statement, values));
      return (await page).map(([sorted, packed, list]) => {
        const [fields, fact] = [cypher.unpackFields(packed), reader.read(list)];
        const target = cypher.afterDocument(fields);
        const referred = target[0] ? cypher.parseEntity(target) : null;
        const item = { source: cypher.parseDocument(fields), fact, entity: referred };
        return { rank: sign * sorted, key: factId(item.source.id, fact.key), item };
      });
    },

    countFacts(filter) {
      const parameters = new Parameters();
      const { source } = factsMatching(filter, 'confidence', parameters);
      return cypher.resultOf(run(`${source} RETURN count(*) AS result`, parameters.values));
    },
  }) satisfies Partial<Reads>;
