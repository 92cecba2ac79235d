import { findDates } from '../../../values/date.js';
import { matchesIn, spanOf } from '../../../values/span.js';

/** Japan repeats a date by the Western year, which OCR reads better: "平成24年3月30日(2012.3.30)". */
const ERA_DATE = /(?:昭和|平成|令和)[^(\n]{4,16}(?=\(\d{4}\. ?\d\d?\. ?\d\d?\))/g;

export const withoutEraDates = (text: string): string => text.replace(ERA_DATE, (era) => ' '.repeat(era.length));

/** From 1985 to 1999 China left the century out: "93.10.5". */
const WITHOUT_CENTURY = /(?<![\d.])(?:8[5-9]|9\d)\. ?\d\d?\. ?\d\d?(?![\d.])/g;

export const shortChineseDates = (text: string): ReturnType<typeof findDates> =>
  matchesIn(text, WITHOUT_CENTURY).flatMap((match) =>
    findDates(`19${match[0]}`).map((date) => ({ ...date, ...spanOf(match) })),
  );
