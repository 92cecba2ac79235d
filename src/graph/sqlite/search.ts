import { groupedBy } from '../../domain/grouped-by.js';
import type { Match, ParsedQuery } from '../../search/query.js';
import { SEARCH_KINDS, type SearchKind } from '../../search/terms.js';
import type { Remainder } from '../changing-order.js';
import type { FoundHit, Reads } from '../engine.js';
import { allOf, Parameters } from '../parameters.js';
import { type PassageQuery, type Scope, rankUntilPageIsFull, formatMatch } from '../passage-query.js';
import type { DocumentFilter } from '../queries.js';
import { documentsMatching } from './document-reads.js';
import * as sql from './fragments.js';
import type { LongReads } from './long-reads.js';
import { firstRowOf, ROWS_PER_KIND } from './passages.js';

/**
 * FTS5 scores every match that it ranks, so a page is chosen from only this many per scope: the newest that were not
 * yet returned. A very common word then costs the same in a graph of any size.
 */
const MAX_RANKED = 10_000;

const SOURCES: Record<SearchKind, string> = { page: 'page', value: 'fact', name: 'spelling', claim: 'record' };

const fts = (match: Match): string => formatMatch(match, (prefix) => `"${prefix}"*`);
const expression = ({ wanted, unwanted }: ParsedQuery): string =>
  fts({ all: wanted }) + (unwanted.length > 0 ? ` NOT ${fts({ any: unwanted })}` : '');

/** The FROM and WHERE of a scope's passages that satisfy `match`. Unless `isBare`, each has its source row `s`. */
function passagesIn(
  { kind, labels }: Scope,
  match: string,
  parameters: Parameters,
  filter?: DocumentFilter,
  isBare = false,
): string {
  const first = firstRowOf(kind);
  const conditions = [`passage MATCH ${match}`, `passage.rowid BETWEEN ${first} AND ${first + ROWS_PER_KIND - 1}`];
  if (labels) conditions.push(`s.label IN ${sql.listOf(labels, parameters)}`);
  if (kind === 'name') conditions.push(`+s.entity NOT IN ${sql.DISMISSED}`);
  if (filter?.entity !== undefined) {
    // An entity's passages are listed once, which is quicker than looking up the document of every match.
    const documents = `SELECT d.serial FROM ${documentsMatching(filter, parameters).source}`;
    conditions.push(
      `+passage.rowid IN (SELECT ${first} + serial FROM ${SOURCES[kind]} WHERE document IN (${documents}))`,
    );
  } else if (filter)
    conditions.push(`EXISTS (SELECT 1 FROM ${documentsMatching(filter, parameters, 's.document').source})`);
  const table = kind === 'page' ? 'page s INDEXED BY page_owner' : `${SOURCES[kind]} s`;
  const source = isBare ? '' : `CROSS JOIN ${table} ON s.serial = passage.rowid - ${first}`;
  return `passage ${source} WHERE ${allOf(conditions)}`;
}

/** For each scope, the FROM and WHERE of its matches, and an expression for the serial of each match's hit. */
function matches(query: PassageQuery, parameters: Parameters): { hit: string; source: string }[] {
  const { scopes, filter, onePerDocument, wanted, unwanted } = query;
  const match = parameters.bind(expression({ wanted, unwanted }));
  let allowed = '';
  if (onePerDocument && unwanted.length > 0) {
    const excluded = parameters.bind(fts({ any: unwanted }));
    const documents = scopes.map((scope) => `SELECT s.document FROM ${passagesIn(scope, excluded, parameters)}`);
    allowed = `AND +s.document NOT IN (${documents.join(' UNION ALL ')})`;
  }
  return scopes.map((scope) => {
    const owner = onePerDocument ? 's.document' : scope.kind === 'name' && `${firstRowOf('name')} + s.entity`;
    // A page's row is large, and reading one for each match would be most of a search.
    const isBare = !owner && !filter && !scope.labels;
    return {
      hit: owner || '+passage.rowid',
      source: `${passagesIn(scope, match, parameters, filter, isBare)} ${allowed}`,
    };
  });
}

/** FTS5's score is lower for a better match. */
const SCORE = '-bm25(passage)';
const newest = (count: string | number): string => `ORDER BY passage.rowid DESC LIMIT ${count}`;

function bestHits(query: PassageQuery, { listed, limit }: Remainder, ranked: number, parameters: Parameters): string {
  const [known, most] = [sql.listOf(listed, parameters), parameters.bind(ranked)];
  const scopes = matches(query, parameters).map(
    ({ hit, source }, at) => `SELECT * FROM (
      SELECT ${SCORE} * ${query.scopes[at]!.boost ?? 1} AS score, ${hit} AS hit, passage.rowid AS id FROM ${source} AND ${hit} NOT IN ${known} ${newest(most)})`,
  );
  const joins = SEARCH_KINDS.map(
    (kind) => `LEFT JOIN ${SOURCES[kind]} ON ${SOURCES[kind]}.serial = best.id - ${firstRowOf(kind)}`,
  );
  // With max(), SQLite takes the other columns from the row that has it.
  return `
    WITH found AS MATERIALIZED (${scopes.join(' UNION ALL ')})
    SELECT best.score, best.hit, best.id, (SELECT count(*) >= ${most} FROM found) AS isCut, d.id AS document,
      ${sql.entityJson('e')} AS entity, coalesce(page.packed, spelling.json) AS source, fact.value,
      coalesce(fact.key, record.key) AS key, coalesce(fact.text, record.otherColumns ->> 'text') AS text, coalesce(fact.page, record.page) AS page
    FROM (SELECT max(score) AS score, hit, id FROM found GROUP BY hit ORDER BY 1 DESC, hit LIMIT ${parameters.bind(limit)}) best
    ${joins.join(' ')}
    LEFT JOIN document d ON d.serial = coalesce(page.document, fact.document, record.document)
    LEFT JOIN entity e ON e.handle = spelling.entity
    ORDER BY best.score DESC, best.hit`;
}

type HitRow = Record<'score' | 'hit' | 'id' | 'isCut', number> & { entity: string | null } & Record<string, unknown>;

export const search = (db: LongReads) =>
  ({
    async search(query, remainder) {
      const rows = await rankUntilPageIsFull(remainder.limit, MAX_RANKED, (ranked) => {
        const parameters = new Parameters();
        return db.all<HitRow>(bestHits(query, remainder, ranked, parameters), parameters.values);
      });
      return rows.map(({ score, hit, id, document, entity, source: packed, key, value, text, page }) => {
        const kind = SEARCH_KINDS[Math.floor(id / ROWS_PER_KIND)];
        const source: unknown = packed ?? { key, value, text, page };
        const found = { kind, document, entity: sql.parseOptionalEntity(entity), source } as FoundHit;
        return { serial: hit, item: { ...found, score } };
      });
    },

    countHits(query) {
      const parameters = new Parameters();
      const hits = matches(query, parameters).map(({ hit, source }) => `SELECT ${hit} AS hit FROM ${source}`);
      return db.result(`SELECT count(DISTINCT hit) AS result FROM (${hits.join(' UNION ALL ')})`, parameters.values);
    },

    matchingPages({ wanted, unwanted }, within) {
      const parameters = new Parameters();
      const match = parameters.bind(expression({ wanted: [...wanted, within], unwanted }));
      return db.all(
        `SELECT (SELECT id FROM document WHERE serial = s.document) AS of, s.number AS page, ${SCORE} AS score
         FROM ${passagesIn({ kind: 'page' }, match, parameters)}`,
        parameters.values,
      );
    },

    async names(wanted, type, limit) {
      const parameters = new Parameters();
      const source = passagesIn({ kind: 'name' }, parameters.bind(fts({ all: [...wanted] })), parameters);
      const rows = await db.all<{ entity: string; source: string }>(
        `SELECT ${sql.entityJson('e')} AS entity, json AS source
         FROM (SELECT s.entity, s.json, s.id AS spelling FROM ${source}) CROSS JOIN entity e ON e.handle = entity
         WHERE ${type ? `e.type = ${parameters.bind(type)}` : 'true'}
         GROUP BY e.handle, json ->> 'text' ORDER BY length(json ->> 'text'), e.id LIMIT ${parameters.bind(limit)}`,
        parameters.values,
      );
      return rows.map(({ entity, source }) => ({ entity: sql.parseEntity(entity), source }));
    },

    async documentFrequencies(wanted, atMost) {
      const parameters = new Parameters();
      const rows = await db.all<{ count: number }>(
        `SELECT (SELECT count(*) FROM (SELECT DISTINCT s.document FROM ${passagesIn({ kind: 'page' }, 'm.value', parameters)}
                                       LIMIT ${parameters.bind(atMost)})) AS count
         FROM json_each(${parameters.bind(JSON.stringify(wanted.map(fts)))}) m ORDER BY m.key`,
        parameters.values,
      );
      return rows.map(({ count }) => count);
    },

    async rankDocuments(probes, filter, passages, limit) {
      const parameters = new Parameters();
      // A subquery in FROM cannot see the probe, so each probe's passages come as a list.
      const scopes = [...groupedBy(probes, ({ scope }) => scope)].map(([scope, inScope]) => {
        const own = inScope.map(({ at, term, weight }) => [at, fts({ phrase: [term] }), weight]);
        return `SELECT p.value ->> 0 AS at, p.value ->> 2 AS weight, (
            SELECT json_group_array(json_array(document, score)) FROM (
              SELECT s.document, ${SCORE} AS score FROM ${passagesIn(scope, '(p.value ->> 1)', parameters, filter)}
              ${newest(parameters.bind(passages))})) AS passages
          FROM json_each(${parameters.bind(JSON.stringify(own))}) p`;
      });
      const rows = await db.all<{ document: string; score: number; scores: string }>(
        `WITH probed AS MATERIALIZED (${scopes.join(' UNION ALL ')}),
           best AS (SELECT at, one.value ->> 0 AS serial, weight * max(one.value ->> 1) AS score
                    FROM probed, json_each(passages) one GROUP BY 2, 1)
         SELECT d.id AS document, sum(score) AS score, json_group_array(json_array(at, score)) AS scores
         FROM best CROSS JOIN document d USING (serial) GROUP BY serial ORDER BY 2 DESC, 1 LIMIT ${parameters.bind(limit)}`,
        parameters.values,
      );
      return rows.map((row) => ({ ...row, scores: JSON.parse(row.scores) as [number, number][] }));
    },
  }) satisfies Partial<Reads>;
