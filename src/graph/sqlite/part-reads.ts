import type { Reads } from '../engine.js';
import { UNRANKED, type Window } from '../listing.js';
import { allOf, Parameters } from '../parameters.js';
import type { FigureCondition, FigureOrder, PartSheetOrder } from '../queries.js';
import type { SheetPlan, SheetSource } from '../sheet-plan.js';
import { isByFigure, MAX_QUICK_COUNT, neighbourTests, remainingSizes } from '../sheet-plan.js';
import { LAST_CHARACTER, partKeyOf } from '../sort-key.js';
import type { Connection } from './connection.js';
import * as sql from './fragments.js';
import type { LongReads } from './long-reads.js';

/** The facts `f` that apply to the part of the mention `m`. */
const RATINGS = `fact f INDEXED BY fact_by_document WHERE f.document = m.document AND f.key IN ${sql.jsonList('m.ratings')}`;

const seriesIn = ({ series }: FigureCondition, parameters: Parameters): string =>
  `g.series IN (${series.map((name) => parameters.bind(name)).join()})`;
const sizeIn = ({ from, to }: FigureCondition['size'], parameters: Parameters): string =>
  `g.size BETWEEN ${parameters.bind(from)} AND ${parameters.bind(to)}`;

/** A condition's `testedAt` tests on the figure `g`. */
function testsOf({ testedAt }: FigureCondition, parameters: Parameters): string[] {
  return testedAt.map(({ unit, within }) => {
    const ranges = within.map(
      ({ from, to }) =>
        `g.ends ->> (2 * u.key + 1) >= ${parameters.bind(from)} AND g.ends ->> (2 * u.key) <= ${parameters.bind(to)}`,
    );
    return `EXISTS (SELECT 1 FROM json_each(g.units) u WHERE u.value = ${parameters.bind(unit)} AND (${ranges.join(' OR ')}))`;
  });
}

/** The FROM and WHERE of a source's index entries, each of which has a `document`. */
function entriesOf(source: SheetSource, parameters: Parameters): string {
  if ('category' in source) return `sheet WHERE category = ${parameters.bind(source.category)}`;
  if ('entities' in source) return `mention WHERE entity ${sql.isAnyOf(source.entities, parameters)}`;
  if ('lookup' in source)
    return `fact f INDEXED BY fact_by_lookup WHERE f.lookup IS NOT NULL AND ${allOf(sql.comparisonTests(source.lookup, parameters))}`;
  return `figure g INDEXED BY figure_by_size
    WHERE ${seriesIn(source.figures, parameters)} AND ${sizeIn(source.figures.size, parameters)}`;
}

/** Whether a fact about the part of the mention `m` refers to an entity whose mention `named` passes `test`. */
const hasPackage = (test: string): string =>
  `EXISTS (SELECT 1 FROM mention named, json_each(named.facts) own WHERE named.document = m.document
     AND ${test} AND own.value IN ${sql.jsonList('m.ratings')})`;

/** The documents that a plan starts from, unless it scans its category. */
function startOf({ start }: SheetPlan, parameters: Parameters): string | undefined {
  if (!start || 'category' in start) return undefined;
  const tests = 'figures' in start ? testsOf(start.figures, parameters) : [];
  return `(SELECT DISTINCT document FROM ${entriesOf(start, parameters)} AND ${allOf(tests)}) via`;
}

/**
 * The FROM and WHERE of a plan's part sheets `s`, each with its `document`, `entity` and mention `m`. They come from
 * the table `sheet` if there is a category, and otherwise from `mention`. With `isAfterFigures`, only those of the
 * document of the figure `g`.
 */
function sheetsMatching(plan: SheetPlan, parameters: Parameters, isAfterFigures = false) {
  const { parts, packages, lacksPackage, ratings = [], figures = [], category } = plan;
  const via = startOf(plan, parameters);
  const document = via ? 'via.document' : isAfterFigures && 'g.document';
  const conditions = document ? [`s.document = ${document}`] : [];
  let tables: string;
  // The unary plus disables an index, so that SQLite does not scan all parts or a whole category to find a known few.
  if (category !== undefined && !parts) {
    tables = 'sheet s';
    conditions.push(`${document ? '+' : ''}s.category = ${parameters.bind(category)}`);
  } else {
    tables = `${document ? 'mention s CROSS JOIN entity e' : 'entity e CROSS JOIN mention s'} CROSS JOIN document d`;
    conditions.push(
      's.entity = e.handle AND s.describes AND d.serial = s.document',
      `${parts ? '+' : ''}e.type = 'Part'`,
    );
    if (parts) conditions.push(`e.id IN ${sql.listOf(parts, parameters)}`);
    if (category !== undefined)
      conditions.push(
        `EXISTS (SELECT 1 FROM sheet WHERE document = s.document AND entity = s.entity AND +category = ${parameters.bind(category)})`,
      );
  }
  for (const one of figures) {
    const tests = [seriesIn(one, parameters), sizeIn(one.size, parameters), ...testsOf(one, parameters)];
    conditions.push(`EXISTS (SELECT 1 FROM figure g WHERE g.document = s.document AND ${allOf(tests)})`);
  }
  for (const rating of ratings)
    conditions.push(`EXISTS (SELECT 1 FROM ${RATINGS} AND ${allOf(sql.factConditions(rating, parameters))})`);
  if (packages) conditions.push(hasPackage(`named.entity ${sql.isAnyOf(packages, parameters)}`));
  if (lacksPackage)
    conditions.push(`NOT ${hasPackage(`(SELECT type FROM entity WHERE handle = named.entity) = 'Package'`)}`);
  return {
    // SQLite leaves an outer join out where nothing reads it.
    from: `${via ? `${via} CROSS JOIN ` : ''}${tables} LEFT JOIN mention m ON m.document = s.document AND m.entity = s.entity`,
    where: allOf(conditions),
    key: tables === 'sheet s' ? 's.key' : `e.sort_key || ' ' || d.id`,
  };
}

const SHEET = 's.document, s.entity';

/** Joins the names after the LIMIT, so that only the rows of the page pay for them. */
const withNames = (page: string, keysDescend: boolean): string => `
  SELECT page.rank, page.key, e.id, e.name, d.id AS document, m.ratings FROM (${page}) page
  CROSS JOIN mention m ON m.document = page.document AND m.entity = page.entity
  CROSS JOIN entity e ON e.handle = page.entity CROSS JOIN document d ON d.serial = page.document
  ORDER BY page.rank, page.key ${keysDescend ? 'DESC' : ''}`;

/** The index is sorted only within a series, so this takes one page per series and merges them. */
function pageByFigure(plan: SheetPlan, order: FigureOrder, window: Window, parameters: Parameters): string {
  const { figures, descending } = order;
  const isWalked = !plan.start && !plan.parts;
  const { from, where, key } = sheetsMatching(plan, parameters, isWalked);
  const { first, ...sizes } = remainingSizes(order, window);
  const tests = [
    ...neighbourTests(order, parameters),
    ...[sizeIn(sizes, parameters), ...testsOf(figures, parameters), where],
    `(g.size <> ${parameters.bind(first)} OR ${key} > ${parameters.bind(window.key)})`,
  ];
  const limit = parameters.bind(window.limit);
  const page = (tables: string, series: string): string => `SELECT * FROM (
    SELECT ${descending ? '-' : ''}g.size AS rank, ${key} AS key, ${SHEET} FROM ${tables} WHERE ${series} AND ${allOf(tests)}
    ORDER BY g.size ${descending ? 'DESC' : ''}, ${key} LIMIT ${limit})`;
  if (!isWalked)
    return page(`${from} CROSS JOIN figure g`, `g.document = s.document AND ${seriesIn(figures, parameters)}`);
  const pages = figures.series.map((name) =>
    page(`figure g INDEXED BY figure_by_size CROSS JOIN ${from}`, `g.series = ${parameters.bind(name)}`),
  );
  return `${pages.join(' UNION ALL ')} ORDER BY rank, key LIMIT ${limit}`;
}

function sheetPage(plan: SheetPlan, order: PartSheetOrder | undefined, window: Window, parameters: Parameters): string {
  const { label, by, descending = false } = order ?? {};
  const { from, where, key } = sheetsMatching(plan, parameters);
  const source = `${SHEET} FROM ${from} WHERE ${where}`;
  if (label === undefined) {
    const after = descending && window.rank < 0 ? LAST_CHARACTER : window.key;
    const [beyond, way] = descending ? ['<', 'DESC'] : ['>', ''];
    const inOrder =
      key !== 's.key'
        ? `AND e.sort_key ${beyond}= ${parameters.bind(partKeyOf(after) || after)} ORDER BY e.sort_key ${way}, d.id ${way}`
        : `ORDER BY s.key ${way}`;
    return `SELECT 0 AS rank, ${key} AS key, ${source} AND ${key} ${beyond} ${parameters.bind(after)} ${inOrder}
      LIMIT ${parameters.bind(window.limit)}`;
  }
  const [own, unranked] = [`${RATINGS} AND f.label = ${parameters.bind(label)}`, parameters.bind(UNRANKED)];
  if (by === 'value') {
    const first = `(SELECT f.lookup FROM ${own} ORDER BY f.rank LIMIT 1)`;
    const sheets = `SELECT iif(${first} IS NULL, ${unranked}, 0) AS rank, coalesce(${first}, '') || char(1) || ${key} AS key`;
    return sql.windowed(`${sheets}, ${source}`, window, parameters, descending);
  }
  const rank = `coalesce(${descending ? '-' : ''}(SELECT max(f.magnitude) FROM ${own}), ${unranked})`;
  return sql.windowed(`SELECT ${rank} AS rank, ${key} AS key, ${source}`, window, parameters);
}

/** Joined by line feeds, which the rows' JSON cannot contain. */
const KEY_ROWS = `
  SELECT d.id || char(10) || group_concat(k.rows, char(10)) AS texts
  FROM document d CROSS JOIN key_rows k ON k.document = d.serial
  WHERE d.id IN ${sql.IDS} AND k.key IN ${sql.jsonList('$keys')} GROUP BY d.id`;

export function partReads(db: Connection, long: LongReads) {
  const keyRowsOf = (ids: readonly string[], keys: readonly string[]) =>
    db.all<{ texts: string }>(KEY_ROWS, { ...sql.idList(ids), keys: JSON.stringify(keys) }).map(({ texts }) => {
      const [of, ...rows] = texts.split('\n');
      return { of: of!, rows };
    });
  return {
    keyRowsOf,

    async findPartSheets(plan, order, window, keys) {
      const parameters = new Parameters();
      const page = isByFigure(order)
        ? pageByFigure(plan, order, window, parameters)
        : sheetPage(plan, order, window, parameters);
      const keysDescend =
        !isByFigure(order) && Boolean(order?.descending) && (order?.label === undefined || order.by === 'value');
      const found = await long.all<{ rank: number } & Record<'key' | 'id' | 'name' | 'document' | 'ratings', string>>(
        withNames(page, keysDescend),
        parameters.values,
      );
      const documents = found.map(({ document }) => document);
      const texts = new Map(keys && keyRowsOf(documents, keys).map(({ of, rows }) => [of, rows]));
      return found.map(({ rank, key, id, name, document, ratings }) => {
        const [part, rows] = [{ id, type: 'Part' as const, name }, texts.get(document)];
        return { rank, key, item: { part, document, ratings: JSON.parse(ratings) as string[], rows } };
      });
    },

    countPartSheets(plan) {
      const parameters = new Parameters();
      const { from, where } = sheetsMatching(plan, parameters);
      return long.result(`SELECT count(*) AS result FROM ${from} WHERE ${where}`, parameters.values);
    },

    async countSources(sources, atMost) {
      const parameters = new Parameters();
      const most = parameters.bind(atMost);
      const counts = sources.map(
        (one) => `(SELECT count(*) FROM (SELECT 1 FROM ${entriesOf(one, parameters)} LIMIT ${most}))`,
      );
      const reader = atMost > MAX_QUICK_COUNT ? long : db;
      const json = await reader.result<string>(`SELECT json_array(${counts.join()}) AS result`, parameters.values);
      return JSON.parse(json) as number[];
    },
  } satisfies Partial<Reads>;
}
