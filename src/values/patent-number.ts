import { significantDigits, withDigitsMended } from './digits.js';
import { isOffice } from './office.js';
import { firstComers, type Span, spanOf, whole } from './span.js';
import type { ValueType } from './value-type.js';

/** One publication, as WIPO ST.1 identifies it. */
export interface PatentNumber {
  /** A WIPO ST.3 code; empty where the print names none and none is known. */
  office: string;
  /** Digits, after the letters of a series where there is one: D for US designs, RE for reissues, H for Heisei. */
  number: string;
  /** A WIPO ST.16 code, such as "B2"; may be empty. */
  kind: string;
}

const US_WORDS = String.raw`(?:U\.? ?S\.?|United States) ?(?:Pat(?:ents?|s?\.)?|PAT(?:ENTS?|S?\.)?)? ?(?:(?:Nos?|NOS?|Numbers?)\.?|#)?:?`;
const OFFICE = String.raw`(?:(?<national>[A-Z]{2}) ?/ ?EP|(?<office>[A-Z][A-Z0])(?![a-z])|(?<us>${US_WORDS}))`;
const EARLY_KIND = String.raw`(?: ?[-–] ?(?<earlyKind>[ABCTU]\d?) ?[-–])?`;
const SERIES = String.raw`(?<series>Des\.|D\.?|Re\.|RE\.?|PP|P\.P\.|Plant(?: Pat\.)?|[HST])`;
const DIGITS = [
  String.raw`(?:[12]0-)?(?:\d{4}|\d\d?) ?[/-] ?\d{4,7}`, // year and serial
  String.raw`[1-6][01258] (?:19|20)\d\d \d{3} ?\d{3}`, // Germany since 2004
  String.raw`\d{2,3} \d\d \d{3}`, // Germany before
  String.raw`\d{1,3}(?:[,.] ?\d{3}){1,2}`,
  String.raw`(?<=EP[ \t]?)\d\t\d{6}|\d{1,4}(?: ?\d{3}){1,3}`,
  String.raw`\d{4,13}`,
  String.raw`(?<=PP|Plant |Plant Pat\. |US ?H)\d{1,3}`, // young US series
].join('|');
const KIND = String.raw`(?:[ \t-]?(?<kind>[ABCEPSTUY] ?[1-9](?![\d/]|[,.]\d| \d{3}(?!\d[./-]\d))|[ABCT][0lIO]|[ABCEHPSTUY])(?![\p{L}\d]))?`;
const NUMBER = new RegExp(
  String.raw`(?<![\p{L}\d/]|\d[,.-])(?:${OFFICE}${EARLY_KIND}[ \t-]?(?:WO[ -]?|(?<wordKind>[AB]\d?)[ \t](?=\d\d/))?)?(?:${SERIES} ?)?(?<digits>${DIGITS})(?!\d|[,./]\d)${KIND}`,
  'gu',
);

/** The PCT's first publications are of 1978, so a smaller two-digit year is of this century. */
const FIRST_PCT_YEAR = 78;

export const pctYear = (year: string): string =>
  year.length > 2 ? year : (+year < FIRST_PCT_YEAR ? '20' : '19') + year;

function canonicalDigits(office: string, printed: string): string {
  const digits = printed.replace(/\D/g, '');
  if (office === 'WO') {
    const yearLength = /^\d+(?= ?[/-])/.exec(printed)?.[0].length ?? (digits.length > 8 ? 4 : 2);
    return pctYear(digits.slice(0, yearLength)) + digits.slice(yearLength).padStart(6, '0');
  }
  // EPO data drops a zero from the seven-digit serial of a US application.
  if (office === 'US' && /^20\d{8}$/.test(digits)) return `${digits.slice(0, 4)}0${digits.slice(4)}`;
  if (office === 'US') return significantDigits(digits);
  return office === 'EP' ? significantDigits(digits).padStart(7, '0') : digits;
}

function seriesOf(printed = ''): string {
  const letters = printed.toUpperCase().replace(/\.| PAT/g, '');
  return { DES: 'D', PLANT: 'PP' }[letters] ?? letters;
}

/**
 * Everything in a text that is shaped like a patent number. `home` is the office of those that name none; they are
 * marked `bare`, and only their surroundings can tell them from other numbers.
 */
export function findPatentNumbers(text: string, home = ''): (PatentNumber & Span & { bare: boolean })[] {
  const mended = withDigitsMended(text);
  const found = [];
  const pattern = new RegExp(NUMBER);
  for (let match; (match = pattern.exec(mended));) {
    const groups = match.groups!;
    const code = groups.national ?? groups.office?.replace('0', 'O');
    const lettersAreSeries = code === 'RE' || code === 'PP';
    if (code && !isOffice(code) && !lettersAreSeries) {
      pattern.lastIndex = match.index + code.length;
      continue;
    }
    const series = seriesOf(lettersAreSeries ? code : groups.series);
    const named = groups.us || lettersAreSeries || (!code && /^(D|RE|PP)$/.test(series)) ? 'US' : code;
    const office = named ?? home;
    const kind = (groups.kind ?? groups.earlyKind ?? groups.wordKind ?? '')
      .replace(' ', '')
      .replace(/[lI]$/, '1')
      .replace(/O$/, '0');
    const number = series + canonicalDigits(office, groups.digits!);
    found.push({ ...spanOf(match), office, number, kind, bare: !named });
  }
  return firstComers(found);
}

/** A text that is one patent number. Digits grouped by commas, with no office, are taken as a US patent's. */
export function readPatentNumber(text: string): PatentNumber | undefined {
  const upper = text.replace(/\b[a-z]{2}(?= ?d?\d)|(?<=\d ?)[a-z](?=\d?$)/g, (letters) => letters.toUpperCase());
  return whole(upper, findPatentNumbers(upper, /\d,\d{3}/.test(text) ? 'US' : ''));
}

export const formatPatentNumber = ({ office, number, kind }: PatentNumber): string => office + number + kind;

/** These offices count their utility models from 1, beside their patents. */
const OWN_UTILITY_SERIES = ['AT', 'BG', 'CZ', 'ES', 'FI', 'HU', 'PL', 'RU', 'SK'];

/**
 * What two printings of one patent share: office and number. The kind's letter counts too where one number can be two
 * unrelated documents: in Japan, in China's seven-digit numbers, and for some offices' utility models.
 */
export function patentKey({ office, number, kind }: PatentNumber): string {
  const letter = kind.charAt(0);
  if (office === 'JP') {
    // A number that begins with its year is an application's. The years of the Showa and Heisei series do not overlap.
    if (/^20\d{8}$/.test(number)) return `JP${number}${letter || 'A'}`;
    return `JP${letter === 'A' ? number.replace(/^[HS]?0?/, '') : number}${letter}`;
  }
  // Korea prints "10-" before a patent application's number, and the databases leave it out.
  if (office === 'KR') return `KR${number.replace(/^10(?=\d{11}$)/, '')}`;
  if (office === 'CN' && number.length === 7) return office + number + letter;
  return office + number + (letter === 'U' && OWN_UTILITY_SERIES.includes(office) ? letter : '');
}

export const patentNumber: ValueType = {
  parse(text) {
    const patent = readPatentNumber(text);
    return patent && { value: formatPatentNumber(patent) };
  },
  same(extracted, truth) {
    const [a, b] = [readPatentNumber(extracted), readPatentNumber(truth)];
    if (!a || !b) return false;
    const namesOffice = /^\P{L}*\p{L}/u.test(truth.replace(/\d.*/, ''));
    return (
      (!namesOffice || !a.office || a.office === b.office) &&
      significantDigits(a.number) === significantDigits(b.number)
    );
  },
};
