import { groupedBy } from '../../domain/grouped-by.js';
import type { Match, ParsedQuery } from '../../search/query.js';
import { documentMarker, kindMarker, type SearchKind } from '../../search/terms.js';
import type { Numbered } from '../changing-order.js';
import type { FoundHit, Reads } from '../engine.js';
import { allOf, Parameters } from '../parameters.js';
import { type PassageQuery, type Scope, rankUntilPageIsFull, formatMatch } from '../passage-query.js';
import type { DocumentFilter } from '../queries.js';
import { documentConditions } from './document-reads.js';
import * as cypher from './fragments.js';

/** The index returns its best passages first. A page seldom needs more than this many per hit. */
const PASSAGES_PER_HIT = 10;

/** Lucene allows 1,024 clauses, and the words of a search can need most of them. */
const MAX_MARKERS = 200;

const AWAIT_INDEX = 'CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()';
const OF_FIELD = '(owner)-[:HAS_FIELD]->(field)-[:IS]->(p)';
/** From a passage `p` to its document or its entity. */
const OWNERS: Record<SearchKind, string> = {
  page: '(owner)-[:HAS_PAGE]->(p)',
  value: OF_FIELD,
  claim: OF_FIELD,
  name: '(p)-[:NAMES]->(owner)',
};

const lucene = (match: Match): string => formatMatch(match, (prefix) => `${prefix}*`);

/** The kind and `within` narrow the search inside the index, and add nothing to a score. */
function expression(kind: SearchKind, { wanted, unwanted }: ParsedQuery, within?: Match): string {
  const narrowing = [{ phrase: [kindMarker(kind)] }, ...(within ? [within] : [])];
  return [
    ...wanted.map((match) => `+${lucene(match)}`),
    ...narrowing.map((match) => `+${lucene(match)}^0`),
    ...unwanted.map((match) => `-${lucene(match)}`),
  ].join(' ');
}

const having = (match: Match): ParsedQuery => ({ wanted: [match], unwanted: [] });

/** Gives the passages `p` of a scope that fit the expression `match`, the best first, each with its `score` and `owner`. */
function passagesIn({ kind, labels }: Scope, match: string, parameters: Parameters, filter?: DocumentFilter): string {
  const conditions = labels ? [`field.name IN ${parameters.bind(labels)}`] : [];
  if (filter) conditions.push(documentConditions(filter, parameters));
  if (filter?.entity !== undefined)
    conditions.push(cypher.anyAmong(filter.entity, `[(d)-[:${cypher.MENTION}]->(named) | named.id]`, parameters));
  if (kind === 'name') conditions.push('owner.dismissed IS NULL');
  // An expansion inside a subquery keeps the order of the rows, whatever the plan.
  return `
    CALL db.index.fulltext.queryNodes('${kind === 'claim' ? 'claims' : 'passages'}', ${match}) YIELD node AS p, score
    CALL (p) { MATCH ${OWNERS[kind]} WITH *, owner AS d WHERE ${allOf(conditions)} RETURN owner LIMIT 1 }`;
}

/** Matches the passages of all scopes, each with the serial of its `hit`. `rest` is appended to each scope's part. */
function matches(query: PassageQuery, pages: Match | undefined, parameters: Parameters, rest = ''): string {
  const { scopes, filter, onePerDocument, unwanted } = query;
  const excluded = (onePerDocument && unwanted.length > 0 ? scopes : []).map((scope) => {
    const match = parameters.bind(expression(scope.kind, having({ any: unwanted })));
    return `${passagesIn(scope, match, parameters)} RETURN owner`;
  });
  const parts = scopes.map(
    (scope) => `
      ${passagesIn(scope, parameters.bind(expression(scope.kind, query, scope.kind === 'page' ? pages : undefined)), parameters, filter)}
      WITH *, id(${onePerDocument || scope.kind === 'name' ? 'owner' : 'p'}) AS hit WHERE NOT hit IN excluded ${rest}
      RETURN '${scope.kind}' AS kind, p, score * ${scope.boost ?? 1} AS score, owner, hit`,
  );
  return `${AWAIT_INDEX}
    ${excluded.length > 0 ? `CALL () { ${excluded.join(' UNION ')} } WITH collect(id(owner))` : 'WITH []'} AS excluded
    CALL (excluded) { ${parts.join(' UNION ALL ')} }`;
}

/** If a filter's entity has few documents, their markers let the index skip the pages of all others. */
async function pagesOfEntity(run: cypher.Run, { filter }: PassageQuery): Promise<Match | undefined> {
  if (filter?.entity === undefined) return undefined;
  const parameters = new Parameters();
  const ids = await cypher.resultsOf<string>(
    run(
      `${cypher.eachEntity('e', filter.entity, parameters)}<-[:${cypher.MENTION}]-(d)
         RETURN DISTINCT d.id AS result LIMIT ${MAX_MARKERS + 1}`,
      parameters.values,
    ),
  );
  // No document has the empty id, and a list may not be empty.
  return ids.length > MAX_MARKERS ? undefined : { any: ['', ...ids].map((id) => ({ phrase: [documentMarker(id)] })) };
}

export const search = (run: cypher.Run) =>
  ({
    async search(query, { listed, limit }) {
      const pages = await pagesOfEntity(run, query);
      return rankUntilPageIsFull(limit, limit * PASSAGES_PER_HIT, (ranked) => {
        const parameters = new Parameters();
        const rest = `AND NOT hit IN ${parameters.bind(listed)} WITH * ${cypher.limitClause(ranked, parameters)}`;
        return run<Numbered<FoundHit & { score: number }> & { isCut: boolean }>(
          `${matches(query, pages, parameters, rest)}
           WITH * ORDER BY score DESC
           WITH hit, owner, count(*) AS count, head(collect({kind: kind, p: p, score: score})) AS best
           WITH sum(count) >= ${parameters.bind(ranked)} AS isCut, collect(best {.*, hit: hit, owner: owner}) AS hits
           UNWIND hits AS one
           WITH isCut, one.hit AS serial, one.kind AS kind, one.score AS score, one.p AS p, one.owner AS owner
           ORDER BY score DESC, serial ${cypher.limitClause(limit, parameters)}
           RETURN isCut, serial, CASE kind
             WHEN 'name' THEN {kind: kind, score: score, entity: ${cypher.entityMap('owner')}, source: p.json}
             WHEN 'page' THEN {kind: kind, score: score, document: owner.id, source: p.packed}
             WHEN 'claim' THEN {kind: kind, score: score, document: owner.id, source: p {.key, .page, text: p.column_text}}
             ELSE {kind: kind, score: score, document: owner.id, source: p {.key, .value, .text, .page}}
           END AS item`,
          parameters.values,
        );
      });
    },

    async countHits(query) {
      const parameters = new Parameters();
      const statement = `${matches(query, await pagesOfEntity(run, query), parameters)} RETURN count(DISTINCT hit) AS result`;
      return cypher.resultOf(run(statement, parameters.values));
    },

    matchingPages(query, within) {
      const parameters = new Parameters();
      return run(
        `${AWAIT_INDEX} ${passagesIn({ kind: 'page' }, parameters.bind(expression('page', query, within)), parameters)}
         RETURN owner.id AS of, p.number AS page, score`,
        parameters.values,
      );
    },

    names(wanted, type, limit) {
      const parameters = new Parameters();
      const match = parameters.bind(expression('name', { wanted: [...wanted], unwanted: [] }));
      return run(
        `${AWAIT_INDEX} ${passagesIn({ kind: 'name' }, match, parameters)}
         WITH * WHERE ${type ? `owner.type = ${parameters.bind(type)}` : 'true'}
         WITH owner, p.name AS name, head(collect(p)) AS p ORDER BY size(name), owner.id ${cypher.limitClause(limit, parameters)}
         RETURN ${cypher.entityMap('owner')} AS entity, p.json AS source`,
        parameters.values,
      );
    },

    documentFrequencies(wanted, atMost) {
      const parameters = new Parameters();
      const all = parameters.bind(wanted.map((match) => expression('page', having(match))));
      return cypher.resultsOf(
        run(
          `${AWAIT_INDEX} UNWIND range(0, size(${all}) - 1) AS at
           CALL (at) {
             ${passagesIn({ kind: 'page' }, `${all}[at]`, parameters)}
             WITH DISTINCT owner ${cypher.limitClause(atMost, parameters)} RETURN count(*) AS result
           }
           RETURN result ORDER BY at`,
          parameters.values,
        ),
      );
    },

    rankDocuments(probes, filter, passages, limit) {
      const parameters = new Parameters();
      const parts = [...groupedBy(probes, ({ scope }) => scope)].map(([scope, inScope]) => {
        const own = inScope.map(({ at, term, weight }) => [
          at,
          expression(scope.kind, having({ phrase: [term] })),
          weight,
        ]);
        return `UNWIND ${parameters.bind(own)} AS probe
          CALL (probe) {
            ${passagesIn(scope, 'probe[1]', parameters, filter)}
            WITH * ${cypher.limitClause(passages, parameters)} RETURN owner, max(score) AS best
          }
          RETURN owner, probe[0] AS at, probe[2] * best AS own`;
      });
      return run(
        `${AWAIT_INDEX} CALL () { ${parts.join(' UNION ALL ')} }
         WITH owner, sum(own) AS score, collect([at, own]) AS scores
         RETURN owner.id AS document, score, scores ORDER BY score DESC, document ${cypher.limitClause(limit, parameters)}`,
        parameters.values,
      );
    },
  }) satisfies Partial<Reads>;
