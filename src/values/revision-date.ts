import type { Value } from '../domain/fact.js';
import { findDates, fullYear } from './date.js';
import { monthNamed } from './month.js';
import { withoutOverlaps, matchesIn, type Span, spanOf, wholeMatch } from './span.js';
import type { ValueType } from './value-type.js';

export interface FoundRevisionDate extends Span {
  value: Value;
  form: string;
  ambiguous?: boolean;
}

const YEAR = String.raw`(?<year>19[5-9]\d|20[0-4]\d)`;
const MONTH = String.raw`(?<month>0?[1-9]|1[0-2])`;

const MONTH_FORMS = Object.entries({
  'named month': String.raw`(?<!\p{L})(?<name>\p{L}{3,9})\.?[-,/ ]{0,3}${YEAR}`,
  'year and named month': String.raw`${YEAR}[-,. ]{1,2}(?<name>\p{L}{3,9})(?!\p{L})(?:[- ](?<day>[0-3]\d))?`,
  'year and month': String.raw`${YEAR}(?:[-./](?=\d\d)| ?年 ?)${MONTH}(?: ?月)?`,
  'month and year': String.raw`${MONTH}[-./]${YEAR}`,
  // A page's number has this form too, as in 1/16.
  'short year': String.raw`${MONTH}\/(?<year>\d\d)`,
}).map(([form, pattern]) => ({ form, pattern: new RegExp(String.raw`(?<!\d|\d[/.])${pattern}(?!\d|[/.]\d)`, 'gu') }));
/** Six digits that end a document's number, as in NV3222_101_031413. */
const STAMP = /(?<=_)(\d\d)(\d\d)(\d\d)\b/g;

const onDay = (date: string): Value => ({ value: date, date });

function monthsIn(text: string): FoundRevisionDate[] {
  return MONTH_FORMS.flatMap(({ form, pattern }) =>
    matchesIn(text, pattern).flatMap((match) => {
      const { name, month: digits, year, day } = match.groups!;
      const month = name ? monthNamed(name) : Number(digits);
      const value = `${fullYear(year!)}-${String(month).padStart(2, '0')}`;
      const dated = day ? findDates(`${value}-${day}`)[0] : undefined;
      return month ? { ...spanOf(match), form, value: dated ? onDay(dated.date) : { value, date: `${value}-01` } } : [];
    }),
  );
}

function stampsIn(text: string): FoundRevisionDate[] {
  return matchesIn(text, STAMP).flatMap((match) => {
    const [, a, b, c] = match;
    const readings = [`${a}/${b}/${c}`, `${b}/${c}/${a}`].flatMap((date) =>
      findDates(date, 'month-first').filter(({ proves }) => proves !== 'day-first'),
    );
    if (!readings[0]) return [];
    return { ...spanOf(match), form: 'stamp', value: onDay(readings[0].date), ambiguous: readings.length > 1 };
  });
}

/** Finds dates and months. Makers that write 5/6/2015 mostly put the month first, but the date is marked ambiguous. */
export function findRevisionDates(text: string): FoundRevisionDate[] {
  if (!/\d\d/.test(text)) return [];
  const days = findDates(text).map(({ date, ambiguous, start, end }) => ({
    start,
    end,
    ambiguous,
    form: 'day',
    value: onDay((ambiguous && findDates(text.slice(start, end), 'month-first')[0]?.date) || date),
  }));
  return withoutOverlaps([...days, ...stampsIn(text), ...monthsIn(text)]);
}

/** A day, or a month alone. A month's `date` is its first day, so that it sorts and filters among days. */
export const revisionDate: ValueType = {
  parse: (text) => wholeMatch(text, findRevisionDates(text))?.value,
  same: (extracted, truth) => extracted === revisionDate.parse(truth)?.value,
};
