import type { Entity } from '../../domain/entity.js';
import { PATENT_LABELS } from '../../domain/patent-labels.js';
import type { Reads } from '../engine.js';
import { isNarrow, isRangeOfFacts, isRangeOfNames, lookupOf } from '../fact-comparisons.js';
import type { FlatFact } from '../flat-fact.js';
import { allOf, Parameters } from '../parameters.js';
import type { DocumentFilter, FactFilter } from '../queries.js';
import { HELD, factId } from '../rows.js';
import { RowReader } from './flat-rows.js';
import * as cypher from './fragments.js';
import type { SharedLookups } from './shared-lookups.js';

/** The edges `other` to the held values of one label in the document `d`. */
const heldOf = (label: string): string => `MATCH (d)-[:HAS_FIELD]->(:Label {name: ${label}})-[other:IS]->(:Held)`;

/** What a filter's class and facts demand of a document. */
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

/** The document `d` is the last of those that describe its patent and fit the filter. */
function isLastOfItsPatent(filter: DocumentFilter, parameters: Parameters): string {
  const standing = (d: string): string => `[coalesce(${d}.reviewed, false),
    reduce(last = '', number IN [(${d})-[:HAS_FIELD]->(:Label {name: '${PATENT_LABELS.number}'})-[:IS]->(held:Held) | held.value] |
      CASE WHEN number > last THEN number ELSE last END), ${d}.pageCount, ${d}.id]`;
  const fits = contentConditions('twin', filter, parameters);
  if (filter.entity !== undefined)
    fits.push(cypher.anyAmong(filter.entity, `[(twin)-[:${cypher.MENTION}]->(named) | named.id]`, parameters));
  return `NOT EXISTS { MATCH (d)-[:DESCRIBES]->(:Patent)<-[:DESCRIBES]-(twin)
    WHERE ${allOf([...fits, `${standing('twin')} > ${standing('d')}`])} }`;
}

/** What a filter demands of the document `d`, but for its entity. */
export function documentConditions(filter: DocumentFilter, parameters: Parameters): string {
  const { reviewed, outdated, lacking, onePerPatent } = filter;
  const conditions = contentConditions('d', filter, parameters);
  if (onePerPatent) conditions.push(isLastOfItsPatent(filter, parameters));
  if (reviewed) conditions.push('d.reviewed = true');
  if (outdated) conditions.push(cypher.outdated(outdated));
  if (lacking) conditions.push(`NOT EXISTS { ${heldOf(parameters.bind(lacking))} }`);
  return allOf(conditions);
}

/** The MATCH and WHERE of a document filter, and the order of names that its index gives. */
export function documentsMatching(filter: DocumentFilter, parameters: Parameters) {
  const { class: documentClass, entity, facts = [] } = filter;
  const lookup = facts.map(lookupOf).find((comparisons) => comparisons.length > 0);
  const narrowed =
    entity !== undefined
      ? `${cypher.eachEntity('wanted', entity, parameters)}<-[:${cypher.MENTION}]-(d)`
      : lookup &&
        `MATCH (v:Held) WHERE ${allOf(cypher.compared(lookup, parameters))} MATCH (v)<-[:IS]-()<-[:HAS_FIELD]-(d)`;
  return {
    source: `${narrowed ? `${narrowed} WITH DISTINCT d` : 'MATCH (d:Document)'} WHERE ${documentConditions(filter, parameters)}`,
    order: documentClass && !narrowed ? 'd.class, d.sortKey' : 'd.sortKey',
  };
}

/** Matches each FACT of a filter, and gives the expression for `column`: the indexed copy where that can serve. */
function factsMatching(filter: FactFilter, column: 'score' | 'confidence', parameters: Parameters) {
  const { document, refersTo, statuses } = filter;
  const held = statuses.every((status) => HELD.includes(status));
  const lookup = lookupOf(filter);
  const matched = (start: string, on = 'i', tests: FactFilter = filter) => {
    const conditions = cypher.factConditions(tests, parameters);
    if (filter.class !== undefined) conditions.push(`d.class = ${parameters.bind(filter.class)}`);
    const isAnyHeld = held && HELD.every((status) => statuses.includes(status));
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
  if (lookup.length > 0) return matched(`MATCH (v:Held) WHERE ${allOf(cypher.compared(lookup, parameters))}`);
  const { from = -Infinity, to = Infinity } = (column === 'confidence' && filter.confidence) || {};
  const bounds = [parameters.bind(from), parameters.bind(to)];
  const range = bounds.join(` <= v.${column} <= `);
  const untested = column === 'confidence' ? { ...filter, confidence: undefined } : filter;
  return { ...matched(`MATCH (v:Held) USING INDEX v:Held(${column}) WHERE ${range}`, 'v', untested), bounds };
}

/** The entities of the document `d`, each with the keys of the facts that refer to it. */
const NAMED = `[(d)-[m:${cypher.MENTION}]->(e) | reduce(row = ${cypher.PACKED_ENTITY}, key IN m.facts | ${cypher.packed('row', 'key')})]`;

export const documentReads = (run: cypher.Run, shared: SharedLookups) =>
  ({
    documents: async (ids) =>
      (await shared.project<string>('Document', ids, { expression: cypher.PACKED_DOCUMENT })).map(({ found }) =>
        cypher.documentIn(cypher.unpacked(found)),
      ),

    async findDocuments(filter, { key, limit }) {
      const parameters = new Parameters();
      const { source, order } = documentsMatching(filter, parameters);
      const after = parameters.bind(key);
      const statement = `${source} AND d.sortKey > ${after} WITH d ORDER BY ${order} ${cypher.limited(limit, parameters)}
        RETURN collect(${cypher.packed(cypher.PACKED_DOCUMENT, 'd.sortKey')}) AS result`;
      const page = isRangeOfNames(filter)
        ? shared.result<string[]>(statement, parameters.values, [after])
        : cypher.resultOf<string[]>(run(statement, parameters.values));
      return (await page)
        .map(cypher.unpacked)
        .map((fields) => ({ rank: 0, key: fields.at(-1)!, item: cypher.documentIn(fields) }));
    },

    documentsByValue(filter, { label, by, descending }, after, limit) {
      const parameters = new Parameters();
      const name = parameters.bind(label);
      const [sorted, beyond, direction] = [
        by === 'value' ? 'v.lookup' : 'coalesce(v.magnitude, 0)',
        descending ? '<' : '>',
        descending ? 'DESC' : 'ASC',
      ];
      const ofLabel = allOf(cypher.compared(lookupOf({ label, startsWith: '' }), parameters));
      const conditions = [`l.name = ${name}`];
      if (after) {
        const bound = parameters.bind(after.sorted);
        conditions.push(
          `${sorted} ${beyond}= ${bound} AND (${sorted} ${beyond} ${bound} OR d.id ${beyond} ${parameters.bind(after.id)})`,
        );
      }
      const facts = isNarrow(filter)
        ? `${documentsMatching(filter, parameters).source} WITH DISTINCT d MATCH ${cypher.FACT} WHERE v:Held AND`
        : `MATCH (v:Held) USING INDEX v:Held(lookup) WHERE ${ofLabel}
           MATCH ${cypher.FACT} WHERE`;
      // The filter's own facts have the same variables, so it is tested once those are free again.
      const untested = isNarrow(filter) ? 'true' : documentConditions(filter, parameters);
      return run(
        `${facts} ${allOf(conditions)} AND NOT EXISTS { ${heldOf(name)} WHERE other.rank < i.rank }
         WITH d, ${sorted} AS sorted WITH d, sorted WHERE ${untested}
         WITH d, sorted ORDER BY sorted ${direction}, d.id ${direction} ${cypher.limited(limit, parameters)}
         RETURN sorted, ${cypher.DOCUMENT} AS item`,
        parameters.values,
      );
    },

    countDocuments(filter) {
      const parameters = new Parameters();
      return cypher.resultOf(
        run(`${documentsMatching(filter, parameters).source} RETURN count(*) AS result`, parameters.values),
      );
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
        expression: `[[${cypher.FACT} WHERE ${allOf(conditions)} | ${reader.expression}], ${entities ? NAMED : '[]'}]`,
        values: { labels, ...reader.values },
      });
      return rows.map(({ of, found: [facts, named] }) => ({
        of,
        facts: facts.map(reader.read),
        entities: named
          .map(cypher.unpacked)
          .map((fields): [Entity, string[]] => [cypher.entityIn(fields), fields.slice(3)]),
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
      const [column, sign, beyond, direction] =
        order === 'score' ? (['score', -1, '<', 'DESC'] as const) : (['confidence', 1, '>', 'ASC'] as const);
      const { source, sorted, bounds } = factsMatching(filter, column, parameters);
      const reader = new RowReader<FlatFact>('fact', columns);
      const entity = entities ? `coalesce(head([(v)-[:REFERS_TO]->(e) | ${cypher.PACKED_ENTITY}]), '')` : `''`;
      const [bound, after] = [parameters.bind(sign * window.rank), parameters.bind(window.key)];
      const statement = `${source} AND ${sorted} ${beyond}= ${bound}
        WITH d, i, v, ${sorted} AS sorted, d.id + ':' + v.key AS key
        WHERE sorted ${beyond} ${bound} OR key > ${after}
        WITH * ORDER BY sorted ${direction}, key ${cypher.limited(window.limit, parameters)}
        RETURN collect([sorted, ${cypher.packed(cypher.PACKED_DOCUMENT, entity)}, ${reader.expression}]) AS result`;
      const values = { ...parameters.values, ...reader.values };
      type Page = [sorted: number, packed: string, fact: unknown[]][];
      const page = isRangeOfFacts(filter, order)
        ? shared.result<Page>(statement, values, [...bounds, bound, after])
        : cypher.resultOf<Page>(run(statement, values));
      return (await page).map(([sorted, packed, list]) => {
        const [fields, fact] = [cypher.unpacked(packed), reader.read(list)];
        const target = cypher.afterDocument(fields);
        const item = { source: cypher.documentIn(fields), fact, entity: target[0] ? cypher.entityIn(target) : null };
        return { rank: sign * sorted, key: factId(item.source.id, fact.key), item };
      });
    },

    countFacts(filter) {
      const parameters = new Parameters();
      const { source } = factsMatching(filter, 'confidence', parameters);
      return cypher.resultOf(run(`${source} RETURN count(*) AS result`, parameters.values));
    },
  }) satisfies Partial<Reads>;
