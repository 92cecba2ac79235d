import { significantDigits, fixOcrDigits } from './digits.js';
import { japaneseYearly } from './japanese-number.js';
import { koreanNumber } from './korean-number.js';
import { NATIONAL_DIGITS, nationalNumber } from './national-forms.js';
import { isOffice } from './office.js';
import { withoutOverlaps, type Span, wholeMatch } from './span.js';
import type { ValueType } from './value-type.js';

/** One publication, as WIPO ST.1 identifies it. */
export interface PatentNumber {
  /** A WIPO ST.3 code; empty where the print names none and none is known. */
  office: string;
  /** Digits, after the letters of a series where there is one: D for US designs, H for Heisei, PI in Brazil. */
  number: string;
  /** A WIPO ST.16 code, such as "B2"; may be empty. */
  kind: string;
}

const US_WORDS = String.raw`(?:U\.? ?S\.?|United States) ?(?:Pat(?:ents?|s?\.)?|PAT(?:ENTS?|S?\.)?)? ?(?:(?:Nos?|NOS?|Numbers?)\.?|#)?:?`;
const OFFICE = String.raw`(?:(?<national>[A-Z]{2}) ?/ ?EP|(?<office>[A-Z][A-Z0])(?![a-z])|(?<us>${US_WORDS}))`;
/** "EP-A- 0 041 931", "JP-A 5-123456", "JP A-5-123456", and the German offices' "US-PS 4 123 456". */
const EARLY_KIND = String.raw`(?:(?: ?[-–] ?|[ \t](?=[ABUY]\d?-\d)|(?<=JP)[ \t](?=[ABUY]\d? \d))(?<earlyKind>[ABCTUY]\d?)(?: ?[-–]|(?= ))|[ -](?<germanKind>PS|OS|AS|GM)(?= ))?`;
/** What Japanese pages print in the place of office and kind. */
const GAZETTES: Record<string, string> = { 特開: 'A', 特表: 'A', 特公: 'B', 実開: 'U', 実公: 'Y', 特許第: 'B' };
const US_SERIES = String.raw`Des\.|D\.?|Re\.|RE\.?|PP|P\.P\.|Plant(?: Pat\.)?|[HST]`;
const ERA = String.raw`(?:Hei(?:sei)?|HEI|Sho(?:wa)?|SHO)[.-]?|[平昭]`;
/** The letters that offices other than the USPTO print before the digits. Italy's are its provinces. */
const SERIES_OF: Record<string, RegExp> = {
  AR: /^[MP]$/,
  AT: /^E$/,
  AU: /^P[A-S]$/,
  BR: /^(?:PI|MU)$/,
  CN: /^ZL$/,
  DO: /^[PSU]$/,
  EC: /^S[MP]$/,
  GE: /^(?:A?P|U)$/,
  HR: /^PK?$/,
  HU: /^[EPTU]$/,
  IE: /^S$/,
  IT: /^[A-Z]{2}$/,
  JO: /^P$/,
  JP: /^(?:[HS]|WO)$/,
  MX: /^(?:PA|NL|JL|GT|YU)$/,
  MY: /^(?:PI|UI)$/,
  RS: /^P$/,
  SM: /^(?:A?P|T)$/,
  TN: /^SN$/,
  TW: /^[IMD]$/,
  US: /^(?:D|RE|PP|[HSTX])$/,
};
const DIGITS = [
  ...NATIONAL_DIGITS,
  String.raw`(?<=(?:JP(?:[- \t][A-Z]\d)?|[平昭開表公])[^\d\n]{0,12})(?:\d{4}|\d\d?) ?- ?\d{1,6}`, // Japan's year and serial
  String.raw`(?<=JP[ \t])20\d\d \d{5}`, // the same with no hyphen
  String.raw`(?<=JP[^\d\n]{0,4})\d{3,6}/(?:19)?\d\d`, // Japan's serial and year
  String.raw`[123]0-\d{7}-0000|[123]0-\d{11}|(?<=KR[ \t])(?:[123]0 )?\d{4} \d{7}`, // Korea's register
  String.raw`(?:[123]0-)?(?:\d{4}|\d\d?) ?[/-] ?\d{4,7}`, // year and serial
  String.raw`[1-6][01258] (?:19|20)\d\d \d{3} ?\d{3}`, // Germany since 2004, and Brazil since 2012
  String.raw`\d{2,3} \d\d \d{3}`, // Germany before
  String.raw`\d{1,3}(?:[,.] ?\d{3}){1,2}`,
  String.raw`(?<=EP[ \t]?)\d\t\d{6}|\d{1,4}(?: ?\d{3}){1,3}`,
  String.raw`(?<=JP[^\n]{0,6}[HS] ?)\d\d (?:\d \d{3}|\d{1,6})`, // Japan's year and serial on European pages
  String.raw`\d{4,13}`,
  String.raw`(?<=PP|Plant |Plant Pat\. |US ?H)\d{1,3}`, // young US series
].join('|');
const CHECK_DIGIT = String.raw`(?:(?<=(?:BR|CN|DE|SE)[^\n]{7,18}\d{3})[.-][\dX])?`;
/** Text that shows a match to be only the start of a number in an unknown format. */
const CONTINUES = String.raw`\d|[,./]\d|/[A-Z]+/\d|[A-Z]{1,2}\d{4,}(?!\d|[./-]\d)`;
/** The letters of WIPO ST.16, and the EPO's D for a bare announcement. The rare ones may as well begin a sentence or a name. */
const [USUAL_KIND, RARE_KIND] = ['[ABCEPSTUY]', '[DFGHILMNRWXZ]'];
const KIND = String.raw`(?:[ \t-]?(?<kind>${USUAL_KIND} ?[1-9](?![\d/]|[,.]\d| \d{3}(?!\d[./-]\d))|[ABCT][0lIO]|${USUAL_KIND}|H|(?<!\tX?)${RARE_KIND}(?=$|[\t\n,;)]| [\d*(])|${RARE_KIND}\d(?![\d/]|[,.]\d))(?![\p{L}\d]))?`;
const NUMBER = new RegExp(
  String.raw`(?:(?<gazette>${Object.keys(GAZETTES).join('|')}) ?|(?<![\p{L}\d/]|\d[,.-])(?:${OFFICE}${EARLY_KIND}[ \t-]?(?:(?<!JP[ \t-]?)WO[ -]?|(?<wordKind>[AB]\d?)[ \t](?=\d\d/))?)?)(?:(?<series>${US_SERIES}|${ERA}|(?<=[A-Z]{2}[ \t-]{0,2})[A-Z]{1,2}) ?)?(?<digits>${DIGITS})${CHECK_DIGIT}(?!${CONTINUES})${KIND}`,
  'gu',
);

/** The PCT's first publications are of 1978, so a smaller two-digit year is of this century. */
const FIRST_PCT_YEAR = 78;

export const pctYear = (year: string): string =>
  year.length > 2 ? year : (+year < FIRST_PCT_YEAR ? '20' : '19') + year;

/** The digits of the serial that follows a four-digit year, with the zeros that some pages leave out. */
const YEARLY_SERIAL: Record<string, number> = { AU: 6, MX: 6, RU: 6, TN: 6, TW: 5, US: 7, ZA: 5 };
/** The US series that a kind code implies where the letters are left out. */
const US_SERIES_OF_KIND: Record<string, string> = { S: 'D', P: 'PP', E: 'RE' };
/** No plant patent or reissue has a longer number, and the EPO puts a P after a provisional application's. */
const LONGEST_PLANT_OR_REISSUE = 5;

function canonicalNumber(office: string, series: string, printed: string, kind: string): string {
  const national = nationalNumber(office, printed);
  if (national) return series + national;
  const [, year, serial] = /^((?:19|20)\d\d) ?[/-] ?(\d+)$/.exec(printed) ?? [];
  const digits = year ? year + serial!.padStart(YEARLY_SERIAL[office] ?? 0, '0') : printed.replace(/\D/g, '');
  switch (office) {
    case 'WO': {
      const yearLength = /^\d+(?= ?[/-])/.exec(printed)?.[0].length ?? (digits.length > 8 ? 4 : 2);
      return pctYear(digits.slice(0, yearLength)) + digits.slice(yearLength).padStart(6, '0');
    }
    case 'US': {
      // EPO data drops a zero from the seven-digit serial of an application.
      if (/^20\d{8}$/.test(digits)) return `${digits.slice(0, 4)}0${digits.slice(4)}`;
      const number = significantDigits(digits);
      const implied = number.length <= LONGEST_PLANT_OR_REISSUE || kind.startsWith('S') ? kind.charAt(0) : '';
      return (series || (US_SERIES_OF_KIND[implied] ?? '')) + number;
    }
    case 'EP':
      return significantDigits(digits).padStart(7, '0');
    case 'CN':
      // ZL only says that it was granted.
      return digits;
    case 'JP':
      // Japan publishes a PCT application again under its international number, which is not in its own series.
      if (series === 'WO') return series + canonicalNumber('WO', '', printed, kind);
      return japaneseYearly(series, printed, kind) ?? series + digits;
    case 'KR':
      return koreanNumber(printed, kind);
    case 'BR':
      // One digit more than these is the check digit.
      return series + (/^(?:\d{8}|\d{13})$/.test(digits) ? digits.slice(0, -1) : digits);
    case 'TW':
      // Taiwan has no seven-digit numbers, so the 1 is the I of an invention patent.
      return series + (series ? digits : digits.replace(/^1(?=\d{6}$)/, 'I'));
    default:
      return series + digits;
  }
}

function seriesOf(printed = ''): string {
  const letters = printed.toUpperCase().replace(/[.-]| PAT/g, '');
  if (/^(?:HEI|平)/.test(letters)) return 'H';
  return /^(?:SHO|昭)/.test(letters) ? 'S' : ({ DES: 'D', PLANT: 'PP' }[letters] ?? letters);
}

function kindOf({ kind, earlyKind, wordKind, germanKind, gazette = '' }: Record<string, string | undefined>): string {
  const printed = kind ?? earlyKind ?? wordKind ?? GAZETTES[gazette] ?? (germanKind === 'GM' ? 'U' : '');
  return printed
    .replace(' ', '')
    .replace(/(?<=.)[lI]$/, '1')
    .replace(/O$/, '0');
}

/**
 * Finds everything shaped like a patent number. A number without an office gets `home` and is marked `bare`: only its
 * surroundings can tell it from other numbers.
 */
export function findPatentNumbers(text: string, home = ''): (PatentNumber & Span & { bare: boolean })[] {
  const corrected = fixOcrDigits(text);
  const found = [];
  NUMBER.lastIndex = 0;
  for (let match; (match = NUMBER.exec(corrected));) {
    const groups = match.groups!;
    const code = groups.gazette ? 'JP' : (groups.national ?? groups.office?.replace('0', 'O').replace('UK', 'GB'));
    const lettersAreSeries = code === 'RE' || code === 'PP';
    const series = seriesOf(lettersAreSeries ? code : groups.series);
    const named = groups.us || lettersAreSeries || (!code && /^(D|RE|PP)$/.test(series)) ? 'US' : code;
    if (named && (!isOffice(named) || (series && !SERIES_OF[named]?.test(series)))) {
      NUMBER.lastIndex = match.index + 2;
      continue;
    }
    const office = named ?? home;
    const kind = kindOf(groups);
    const number = canonicalNumber(office, series, groups.digits!, kind);
    found.push({ start: match.index, end: NUMBER.lastIndex, office, number, kind, bare: !named });
  }
  return withoutOverlaps(found);
}

/** A text that is one patent number. Digits grouped by commas, with no office, are taken as a US patent's. */
export function readPatentNumber(text: string, home = /\d,\d{3}/.test(text) ? 'US' : ''): PatentNumber | undefined {
  const upper = text.replace(/\b[a-z]{2}(?: ?[a-z]{1,2})?(?= ?\d)|(?<=\d ?)[a-z](?=\d?$)/g, (letters) =>
    letters.toUpperCase(),
  );
  // A canonical value has no space before its kind. Add one, or a supplementary certificate's I would be read as 1.
  const spaced = upper.replace(/(?<=^[A-Z]{2}\w+\d)(?=I[12]$)/, ' ');
  return wholeMatch(spaced, findPatentNumbers(spaced, home));
}

export const formatPatentNumber = ({ office, number, kind }: PatentNumber): string => office + number + kind;

export const patentNumber: ValueType = {
  parse(text) {
    const patent = readPatentNumber(text);
    return patent && { value: formatPatentNumber(patent) };
  },
  same(extracted, truth) {
    const a = readPatentNumber(extracted);
    const b = a && readPatentNumber(truth, a.office);
    if (!a || !b) return false;
    // Without its office, a number is known by its digits alone.
    if (!a.office) return significantDigits(a.number) === significantDigits(b.number);
    const [seriesA, seriesB] = [a, b].map(({ number }) => number.replace(/\d/g, ''));
    return (
      a.office === b.office &&
      (!seriesA || !seriesB || seriesA === seriesB) &&
      significantDigits(a.number) === significantDigits(b.number)
    );
  },
};
