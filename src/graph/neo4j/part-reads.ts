import type { Reads } from '../engine.js';
import { UNRANKED, type Window } from '../listing.js';
import { allOf, Parameters } from '../parameters.js';
import type { FigureCondition, FigureOrder, PartSheetOrder } from '../queries.js';
import type { SheetPlan, SheetSource } from '../sheet-plan.js';
import { isByFigure, MAX_QUICK_COUNT, neighbourTests, remainingSizes } from '../sheet-plan.js';
import { LAST_CHARACTER, partKeyOf } from '../sort-key.js';
import * as cypher from './fragments.js';
import type { SharedLookups } from './shared-lookups.js';

/** The facts that apply to the part of the edge `m`. Its list is faster than APPLIES_TO, which all makers share. */
const RATINGS = `MATCH ${cypher.FACT} WHERE v.key IN m.ratings`;

const between = (size: string, { from, to }: FigureCondition['size'], parameters: Parameters): string =>
  `${size} >= ${parameters.bind(from)} AND ${size} <= ${parameters.bind(to)}`;

/** A condition's `testedAt` tests on the figure `g`. */
function testsOf({ testedAt }: FigureCondition, parameters: Parameters): string[] {
  return testedAt.map(({ unit, within }) => {
    const ranges = within.map(
      ({ from, to }) => `g.ends[2 * at + 1] >= ${parameters.bind(from)} AND g.ends[2 * at] <= ${parameters.bind(to)}`,
    );
    return `any(at IN range(0, size(coalesce(g.units, [])) - 1) WHERE g.units[at] = ${parameters.bind(unit)} AND (${ranges.join(' OR ')}))`;
  });
}

/** Matches the figures `g` of the document `d`. Adding 0 keeps Neo4j from seeking those of all documents. */
const ownFigures = ({ keys, series, size }: FigureCondition, parameters: Parameters): string =>
  `MATCH (d)-[h:HAS_KEY]->()-[g:FIGURE_OF]->() WHERE h.key IN ${parameters.bind(keys)}
     AND ${between('g.size + 0', size, parameters)} AND g.series IN ${parameters.bind(series)}`;

const ALL_FIGURES = 'MATCH ()-[g:FIGURE_OF]->(d) USING INDEX g:FIGURE_OF(series, size)';
const ALL_LISTED = 'MATCH (d)-[m:LISTS]->(e) USING INDEX m:LISTS(category, key)';

/** Matches a source's index entries, each with its document `d`. */
function entriesOf(source: SheetSource, parameters: Parameters): string {
  if ('category' in source)
    return `${ALL_LISTED} WHERE m.category = ${parameters.bind(source.category)} AND m.key >= ''`;
  if ('entities' in source) return `${cypher.eachEntity('via', source.entities, parameters)}<-[:${cypher.MENTION}]-(d)`;
  if ('lookup' in source) {
    return `MATCH (v:Held) USING INDEX v:Held(lookup) WHERE ${allOf(cypher.comparisonTests(source.lookup, parameters))}
      MATCH (d)-[:HAS_FIELD]->()-[:IS]->(v)`;
  }
  const { series, size } = source.figures;
  return `${ALL_FIGURES} WHERE g.series IN ${parameters.bind(series)} AND ${between('g.size', size, parameters)}`;
}

/** Whether a fact that applies to the part of the edge `m` refers to an entity `outline` that passes `test`. */
const hasPackage = (test: string): string =>
  `EXISTS { MATCH (d)-[named:${cypher.MENTION}]->(outline) WHERE ${test} AND any(key IN named.facts WHERE key IN m.ratings) }`;

/** A plan's tests on the edge `m` from the document `d` to the part `e`, except for the category. */
function conditionsOf(plan: SheetPlan, parameters: Parameters): string {
  const { packages, lacksPackage, ratings = [], figures = [] } = plan;
  const conditions = [
    ...figures.map((one) => `EXISTS { ${allOf([ownFigures(one, parameters), ...testsOf(one, parameters)])} }`),
    ...ratings.map((rating) => `EXISTS { ${RATINGS} AND ${allOf(cypher.factConditions(rating, parameters))} }`),
  ];
  if (packages) conditions.push(hasPackage(`outline.id IN ${parameters.bind(packages)}`));
  if (lacksPackage) conditions.push(`NOT ${hasPackage('outline:Package')}`);
  return allOf(conditions);
}

/** Matches the edges `m`, once one of their ends has been found. */
const edgesOf = ({ category }: SheetPlan, parameters: Parameters): string =>
  category === undefined
    ? 'MATCH (d)-[m:DESCRIBES]->(e) WHERE e:Part'
    : `MATCH (d)-[m:LISTS]->(e) WHERE m.category = ${parameters.bind(category)}`;

const keyOf = ({ category }: SheetPlan): string => (category === undefined ? `e.sortKey + ' ' + d.id` : 'm.key');

/** Starts from the plan's parts or its `start`, or else seeks to the key `from` in an index by name. */
function sheetsMatching(plan: SheetPlan, parameters: Parameters, from = '', beyond = '>'): string {
  const { parts, start, category } = plan;
  const conditions = conditionsOf(plan, parameters);
  const isFound = start && !('category' in start);
  if (!parts && !isFound && category !== undefined)
    return `${ALL_LISTED} WHERE m.category = ${parameters.bind(category)} AND m.key ${beyond} ${parameters.bind(from)} AND ${conditions}`;
  const ends = parts
    ? `MATCH (e:Entity) WHERE e.id IN ${parameters.bind(parts)}`
    : isFound
      ? `${allOf([entriesOf(start, parameters), ...('figures' in start ? testsOf(start.figures, parameters) : [])])} WITH DISTINCT d`
      : `MATCH (e:Entity) USING INDEX e:Entity(type, sortKey)
         WHERE e.type = 'Part' AND e.sortKey ${beyond}= ${parameters.bind(partKeyOf(from) || from)}`;
  return `${ends} ${edgesOf(plan, parameters)} AND ${keyOf(plan)} + '' ${beyond} ${parameters.bind(from)} AND ${conditions}`;
}

/** The index is sorted only within a series, so this takes one page per series and merges them. */
function pageByFigure(
  plan: SheetPlan,
  order: FigureOrder,
  window: Window,
  limit: string,
  parameters: Parameters,
): string {
  const { figures, descending } = order;
  const { first, ...size } = remainingSizes(order, window);
  const tests = [...neighbourTests(order, parameters), ...testsOf(figures, parameters)];
  const isAfter = `(size <> ${parameters.bind(first)} OR key > ${parameters.bind(window.key)})`;
  const way = descending ? 'DESC' : '';
  const found =
    plan.start || plan.parts
      ? `${sheetsMatching(plan, parameters)} WITH d, m, e ${ownFigures({ ...figures, size }, parameters)} AND ${allOf(tests)}
         WITH d, m, e, g.size AS size, ${keyOf(plan)} AS key WHERE ${isAfter}`
      : `UNWIND ${parameters.bind(figures.series)} AS series CALL (*) {
           ${ALL_FIGURES} WHERE g.series = series AND ${between('g.size', size, parameters)} AND ${allOf(tests)}
           WITH d, g.series AS own, g.size AS size ORDER BY own ${way}, size ${way}
           CALL (*) { ${edgesOf(plan, parameters)} AND ${conditionsOf(plan, parameters)} RETURN m, e, ${keyOf(plan)} AS key }
           WITH * WHERE ${isAfter}
           RETURN d, m, e, size, key ORDER BY own ${way}, size ${way}, key ${limit} }`;
  return `${found} WITH d, m, e, ${descending ? '-' : ''}size AS rank, key ORDER BY rank, key ${limit}`;
}

function sheetPage(
  plan: SheetPlan,
  order: PartSheetOrder | undefined,
  window: Window,
  limit: string,
  parameters: Parameters,
): string {
  const { label, by, descending = false } = order ?? {};
  const key = keyOf(plan);
  if (label === undefined) {
    const after = descending && window.rank < 0 ? LAST_CHARACTER : window.key;
    const columns = plan.category === undefined ? ['e.type', 'e.sortKey', 'd.id'] : ['m.category', 'm.key'];
    return `${sheetsMatching(plan, parameters, after, descending ? '<' : '>')}
      WITH d, m, e ORDER BY ${columns.map((column) => (descending ? `${column} DESC` : column)).join()}
      ${limit} WITH *, 0 AS rank, ${key} AS key`;
  }
  const sheets = `${sheetsMatching(plan, parameters)} WITH d, m, e`;
  const [own, unranked] = [`${RATINGS} AND l.name = ${parameters.bind(label)}`, parameters.bind(UNRANKED)];
  if (by === 'value') {
    return `${sheets}, head(COLLECT { ${own} RETURN v.lookup ORDER BY i.rank }) AS first
      WITH d, m, e, CASE WHEN first IS NULL THEN ${unranked} ELSE 0 END AS rank, coalesce(first, '') + '\\u0001' + ${key} AS key
      ${cypher.windowed(window, parameters, descending)}`;
  }
  const rank = `coalesce(${descending ? '-' : ''}head(COLLECT { ${own} RETURN max(v.magnitude) }), ${unranked})`;
  return `${sheets}, ${rank} AS rank, ${key} AS key ${cypher.windowed(window, parameters)}`;
}

/** Packs a text together with the texts of a list. */
const withAll = (text: string, list: string): string =>
  `reduce(texts = ${text}, one IN ${list} | ${cypher.packFields('texts', 'one')})`;
const SHEET = withAll(cypher.packFields('key', 'e.id', 'e.name', 'd.id'), 'm.ratings');
const withKeyRows = (text: string, keys: string): string =>
  withAll(text, `[(d)-[h:HAS_KEY]->(k) WHERE h.key IN ${keys} | k.rows]`);

/** A page of at most this many rows is quick enough to share a statement with other requests. */
const MAX_SHARED_PAGE = 100;

export function partReads(run: cypher.Run, shared: SharedLookups) {
  /** Requests can share a quick statement if they have the same lists and the same limit, which is the first value. */
  function resultOf<T>(statement: string, { values }: Parameters, isQuick: boolean): Promise<T> {
    if (!isQuick) return cypher.resultOf(run(statement, values));
    const own = Object.keys(values).filter((name, at) => at > 0 && !Array.isArray(values[name]));
    const placeholders = own.map((name) => `$${name}`);
    return shared.result(statement, values, placeholders);
  }

  return {
    async findPartSheets(plan, order, window, keys) {
      const parameters = new Parameters();
      const limit = cypher.limitClause(window.limit, parameters);
      const page = isByFigure(order)
        ? pageByFigure(plan, order, window, limit, parameters)
        : sheetPage(plan, order, window, limit, parameters);
      const documents = keys
        ? `COLLECT { UNWIND documents AS d RETURN ${withKeyRows(cypher.PACKED_DOCUMENT, parameters.bind(keys))} }`
        : '[]';
      // `collect` drops nulls but keeps them inside lists, so a part sheet that was just deleted causes a retry.
      const [sheets, texts] = await resultOf<[[rank: number, sheet: string][], string[]]>(
        `${page} WITH collect([rank, ${SHEET}]) AS sheets, collect(DISTINCT d) AS documents
         RETURN [sheets, ${documents}] AS result`,
        parameters,
        keys !== undefined && window.limit <= MAX_SHARED_PAGE && (isByFigure(order) || order?.label === undefined),
      );
      const sources = new Map(
        texts
          .map(cypher.unpackFields)
          .map((fields) => [fields[0], { source: cypher.parseDocument(fields), rows: cypher.afterDocument(fields) }]),
      );
      return sheets.map(([rank, sheet]) => {
        const [key, id, name, document, ...ratings] = cypher.unpackFields(sheet);
        const { source, rows } = sources.get(document) ?? {};
        const part = { id: id!, type: 'Part' as const, name: name! };
        return { rank, key: key!, item: { part, document: document!, ratings, source, rows } };
      });
    },

    countPartSheets(plan) {
      const parameters = new Parameters();
      return resultOf(`${sheetsMatching(plan, parameters)} RETURN count(*) AS result`, parameters, false);
    },

    countSources(sources, atMost) {
      const parameters = new Parameters();
      const limit = cypher.limitClause(atMost, parameters);
      const counts = sources.map((source) => `COUNT { ${entriesOf(source, parameters)} RETURN 1 ${limit} }`);
      return resultOf(`RETURN [${counts.join()}] AS result`, parameters, atMost <= MAX_QUICK_COUNT);
    },

    async keyRowsOf(ids, keys) {
      const statement = `UNWIND $ids AS id MATCH (d:Document {id: id}) RETURN ${withKeyRows('id', '$keys')} AS result`;
      const texts = await cypher.resultsOf<string>(run(statement, { ids, keys }));
      return texts.map(cypher.unpackFields).map(([of, ...rows]) => ({ of: of!, rows }));
    },
  } satisfies Partial<Reads>;
}
