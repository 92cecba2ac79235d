import { distance } from 'fastest-levenshtein';
import type { EntityType } from '../domain/fact.js';
import type { Match } from './query.js';
import { wordsIn } from './words.js';

/*
 * Misspelt names are found by symmetric deletion. Two words that are one typo apart become equal when at most one
 * letter is deleted from each. So names are indexed with all one-letter deletions of their words, and queries look up
 * theirs.
 */

/** The types whose names may have typos. A patent or part number that differs in one digit is a different thing. */
export const TYPO_TOLERANT_TYPES: readonly EntityType[] = ['Organization', 'Person', 'Place'];
/** Short words must match exactly: Sony and Sonx may be two companies. */
const MAY_HAVE_TYPO = /^\p{L}{5,20}$/u;
const MAX_WORDS = 8;

const asMarker = (word: string): string => `¬${word}`;

function deletionsOf(word: string): string[] {
  const letters = MAY_HAVE_TYPO.test(word) ? [...word] : [];
  return [...new Set(letters.map((_, at) => letters.toSpliced(at, 1).join('')))];
}

const termsOf = (text: string): string[] => wordsIn(text).map(({ term }) => term);

export const typoMarkers = (type: EntityType, name: string): string[] =>
  TYPO_TOLERANT_TYPES.includes(type) ? termsOf(name).slice(0, MAX_WORDS).flatMap(deletionsOf).map(asMarker) : [];

/** Matches names that have each typed word or a typo of it. A few that are two typos away match too. */
export function withTypos(typed: string): Match[] {
  const words = termsOf(typed);
  return (words.length > MAX_WORDS ? [] : words).map((word) => ({
    any: [word, ...deletionsOf(word)].flatMap((term) => [{ phrase: [term] }, { phrase: [asMarker(term)] }]),
  }));
}

/** One letter wrong, lost or added, or two neighbours swapped. */
export function isTypo(a: string, b: string): boolean {
  if (!MAY_HAVE_TYPO.test(a) && !MAY_HAVE_TYPO.test(b)) return false;
  const at = [...a].findIndex((letter, i) => letter !== b[i]);
  return distance(a, b) === 1 || (at >= 0 && b === a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2));
}

/** How many of the typed words a name has only as a typo; undefined if it lacks one altogether. */
export function typosBetween(typed: string, name: string): number | undefined {
  const own = termsOf(name);
  const missing = termsOf(typed).filter((word) => !own.includes(word));
  return missing.every((word) => own.some((other) => isTypo(word, other))) ? missing.length : undefined;
}
