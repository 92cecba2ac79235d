import type { GraphReader } from '../graph/graph-store.js';
import type { RankedDocument, StoredDocument } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { type KeyWord, keyWordsOf } from './key-words.js';
import { summariesOf } from './summary.js';

export interface RelatedDocument {
  document: StoredDocument;
  /** At most 1. It ranks the documents of one list. */
  score: number;
  /** The key words that it shares, the weightiest first. */
  words: string[];
  /** The cosine of the two vectors, where both documents have one. */
  similarity?: number;
}

export const MAX_RELATED = 50;
const SECTIONS = { title: 2, abstract: 2, claims: 1, pages: 1 };
/** Word matches are ranked again with vectors, so more are fetched than are listed. */
const CANDIDATES = 2 * MAX_RELATED;
/** A long document has nearly any word on some page. Its score is divided by its pages to this power. */
const LENGTH_PENALTY = 0.2;
/** The weight of vectors against words. It and `LENGTH_PENALTY` were tuned on the queries of bench/related.ts. */
const VECTOR_SHARE = 0.8;
const MAX_WORDS = 8;

function sharedWords({ terms }: RankedDocument, keyWords: readonly KeyWord[]): string[] {
  const scores = new Map<string, number>();
  for (const { term, score } of terms) scores.set(term, (scores.get(term) ?? 0) + score);
  return keyWords
    .filter(({ term }) => scores.has(term))
    .sort((a, b) => scores.get(b.term)! - scores.get(a.term)!)
    .slice(0, MAX_WORDS)
    .map(({ word }) => word);
}

/** The documents nearest to one, the nearest first: by BM25 of its key words and, where they are stored, by vectors. */
export async function relatedDocuments(
  store: GraphReader,
  own: StoredDocument,
  className?: string,
): Promise<RelatedDocument[]> {
  const keyWords = await keyWordsOf(store, (await summariesOf(store, [own]))[0]!);
  const filter = className ? { class: className } : undefined;
  const ranked = await store.rankDocuments({ terms: keyWords, sections: SECTIONS, filter, limit: CANDIDATES + 1 });
  const byWords = new Map(ranked.flatMap((each) => (each.document === own.id ? [] : [[each.document, each] as const])));
  const similar = await store.similarDocuments({
    document: own.id,
    ...filter,
    limit: MAX_RELATED,
    also: [...byWords.keys()],
  });
  const byVector = new Map(similar.map(({ document, similarity }) => [document, similarity]));
  const documents = (await store.documents([...new Set([...byWords.keys(), ...byVector.keys()])])).filter(
    (each) => each !== null,
  );

  const wordScore = ({ id, pageCount }: StoredDocument): number =>
    (byWords.get(id)?.score ?? 0) / pageCount ** LENGTH_PENALTY;
  const best = Math.max(Number.MIN_VALUE, ...documents.map(wordScore));
  // A document without a vector borrows the similarity of the one with the closest word score.
  const compared = documents.filter(({ id }) => byVector.has(id));
  const guessed = (document: StoredDocument): number => {
    const gap = (other: StoredDocument): number => Math.abs(wordScore(other) - wordScore(document));
    return byVector.get(compared.reduce((a, b) => (gap(b) < gap(a) ? b : a)).id)!;
  };
  return documents
    .map((document) => {
      const share = wordScore(document) / best;
      const [similarity, shared] = [byVector.get(document.id), byWords.get(document.id)];
      const score =
        compared.length > 0 ? (1 - VECTOR_SHARE) * share + VECTOR_SHARE * (similarity ?? guessed(document)) : share;
      return { document, score, similarity, words: shared ? sharedWords(shared, keyWords) : [] };
    })
    .sort((a, b) => b.score - a.score || ascending(a.document.id, b.document.id))
    .slice(0, MAX_RELATED);
}
