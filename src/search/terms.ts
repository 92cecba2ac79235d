import { createHash } from 'node:crypto';
import { otherFormsIn } from './forms.js';
import { stemOf, type Token, wordsIn } from './words.js';

/** The kinds of passage that the stores index: a page, a held value, a spelling of a name, or a claim. */
export const SEARCH_KINDS = ['page', 'value', 'name', 'claim'] as const;
export type SearchKind = (typeof SEARCH_KINDS)[number];

/*
 * Markers contain signs that are not letters, so no typed word can match one. Both engines keep those signs in a token.
 */
/** Stands between terms that are not neighbours in the text, so that no phrase runs across them. */
const GAP = ' · ';
export const kindMarker = (kind: SearchKind): string => `¶${kind}`;
/** Lets an index find one document's pages without visiting those of others. */
export const documentMarker = (id: string): string => `§${createHash('sha256').update(id).digest('hex').slice(0, 16)}`;

/**
 * The text that both engines index. They split it only at spaces, so they find the same things. It has the words in
 * order, then their other forms, each as often as it occurs, and then the markers.
 */
export function indexedTerms(kind: SearchKind, text: string, markers: readonly string[] = []): string {
  const words = wordsIn(text);
  const forms = new Map<string, string>();
  for (const { term } of otherFormsIn(text, words))
    forms.set(term, forms.has(term) ? `${forms.get(term)} ${term}` : term);
  return [words.map(({ term }) => term).join(' '), ...forms.values(), [kindMarker(kind), ...markers].join(' ')].join(
    GAP,
  );
}

/** One term for each word of a text, by which the index finds that word in any inflection. */
export const contentTerms = (text: string): Token[] =>
  wordsIn(text).map((word) => ({ ...word, term: stemOf(word.term) }));
