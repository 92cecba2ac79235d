import type { Page } from '../../../domain/page.js';
import { findDates } from '../../../values/date.js';
import { findIdentifiers, identifier } from '../../../values/identifier.js';
import { findMatches } from '../../../values/pattern.js';
import type { Span } from '../../../values/span.js';
import type { Candidate, CandidateFinder } from '../../candidate.js';
import { upTo } from '../../features/cues.js';
import { candidateAt } from './slot-candidate.js';
import { slotsOf } from './slots.js';

function codesAt(pages: readonly Page[], spansIn: (text: string) => Span[]): Candidate[] {
  return slotsOf(pages).flatMap((slot) => {
    const spans = spansIn(slot.text);
    const [starts, ends] = [new Map<number, number>(), new Map<number, number>()];
    for (const { start, end } of spans) {
      ends.set(start, Math.max(end, ends.get(start) ?? 0));
      starts.set(end, Math.min(start, starts.get(end) ?? Infinity));
    }
    return spans.map((span) => {
      const value = slot.text.slice(span.start, span.end).trim();
      return candidateAt(slot, span, { value }, [
        `code goes on before:${starts.get(span.end)! < span.start} after:${ends.get(span.start)! > span.end}`,
        `groups:${upTo(value.split(' ').length, 4)} like:${/^\d+[.,]\d\d$/.test(value) ? 'amount' : findDates(value).length > 0}`,
        `code in:${slot.content}`,
      ]);
    });
  });
}

/** Numbers and codes: of an invoice, an order, an account. */
export const identifierFinder: CandidateFinder = { ...identifier, find: (pages) => codesAt(pages, findIdentifiers) };

/** Whatever a label's own pattern matches, within one line. */
export const patternFinder: CandidateFinder = {
  ...identifier,
  find: (pages, { pattern }) => codesAt(pages, (text) => findMatches(text, pattern!)),
};
