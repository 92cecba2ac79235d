import type { Span } from '../values/span.js';
import { matcherOf, mergeSpans } from './matches.js';
import type { ParsedQuery } from './query.js';

export interface Snippet {
  text: string;
  /** Where the matched words are in `text`, in UTF-16 units; `end` is exclusive. */
  highlights: Span[];
}

const LENGTH = 160;
/** Text further than this from the middle of a snippet may be cut off. */
const REACH = 60;

/** Picks the occurrence of the rarest word that has the greatest weight of query words near it; the first if tied. */
function anchorAmong(clauses: readonly Span[][], weights: readonly number[]): Span | undefined {
  const present = clauses.flatMap((spans, i) => (spans.length > 0 ? { spans, weight: weights[i]!, next: 0 } : []));
  const rarest = present.reduce((a, b) => (b.weight > a.weight ? b : a), present[0]!);
  let [anchor, most] = [rarest?.spans[0], 0];
  for (const span of rarest?.spans ?? []) {
    let weight = 0;
    for (const other of present) {
      while ((other.spans[other.next]?.start ?? Infinity) < span.start - REACH) other.next++;
      if ((other.spans[other.next]?.end ?? Infinity) <= span.end + REACH) weight += other.weight;
    }
    if (weight > most) [anchor, most] = [span, weight];
  }
  return anchor;
}

/** Moves a cut so that it does not split a surrogate pair. */
const atCharacter = (text: string, at: number): number => (/[\udc00-\udfff]/.test(text.charAt(at)) ? at - 1 : at);

function around(text: string, anchor: Span): Span {
  const earliest = Math.min((anchor.start + anchor.end - LENGTH) >> 1, text.length - LENGTH, anchor.start);
  const opening = text.slice(earliest - 1, anchor.start).search(/\s/);
  const start = earliest <= 0 ? 0 : atCharacter(text, earliest + Math.max(opening, 0));
  const latest = Math.max(start + LENGTH, anchor.end);
  const closing = text.slice(anchor.end, latest + 1).search(/\s\S*$/);
  return {
    start,
    end: latest >= text.length ? text.length : closing < 0 ? atCharacter(text, latest) : anchor.end + closing,
  };
}

/**
 * The part of `text` around the query's rarest word, cut between words and put on one line. `frequencies` has the
 * number of documents for each wanted match. Of equally common words, the one that this text has least often is chosen.
 */
export function snippetOf(text: string, { wanted }: ParsedQuery, frequencies: readonly number[] = []): Snippet {
  // Line feeds are kept until the end, since they separate the numbers of a table.
  const tidy = text.replace(/\s+/g, (spaces) => (spaces.includes('\n') ? '\n' : ' ')).trim();
  const clauses = wanted.map(matcherOf(tidy)).map(mergeSpans);
  const weights = clauses.map(({ length }, i) => 1 / ((frequencies[i] ?? 0) + length / (length + 1)));
  const { start: from, end: to } = around(tidy, anchorAmong(clauses, weights) ?? { start: 0, end: 0 });
  const [before, after] = [from > 0 ? '…' : '', to < tidy.length ? '…' : ''];
  const shift = before.length - from;
  return {
    text: before + tidy.slice(from, to).replaceAll('\n', ' ') + after,
    highlights: mergeSpans(clauses.flat())
      .filter(({ start, end }) => end > from && start < to)
      .map(({ start, end }) => ({ start: Math.max(start, from) + shift, end: Math.min(end, to) + shift })),
  };
}
