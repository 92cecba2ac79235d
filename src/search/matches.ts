import { groupedBy } from '../domain/grouped-by.js';
import type { Span } from '../values/span.js';
import { otherFormsIn } from './forms.js';
import type { Match } from './query.js';
import { wordsIn } from './words.js';

/** Returns a function that finds where a match occurs in the text, using the same terms as the index. */
export function matcherOf(text: string): (match: Match) => Span[] {
  const words = wordsIn(text);
  const tokens = words.concat(otherFormsIn(text, words));
  const byTerm = groupedBy(tokens, ({ term }) => term);
  return function spansOf(match: Match): Span[] {
    if ('any' in match) return match.any.flatMap(spansOf);
    if ('all' in match) {
      const each = match.all.map(spansOf);
      return each.every((spans) => spans.length > 0) ? each.flat() : [];
    }
    if ('prefix' in match) return tokens.filter(({ term }) => term.startsWith(match.prefix));
    const { phrase } = match;
    if (phrase.length === 1) return byTerm.get(phrase[0]!) ?? [];
    return words.flatMap(({ start }, at) =>
      phrase.every((term, i) => words[at + i]?.term === term) ? { start, end: words[at + phrase.length - 1]!.end } : [],
    );
  };
}

/** Sorts spans and merges those that overlap. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const apart: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}
