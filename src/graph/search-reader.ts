import type { Spelling } from '../domain/entity.js';
import { type Match, parseQuery } from '../search/query.js';
import { snippetOf } from '../search/snippet.js';
import { documentMarker } from '../search/terms.js';
import { wordsIn } from '../search/words.js';
import { changingListing } from './changing-order.js';
import type { FoundHit, Reads } from './engine.js';
import type { GraphReader } from './graph-store.js';
import { perId } from './listing.js';
import { decodePage } from './page-encoding.js';
import { type PassageQuery, passageQuery, SECTION_SCOPES } from './passage-query.js';
import type * as Q from './queries.js';
import { factId, searchedText } from './rows.js';
import { namesLike, suggestedNames } from './similar-names.js';

/** When choosing a snippet, words that are in more documents than this count as equally common. */
const MAX_FREQUENCY = 200;
/** A term that is in more passages of a section than this hardly distinguishes them. */
const PASSAGES_PER_TERM = 2000;

function hitOf(hit: FoundHit, score: number, snippetIn: (text: string) => Q.SearchHit['snippet']): Q.SearchHit {
  if (hit.kind === 'name') {
    const { text } = JSON.parse(hit.source) as Spelling;
    const [printed, shown] = [snippetIn(text), snippetIn(hit.entity.name)];
    const snippet = shown.highlights.length > printed.highlights.length ? shown : printed;
    return { kind: 'name', entity: hit.entity, score, snippet };
  }
  const { document } = hit;
  if (hit.kind === 'page') {
    const { number, text } = decodePage(hit.source);
    return { kind: 'page', document, page: number, score, snippet: snippetIn(text) };
  }
  const found = { document, page: hit.source.page, score };
  const id = factId(document, hit.source.key);
  return hit.kind === 'claim'
    ? { kind: 'claim', ...found, claim: id, snippet: snippetIn(hit.source.text) }
    : { kind: 'value', ...found, fact: id, snippet: snippetIn(searchedText(hit.source)) };
}

/** A string that did not come from `wordsIn` could contain FTS5 or Lucene syntax. */
const isTerm = (term: string): boolean => wordsIn(term)[0]?.term === term;
const termMatch = (term: string): Match => ({ phrase: [term] });
const findsNothing = ({ wanted, scopes }: PassageQuery): boolean => wanted.length === 0 || scopes.length === 0;

/** The text searches of GraphReader. */
export const searchReader = (reads: Reads) =>
  ({
    async search(query, slice) {
      const asked = passageQuery(query);
      let frequencies: number[] = [];
      const listing = await changingListing(
        slice,
        async (rest) => {
          const hits = findsNothing(asked) ? [] : await reads.search(asked, rest);
          if (asked.wanted.length > 1 && hits.some(({ item }) => item.kind !== 'name'))
            frequencies = await reads.documentFrequencies(asked.wanted, MAX_FREQUENCY);
          return hits;
        },
        (hit) => hitOf(hit, hit.score, (text) => snippetOf(text, asked, frequencies)),
      );
      if (listing.items.length > 0 || listing.hasMore) return listing;
      const offered = (await suggestedNames(reads, query.text, asked)).map((item, serial) => ({ serial, item }));
      return changingListing(
        slice,
        ({ listed }) => offered.filter(({ serial }) => !listed.includes(serial)),
        (hit) => hit,
      );
    },

    async countHits(query) {
      const asked = passageQuery(query);
      if (findsNothing(asked)) return 0;
      return (await reads.countHits(asked)) || (await suggestedNames(reads, query.text, asked)).length;
    },

    async matchingPages(text, documents) {
      const query = parseQuery(text);
      const found = await perId(documents, (ids) =>
        query.wanted.length > 0 ? reads.matchingPages(query, { any: ids.map(documentMarker).map(termMatch) }) : [],
      );
      return found.map((pages) =>
        pages.map(({ page, score }) => ({ page, score })).sort((a, b) => b.score - a.score || a.page - b.page),
      );
    },

    namesLike: (text, type) => namesLike(reads, text, type),

    async documentFrequencies(terms, atMost) {
      const asked = [...new Set(terms)].filter(isTerm);
      const counts = asked.length > 0 ? await reads.documentFrequencies(asked.map(termMatch), atMost) : [];
      const byTerm = new Map(asked.map((term, i) => [term, counts[i]!]));
      return terms.map((term) => byTerm.get(term) ?? 0);
    },

    async rankDocuments({ terms, sections, filter, limit }) {
      const probes = (Object.entries(sections) as [Q.RankedSection, number][])
        .flatMap(([section, share]) => terms.map(({ term, weight }) => ({ term, section, weight: weight * share })))
        .filter(({ term, weight }) => isTerm(term) && weight > 0)
        .map((probe, at) => ({ ...probe, at, scope: SECTION_SCOPES[probe.section] }));
      const found = probes.length > 0 ? await reads.rankDocuments(probes, filter, PASSAGES_PER_TERM, limit) : [];
      return found.map(({ document, score, scores }) => ({
        document,
        score,
        terms: scores
          .toSorted((a, b) => b[1] - a[1] || a[0] - b[0])
          .map(([at, own]) => ({ term: probes[at]!.term, section: probes[at]!.section, score: own })),
      }));
    },
  }) satisfies Partial<GraphReader>;
