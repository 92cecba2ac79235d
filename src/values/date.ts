import { fixOcrDigits } from './digits.js';
import { monthNamed } from './month.js';
import { withoutOverlaps, type Span, spanOf, wholeMatch } from './span.js';
import type { ValueType } from './value-type.js';

/** How to read a numeric date such as 03/04/2001. */
export type DateOrder = 'day-first' | 'month-first';

export interface FoundDate extends Span {
  /** ISO 8601. */
  date: string;
  /** Set if only one order gives a valid date, as in 25/12/2018. */
  proves?: DateOrder;
  /** Day and month could be swapped, and no convention was given. The day is then taken to come first. */
  ambiguous?: boolean;
}

/** The first US patent dates from 1790. A number outside this range is not a year. */
const [FIRST_YEAR, LAST_YEAR] = [1790, 2099];
/** A two-digit year below this is of the 2000s. */
const CENTURY_PIVOT = 50;
/** The year before each Japanese era's first. */
const ERAS: Record<string, number> = { 昭和: 1925, 平成: 1988, 令和: 2018 };

const MONTH = String.raw`(?<name>[\p{L}01]\p{L}[\p{L}1]\p{L}{0,7})`;
const DAY = String.raw`(?<day>[0-3] \d(?= \p{L})|\d\d?|(?<!\p{L})[lI](?!\p{L}))(?:st|nd|rd|th|er|º|°)?`;
const FORMS = [
  String.raw`(?:(?<era>昭和|平成|令和) ?)?(?<year>\d{1,4}|元) ?(?:[年년] ?(?:\(\d{4}\))?|\(\d{4}\) ?年) ?(?<month>\d\d?) ?[月월] ?(?<day>\d\d?) ?[日일]`,
  String.raw`(?<year>\d{4}) ?(?<mark>[-/.]) ?(?<month>\d\d?) ?\k<mark> ?(?<day>\d\d?)`,
  String.raw`(?<![A-Za-z])${MONTH}[.,]? ?${DAY}(?: ?[,.] ?| )(?<year>\d{4})`,
  String.raw`${DAY}[-/. ]{0,2}(?:de |day of )?${MONTH}[-/., ]{0,2}(?:de )?(?<year>\d{4}|\d\d(?![:,]))`,
  String.raw`(?<first>\d\d?) ?(?<mark>[-/.]) ?(?<second>\d\d?) ?\k<mark> ?(?<year>\d{4}|\d\d)`,
  String.raw`(?<first>\d\d)(?<mark>[., ]) ?(?<second>\d\d)[., ] ?(?<year>\d{4})`,
  String.raw`(?<year>(?:19|20)\d\d)(?<gap> ?)(?<month>\d\d)\k<gap>(?<day>\d\d)`,
].map((form) => new RegExp(String.raw`(?<!\d|\d[/.])${form}(?!\d|[/.]\d\b)`, 'gu'));

export function fullYear(printed: string, era?: string): number {
  const year = printed === '元' ? 1 : Number(printed);
  if (era) return ERAS[era]! + year;
  return printed.length === 2 ? year + (year < CENTURY_PIVOT ? 2000 : 1900) : year;
}

function isoDate(year: number, month: number | undefined, day: number): string | undefined {
  if (!month || year < FIRST_YEAR || year > LAST_YEAR) return undefined;
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : undefined;
}

function dateOf(match: RegExpExecArray, order?: DateOrder): FoundDate | undefined {
  const groups = match.groups!;
  const year = fullYear(groups.year!, groups.era);
  if (!groups.first) {
    const month = groups.name ? monthNamed(groups.name) : +groups.month!;
    const date = isoDate(year, month, +groups.day!.replace(/[lI]/, '1').replace(' ', ''));
    return date ? { ...spanOf(match), date } : undefined;
  }
  const dayFirst = isoDate(year, +groups.second!, +groups.first);
  // Nobody who writes dates with full stops puts the month first.
  const monthFirst = /[-/]/.test(groups.mark!) ? isoDate(year, +groups.first, +groups.second!) : undefined;
  if (dayFirst && monthFirst) {
    const date = order === 'month-first' ? monthFirst : dayFirst;
    return { ...spanOf(match), date, ...(!order && dayFirst !== monthFirst && { ambiguous: true }) };
  }
  const date = dayFirst ?? monthFirst;
  return date ? { ...spanOf(match), date, proves: dayFirst ? 'day-first' : 'month-first' } : undefined;
}

/** The dates in a text. `order` settles those whose day and month could be swapped. */
export function findDates(text: string, order?: DateOrder): FoundDate[] {
  if (!/\d/.test(text)) return [];
  const corrected = fixOcrDigits(text);
  const found: FoundDate[] = [];
  for (const form of FORMS) {
    for (let match; (match = form.exec(corrected));) {
      const date = dateOf(match, order);
      if (date) found.push(date);
      // A false match may overlap the start of a real date.
      else form.lastIndex = match.index + 1;
    }
  }
  return withoutOverlaps(found);
}

export const date: ValueType = {
  parse(text) {
    const found = wholeMatch(text, findDates(text));
    return found && { value: found.date, date: found.date };
  },
  same: (extracted, truth) => extracted === date.parse(truth)?.value,
};
