import { findDates } from './date.js';
import { folded } from './folding.js';
import { withoutOverlaps, intersects, matchesIn, type Span } from './span.js';
import type { ValueType } from './value-type.js';

export interface FoundRevision extends Span {
  /** The name of the pattern that matched. */
  form: string;
}

/** 7, 1.0.2, 2F, E1, C, or a preliminary PrA. */
const MARK = String.raw`([A-Z]?\d{1,3}(?:\.\d{1,3}){0,2}[A-Za-z]?|(?:Pr)?[A-Z]|A[A-Z])(?![\p{L}\d]|[./]\d)`;
const WORD = String.raw`[Rr]ev(?:ision)?|REV(?:ISION)?|[Vv]er(?:sion)?|VER(?:SION)?|Issue|ISSUE|Edition|版本号?`;
const DASH = String.raw`\s?[-–—−]\s?`;

/** The first form has a caption such as "Rev.". Without one, the revision is part of the document's number. */
const FORMS = Object.entries({
  captioned: String.raw`(?<![A-Za-z])(?:${WORD})(?!\p{Ll}{2})[.:：#\s]{0,4}(?:No[.:\s]{1,3})?(?:[Vv]\.?\s?(?=\d))?${MARK}`,
  versioned: String.raw`(?<![\p{L}\d])[Vv](\d{1,2}(?:\.\d{1,2}){1,2})(?![\p{L}\d]|\.\d)`,
  // SLVS632H – JANUARY 2006, DS21465C-page 1, 5140B–SEEPR–2/07
  lettered: String.raw`\b(?:S[A-Z]{3}[A-Z\d]{2}\d|DS\d{5,8}|\d{4,5}(?=[A-Z]{1,2}${DASH}[A-Z]{3}))([A-Z]{1,2})(?=${DASH}\p{L}{3})`,
  // QW-R201-047.C
  dotted: String.raw`\b[A-Z]+-[A-Z\d]+-\d+\.([A-Z])$`,
  // NV3222_101_031413, FP6736-1.1-JAN-2008
  stamped: String.raw`_(\d ?\d ?\d)_\d{6}\b|\d[A-Z]?-(\d\.\d)-(?=[A-Z]{3}\s?-\s?\d{4})`,
}).map(([form, pattern]) => ({ form, pattern: new RegExp(pattern, 'dgu') }));

/** The revisions that a text names. "Revision: 23-Apr-2020" names a date. */
export function findRevisions(text: string): FoundRevision[] {
  const found = FORMS.flatMap(({ form, pattern }) =>
    matchesIn(text, pattern).map((match) => {
      const [start, end] = match.indices!.slice(1).find(Boolean)!;
      return { start, end, form };
    }),
  );
  const dates = found.length ? findDates(text) : [];
  return withoutOverlaps(found.filter((span) => !dates.some((date) => intersects(date, span))));
}

/** Puts revisions in the order of their issue: 2 before 10, and Z before AA. */
export const compareRevisions = (a: string, b: string): number =>
  (/\d/.test(a + b) ? 0 : a.length - b.length) || a.localeCompare(b, 'en', { numeric: true });

export const revision: ValueType = {
  /** The mark alone: "Rev. C" is C. */
  parse(text) {
    const [found] = findRevisions(text);
    const value = (found ? text.slice(found.start, found.end) : text).replace(/\s/g, '');
    return folded(value) ? { value } : undefined;
  },
  same: (extracted, truth) => extracted.toLowerCase() === revision.parse(truth)?.value.toLowerCase(),
};
