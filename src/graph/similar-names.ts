import type { Spelling } from '../domain/entity.js';
import type { EntityType } from '../domain/fact.js';
import { isTypo, typosBetween, withTypos } from '../search/typos.js';
import { wordsIn } from '../search/words.js';
import type { Reads } from './engine.js';
import type { PassageQuery } from './passage-query.js';
import type { SearchHit, SimilarName } from './queries.js';
import { ascending } from './sort-key.js';

const NAMES_COMPARED = 250;
/** A query with quotes, exclusions, OR or a star is taken literally. */
const HAS_SYNTAX = /["“”„«*]|(?:^|\s)-\S|\sOR\s/;

export async function namesLike(reads: Reads, text: string, type?: EntityType): Promise<SimilarName[]> {
  const exact = wordsIn(text).map(({ term }) => ({ phrase: [term] }));
  const loose = withTypos(text);
  if (loose.length === 0) return [];
  // Exact matches get their own query, so that the many loose matches of a common word cannot crowd them out.
  const found = await Promise.all([exact, loose].map((wanted) => reads.names(wanted, type, NAMES_COMPARED)));
  const names = found
    .flat()
    .flatMap(({ entity, source }) => {
      const { text: printed } = JSON.parse(source) as Spelling;
      return [printed, entity.name].flatMap((spelling) => {
        const typos = typosBetween(text, spelling);
        return typos === undefined ? [] : { entity, spelling, typos };
      });
    })
    .sort((a, b) => a.typos - b.typos || a.spelling.length - b.spelling.length || ascending(a.entity.id, b.entity.id));
  return [...new Map(names.map((name) => [`${name.entity.id} ${name.spelling}`, name])).values()];
}

/** "Did you mean" hits for an empty search. An indexed word is not a typo: "trench" never suggests French. */
export async function suggestedNames(reads: Reads, text: string, asked: PassageQuery): Promise<SearchHit[]> {
  if (HAS_SYNTAX.test(text) || !asked.scopes.some(({ kind }) => kind === 'name')) return [];
  const names = await namesLike(reads, text);
  if (names.length === 0 || names[0]!.typos === 0) return [];
  const everywhere = { ...asked, scopes: [{ kind: 'page' }, { kind: 'value' }, { kind: 'name' }] as const };
  if ((await reads.search(everywhere, { listed: [], limit: 1 })).length > 0) return [];
  const typed = wordsIn(text).map(({ term }) => term);
  return names
    .filter(({ entity }, at) => names.findIndex((other) => other.entity.id === entity.id) === at)
    .map(({ entity, spelling, typos }) => {
      const highlights = wordsIn(spelling)
        .filter(({ term }) => typed.some((word) => word === term || isTypo(word, term)))
        .map(({ start, end }) => ({ start, end }));
      return { kind: 'name', entity, approximate: true, score: 1 / typos, snippet: { text: spelling, highlights } };
    });
}
