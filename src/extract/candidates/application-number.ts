import type { Qualifiers } from '../../domain/fact.js';
import { applicationNumber, findApplicationNumbers } from '../../values/application-number.js';
import { type DateOrder, findDates } from '../../values/date.js';
import { isCommonOffice, isOffice, officeIn } from '../../values/office.js';
import { blanked, matchesIn, type Span, spanOf } from '../../values/span.js';
import type { CandidateFinder } from '../candidate.js';
import { upTo } from '../features/cues.js';
import { withoutEraDates } from './east-asian/dates.js';
import { candidateIn, isCoded, isFieldOf, labelsOfType } from './field-candidate.js';
import { type Field, fieldsOf } from './fields.js';
import { dateOrderOf, issuingOffice } from './issuing-office.js';
import { OLD_HEADING } from './old-heading/heading-fields.js';
import { namesParents, parentsIn, speaksOfParents } from './parent-applications.js';

/** INID codes: a priority's number, its date and its office may each have a field of their own. */
const [PRIORITY_NUMBER, PRIORITY_DATE, PRIORITY_OFFICE] = ['31', '32', '33'];
const PRIORITY_CODES = ['30', PRIORITY_NUMBER, PRIORITY_DATE, PRIORITY_OFFICE];

const PUBLISHED_BY_WIPO = /\bW[O0]\s?(?:A\s)?\d{2,4}\/\d{5,6}/g;

/** Japan prints a number twice: "特願2012-78801(P2012-78801)". OCR reads the Latin form better. */
const JAPANESE_REPEAT = /\d{4}-\d+(?=\W{0,3}\(P ?\d{4}-\d)|(?<=\()P(?= ?\d{4}-\d+\))/g;

/** In characters, more than a page of priorities. It bounds the work of pairing numbers with dates. */
const LONGEST_LIST = 8000;

/** A field's numbers, each with the date and the office that are printed with it. */
function entriesOf({ passage, body }: Field, order?: DateOrder): (Span & { number: string } & Qualifiers)[] {
  const value = blanked(passage.text.slice(0, LONGEST_LIST), [{ start: 0, end: body }]);
  const text = value.replace(/[([]3[123][)\]]/g, '\t\t\t\t');
  const dates = findDates(text, order);
  // Eight digits in a row may be a date or a number. They are a date if the row has another number.
  const certain = dates.filter(({ start, end }) => /\D/.test(text.slice(start, end)));
  const ignored = [PUBLISHED_BY_WIPO, JAPANESE_REPEAT].flatMap((form) => matchesIn(text, form).map(spanOf));
  const numbers = findApplicationNumbers(blanked(text, [...certain, ...ignored]));
  const offices = blanked(text, [...dates, ...numbers]);
  return numbers.map((entry) => {
    const row = passage.rows[passage.rowAt(entry.start)]!;
    const within = (span: Span) => (other: Span) => other.start >= span.start && other.start < span.end;
    // Entries on one row are separated by semicolons. Failing that, the nth number goes with the nth date.
    const stop = text.indexOf(';', entry.end);
    const clause = {
      start: Math.max(row.start, text.lastIndexOf(';', entry.start) + 1),
      end: stop < 0 ? row.end : Math.min(row.end, stop),
    };
    const others = dates.filter((date) => date.start !== entry.start);
    const scope = others.some(within(clause)) ? clause : { start: 0, end: text.length };
    const peers = numbers
      .filter(within(scope))
      .filter((peer) => peer === entry || !dates.some((date) => date.start === peer.start));
    const near = others
      .filter(within(scope))
      .filter((date, i, all) => date.date !== all[i - 1]?.date || all.length === peers.length);
    const place = peers.indexOf(entry);
    const date = near.length === peers.length ? near[place] : near.length === 1 ? near[0] : undefined;
    const codes = (offices.slice(scope.start, scope.end).match(/\b[A-Z]{2}\b/g) ?? []).filter(isOffice);
    const prefix = /^[A-Z]{2}(?=\d)/.exec(entry.number)?.[0];
    const printed = codes.length === peers.length ? codes[place] : officeIn(offices.slice(scope.start, scope.end));
    const office = entry.office ?? printed ?? (prefix && isCommonOffice(prefix) ? prefix : undefined);
    return { ...entry, date: date?.date, office };
  });
}

/** The dates and offices under (32) and (33), in the order of the numbers under (31). */
function separateQualifiers(fields: readonly Field[], order?: DateOrder): Qualifiers[] {
  const under = (code: string): string =>
    fields
      .filter(({ codes }) => codes.includes(code))
      .map(({ passage, body }) => passage.text.slice(body))
      .join('\n');
  const offices = under(PRIORITY_OFFICE)
    .split(/[\n\t,;]/)
    .flatMap((text) => officeIn(text) ?? []);
  const dates = findDates(withoutEraDates(under(PRIORITY_DATE)), order).map(({ date }) => date);
  const length = Math.max(dates.length, offices.length);
  return Array.from({ length }, (_, i) => ({ date: dates[i], office: offices[i] }));
}

/** Finds numbers in application fields, in filing-date fields, and in first-page fields that no other label owns. */
export const applicationNumberFinder: CandidateFinder = {
  ...applicationNumber,
  find(pages, label, documentClass) {
    const fields = fieldsOf(pages, documentClass);
    const labels = labelsOfType(documentClass, label.type);
    const dateLabels = labelsOfType(documentClass, 'date');
    const home = issuingOffice(pages, fields);
    const order = dateOrderOf(home);
    const coded = isCoded(fields);
    const separate = separateQualifiers(fields, order);
    return fields.flatMap((field) => {
      const { codes, named, page } = field;
      const isPriority =
        codes.some((code) => PRIORITY_CODES.includes(code)) ||
        named.some((owner) => owner.codes.includes(PRIORITY_NUMBER));
      const otherCode = field.cues.includes('mark:bracketed') && !isPriority;
      const isTaken = otherCode || named.length > 0 || isFieldOf(field, documentClass.labels);
      const ofParents = !isPriority && (namesParents(field) || (!coded && speaksOfParents(field)));
      const expected = ofParents || isFieldOf(field, labels);
      if (!expected && field.cues.includes(OLD_HEADING)) return [];
      if (!expected && (page.number > 1 || (isTaken && !isFieldOf(field, dateLabels)))) return [];
      // Under no heading at all, as below a barcode, a number counts only with its date.
      const entries = ofParents
        ? parentsIn(field, order)
        : entriesOf(field, order).filter(({ date }) => date || field.body || codes.length || !coded);
      return entries.map(({ number, date, office, condition, ...span }, nth) => {
        const apart = codes.includes(PRIORITY_NUMBER) ? separate.shift() : undefined;
        const qualifiers = isPriority
          ? { office: office ?? apart?.office, date: date ?? apart?.date }
          : { office: office ?? home, ...(condition && { date, condition }) };
        const cues = [
          `nth:${upTo(nth, 2)} of ${upTo(entries.length, 3)}`,
          `dated:${Boolean(date)} office:${Boolean(office)}`,
          `digits:${upTo(number.replace(/\D/g, '').length, 12)}`,
          `kinship:${condition ?? 'none'}`,
          `also a date:${findDates(number).length > 0}`,
        ];
        return { ...candidateIn(field, span, { value: number }, labels, cues), qualifiers };
      });
    });
  },
};
