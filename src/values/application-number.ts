import { significantDigits, fixOcrDigits } from './digits.js';
import { japaneseYearly } from './japanese-number.js';
import { koreanKey, koreanNumber } from './korean-number.js';
import { isCommonOffice } from './office.js';
import { pctYear } from './patent-number.js';
import { withoutOverlaps, matchesIn, type Span, spanOf } from './span.js';
import type { ValueType } from './value-type.js';

const PCT = /PCT ?[/I1l] ?([A-Z][A-Z1l]) ?((?:\d ?){4}|\d ?\d) ?\/ ?((?:\d ?){5}\d(?![\d./])|\d{4,6})/g;

/** Letters that belong to a number: an Italian province, Austria's A and GM, Germany's P and G, Australia's PQ, Japan's era. */
const PREFIX = String.raw`(?:[A-Z]{1,4}(?=\d)|[平昭] ?|(?:GM|PA|PV|PI|MU|[APGUM])[ -]|(?:MI|TO|BO|RM) (?=\d\d ?[AU]))?`;
const DIGITS = [
  String.raw`[1-6][01258] (?:19|20)\d\d \d{3} ?\d{3}`, // Germany since 2004
  String.raw`\d{2,3} \d\d \d{3}`, // Germany before
  String.raw`(?:19|20)\d\d \d \d{7}`, // China, as US pages print it
  String.raw`\d\d ?/ ?(?:\d ?){3}, ?\d ?\d ?\d`, // United States, with the stray spaces of a re-set page
  String.raw`\d{1,3},\d{3}/\d\d`, // Britain and Switzerland, as old US pages print them
  String.raw`(?:\d\d ?/ ?)?\d{1,3}[,.] ?\d{3}(?:,\d{3})?`, // United States and Canada
  String.raw`(?:19|20)?\d\d ?[AU] ?\d{6}`, // Italy
  String.raw`(?:(?<=PA )\d{4}|\d\d) \d{5}`, // Denmark and France
  String.raw`\d{1,3} \d{3} \d{3}`,
  String.raw`\d{1,8}(?: ?/ ?|-)\d{1,7}(?:/[A-Z]{3}/\d{4}|[/-]\d{1,7})?`,
  String.raw`\d{1,5}/[A-Z]{3,5}/\d{4}`, // India
  String.raw`\d{4,15}`,
].join('|');
const CHECK_DIGIT = String.raw`(?: ?[.,][\dX](?![\d])|(?<=\d{8})\. [\dX](?![^\n]))?`;
/** U marks a utility model, and P a US provisional application. */
const TYPE_OF_RIGHT = String.raw`(?: ?U(?![\p{L}.])| P(?![\p{L}\d.]| \d\d \d)|[PAW](?![\p{L}\d]))?`;
const NATIONAL = new RegExp(
  String.raw`(?<![\p{LC}\d/]|\d[,.-])${PREFIX}(?:${DIGITS})(?![\d/])${CHECK_DIGIT}${TYPE_OF_RIGHT}(?![,.]\d)`,
  'gu',
);
/** "1/03" is the shortest number that any office issues. */
const MIN_DIGITS = 3;
const YEAR = /^(?:19|20)\d\d$/;

/** Finds everything shaped like an application number, as printed apart from stray spaces and OCR errors. */
export function findApplicationNumbers(text: string): (Span & { number: string; office?: string })[] {
  const corrected = fixOcrDigits(text);
  const international = matchesIn(corrected, PCT).map((match) => ({
    ...spanOf(match),
    number: `PCT/${match[1]!.replace(/[1l]/, 'I')}${match[2]}/${match[3]}`.replaceAll(' ', ''),
    office: 'WO',
  }));
  const national = matchesIn(corrected, NATIONAL).map((match) => ({
    ...spanOf(match),
    number: match[0]
      .replace(/ ?([/,.]) ?/g, '$1')
      .replace(/^[平昭] ?/, (era) => (era.startsWith('平') ? 'H' : 'S'))
      .replace(/^\d\d\/[\d ]+,[\d ]+$/, (serial) => serial.replaceAll(' ', ''))
      .replace(/,(?=[\dX]$)/, '.')
      .replace(/(?<=^(?:\d\d\/)?\d{1,3})\.(?=\d{3}$)/, ','),
  }));
  return withoutOverlaps([
    ...international,
    ...national.filter(({ number }) => number.replace(/\D/g, '').length >= MIN_DIGITS && !YEAR.test(number)),
  ]);
}

const withoutCheckDigit = (number: string): string => number.replace(/\.[\dX]$/i, '');

function pctNumber(number: string): string | undefined {
  const [match] = matchesIn(number.toUpperCase().replaceAll(' ', ''), PCT);
  return match && `PCT/${match[1]}${pctYear(match[2]!)}/${match[3]!.padStart(6, '0')}`;
}

/** "980/01" and "980/2001". The EPO prints the year in full from 2000 on, and leaves the slash out. */
const withYearAsEpo = (number: string): string =>
  number.replace(/(?<=^\d+\/)(?:19(?=\d\d\b)|(?=[0-3]\d\b))/, (century) => (century ? '' : '20'));

/** For offices whose numbers are printed in several lengths: converts each to one common form. */
const SHORTENED: Record<string, (number: string) => string> = {
  AT: withYearAsEpo,
  CH: withYearAsEpo,
  // US pages run the check digit into the number.
  CN: (number) => number.replace(/(?<=^20\d{10})\d$/, ''),
  DE: (number) => number.replace(/(?<=^[12]020\d{8})\d$/, ''),
  EP: (number) => number.replace(/(?<=^\d{8})\d$/, ''),
  // The EPO prints 1512345.6 as 201512345.
  GB: (number) => number.replace(/^(?:19|20)(?=\d{7}$)/, ''),
  // "MI2001A001974" is the EPO's "MI20011974".
  IT: (number) => number.replace(/^(?:19)?(\d\d|20\d\d) ?[AU] ?00(?=\d{4}$)/, '$1'),
  SE: (number) => number.replace(/(?<=^\d{7})-\d$/, ''),
  // The EPO puts the year of filing before the series.
  US: (number) => number.replace(/^(?:19|20)\d\d(?=\d{8}\D*$)/, ''),
};

/** The key that all printed forms of one application share: its office, and its number without a check digit. */
export function applicationKey(office: string | undefined, number: string): string {
  const international = pctNumber(number);
  if (international) return international;
  const [, letters = '', rest = ''] = /^(\D*)(.*)$/s.exec(withoutCheckDigit(number).toUpperCase())!;
  const prefix = letters.replace(/\P{L}/gu, '');
  const code = office ?? (isCommonOffice(prefix) ? prefix : '');
  const [printed = ''] = /^[\d /-]*\d/.exec(rest) ?? [];
  const kind = rest.endsWith('U') ? 'U' : '';
  if (code === 'KR') return `KR ${koreanKey(koreanNumber(printed, kind), kind)}`;
  if (code === 'JP') {
    const era = /^(?:JP)?([HS])/.exec(prefix)?.[1] ?? '';
    // The EPO printed the year last, so eight digits in a row have two readings.
    const yearly = era || !/^\d{8}$/.test(printed) ? japaneseYearly(era, printed, '') : undefined;
    return `JP ${yearly ?? printed.replace(/\D/g, '')}${kind}`;
  }
  const series = prefix.replace(code, '');
  // Italy's provinces, and Austria's patents and utility models, each count from 1.
  const countedIn = code === 'IT' ? series : code === 'AT' && (kind || series === 'GM') ? 'GM' : '';
  return `${code} ${countedIn}${significantDigits(SHORTENED[code]?.(rest) ?? rest)}`;
}

const serial = (number: string): string => significantDigits(pctNumber(number) ?? number);

export const applicationNumber: ValueType = {
  parse: (text) => (/\d/.test(text) ? { value: text.trim().replace(/\s+/g, ' ') } : undefined),
  same: (extracted, truth) =>
    serial(extracted) === serial(truth) ||
    serial(withoutCheckDigit(extracted)) === serial(truth) ||
    serial(extracted) === serial(withoutCheckDigit(truth)),
};
