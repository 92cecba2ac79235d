import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';
import type { Span } from './span.js';

const compiled = new Map<string, RE2JS>();
const WORD_CHARACTER = /[\p{L}\d]/u;

/** RE2 matches in linear time, so no pattern can hang. The library loads on first use. Throws on a bad pattern. */
export function compilePattern(pattern: string): RE2JS {
  if (!compiled.has(pattern)) {
    const engine = (createRequire(import.meta.url)('re2js') as { RE2JS: typeof RE2JS }).RE2JS;
    compiled.set(pattern, engine.compile(pattern, engine.LONGEST_MATCH));
  }
  return compiled.get(pattern)!;
}

/** The matches that neither begin nor end inside a word. */
export function findMatches(text: string, pattern: string): Span[] {
  const splitsWord = (at: number): boolean =>
    WORD_CHARACTER.test(text[at - 1] ?? '') && WORD_CHARACTER.test(text[at] ?? '');
  const matcher = compilePattern(pattern).matcher(text);
  const spans: Span[] = [];
  while (matcher.find()) spans.push({ start: matcher.start(), end: matcher.end() });
  return spans.filter(({ start, end }) => text.slice(start, end).trim() && !splitsWord(start) && !splitsWord(end));
}
