/** Where something stands in a text: from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });

export const intersects = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Drops each span that overlaps a kept one earlier in the list, and sorts the rest by position. */
export function withoutOverlaps<T extends Span>(spans: readonly T[]): T[] {
  if (spans.length < 2) return [...spans];
  const taken = new Set<number>();
  const kept = spans.filter(({ start, end }) => {
    for (let i = start; i < end; i++) if (taken.has(i)) return false;
    for (let i = start; i < end; i++) taken.add(i);
    return true;
  });
  return kept.sort((a, b) => a.start - b.start);
}

/** The first thing found, if the rest of the text is only punctuation and spaces. */
export function wholeMatch<T extends Span>(text: string, found: readonly T[]): T | undefined {
  const [first] = found;
  return first && !/[\p{L}\p{N}]/u.test(text.slice(0, first.start) + text.slice(first.end)) ? first : undefined;
}

/** Every match of a global pattern. Faster than `matchAll`, which copies the pattern and may have to recompile it. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  if (!pattern.global) throw new TypeError(`${String(pattern)} is not global.`);
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    matches.push(match);
    if (!match[0]) pattern.lastIndex += pattern.unicode && text.codePointAt(match.index)! > 0xffff ? 2 : 1;
  }
  return matches;
}

/** Replaces some spans with tabs, so that nothing is found there and all offsets stay valid. */
export const blanked = (text: string, spans: readonly Span[]): string =>
  spans.reduce((rest, { start, end }) => rest.slice(0, start) + '\t'.repeat(end - start) + rest.slice(end), text);
