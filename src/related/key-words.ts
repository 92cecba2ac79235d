import type { GraphReader } from '../graph/graph-store.js';
import { contentTerms } from '../search/terms.js';
import type { Summary } from './summary.js';

/** A word that distinguishes a document: `term` as indexed, and `word` as printed. */
export interface KeyWord {
  term: string;
  word: string;
  weight: number;
}

const WEIGHTS: Record<keyof Summary, number> = { title: 3, abstract: 2, opening: 1 };
/** How many words have their rarity looked up, and how many of those are kept. */
const [MAX_WEIGHED, MAX_KEPT] = [200, 40];
/** Counting a word's documents stops here. It takes linear time, and commoner words are all equally useless. */
const MAX_COUNTED = 2000;

/** Stop words. In a small graph, their document counts are too low to rule them out. */
const STOP_WORDS = new Set(
  contentTerms(
    `the and for with from that this these those which are was were has have had its into onto than then when while where
     not can may also each such said wherein thereof therein comprising including having being between other any all one
     first second least plurality invention present provided disclosed`,
  ).map(({ term }) => term),
);
/** Bare numbers and symbols of one or two letters say nothing of a subject. */
const WORD = /^(?:\p{L}[\p{L}\d]{2,}|\d\p{L}+\d{2}\w*|[\p{sc=Han}\p{sc=Hangul}])$/u;

function weightedWords(summary: Summary): KeyWord[] {
  const words = new Map<string, KeyWord>();
  for (const [section, weight] of Object.entries(WEIGHTS) as [keyof Summary, number][]) {
    const counts = new Map<string, number>();
    for (const { term, start, end } of contentTerms(summary[section])) {
      if (!WORD.test(term) || STOP_WORDS.has(term)) continue;
      counts.set(term, (counts.get(term) ?? 0) + 1);
      if (!words.has(term))
        words.set(term, { term, word: summary[section].slice(start, end).toLowerCase(), weight: 0 });
    }
    for (const [term, count] of counts) words.get(term)!.weight += weight * (1 + Math.log(count));
  }
  return [...words.values()].sort((a, b) => b.weight - a.weight);
}

/** A document's best words by TF-IDF, among those that at least one other document has. */
export async function keyWordsOf(store: GraphReader, summary: Summary): Promise<KeyWord[]> {
  const words = weightedWords(summary).slice(0, MAX_WEIGHED);
  const terms = words.map(({ term }) => term);
  const [total, counts] = await Promise.all([store.countDocuments({}), store.documentFrequencies(terms, MAX_COUNTED)]);
  const rarity = (count: number): number =>
    Math.log((total + 1) / (count < MAX_COUNTED ? count : Math.max(count, total / 2)));
  return words
    .flatMap((word, i) => (counts[i]! > 1 ? { word, merit: word.weight * rarity(counts[i]!) } : []))
    .sort((a, b) => b.merit - a.merit)
    .slice(0, MAX_KEPT)
    .map(({ word }) => word);
}
