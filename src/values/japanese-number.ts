/**
 * Japan numbered its applications and publications by the year of the era until 1999, and by the Western year since.
 * Each year counts from 1, in up to six digits. Grants have seven digits and no year. From the EPO's guide "Numbering
 * system - Japan".
 */

/** The Western year before each era's first: Showa and Heisei. */
const ERAS = { S: 1925, H: 1988 };
const FIRST_WESTERN_YEAR = 2000;
/** Showa 64 became Heisei 1 in January, so this Western year does not tell its era. */
const YEAR_OF_TWO_ERAS = 1989;
const [LAST_HEISEI, LAST_SHOWA] = [11, 64];
/** Applications have been laid open (kind A) since Showa 46. */
const FIRST_LAID_OPEN = 46;
/** Some citations count Heisei on after 1999. From this number on, a year with no era is taken for Showa. */
const FIRST_LIKELY_SHOWA = 25;
const SERIAL_DIGITS = 6;
/** No year had so many examined publications (B), so JP 03456789 B2 is a grant that was padded with a zero. */
const MAX_EXAMINED = 130_000;
/** US examiners cite with a digit for the era first: 363123456 is Showa 63, 405123456 Heisei 5, and 02001123456 is of 2001. */
const ERA_DIGIT = /^(?:3(?<S>[2-6]\d)|4(?<H>0\d|1[01])|0(?<western>20\d\d))(?<serial>\d{6})$/;

/** The era of a year that is printed in one or two digits; undefined for the end of a Western year. */
function eraOf(year: number, kind: string): keyof typeof ERAS | undefined {
  if (year === 0 || year > LAST_SHOWA) return undefined;
  return year <= LAST_HEISEI || (year < FIRST_LIKELY_SHOWA && !/^[BY]/.test(kind)) ? 'H' : 'S';
}

/** How many of an unbroken run of digits are the year. Undefined for a grant, or if there are two readings. */
function yearLength(era: string, digits: string, kind: string): number | undefined {
  if (era) return 2;
  if (/^(?:19\d{8}|20[0-4]\d{5,7})$/.test(digits)) return 4;
  if (/^0\d{7}$/.test(digits) && kind.startsWith('B') && Number(digits.slice(2)) > MAX_EXAMINED) return undefined;
  if (/^(?:\d{8}|0\d{6})$/.test(digits) && (digits.length === 8 || /^[AT]/.test(kind))) return 2;
  if (digits.length !== 7 || !/^[AT]/.test(kind)) return undefined;
  // 7215990 can only be Heisei 7, but 5123456 is Heisei 5 or Showa 51.
  const year = Number(digits.slice(0, 2));
  return year <= LAST_HEISEI || (year >= FIRST_LAID_OPEN && year <= LAST_SHOWA) ? undefined : 1;
}

function yearAndSerial(era: string, printed: string, kind: string): [string, string] | undefined {
  const serialFirst = /^(\d{3,6}) ?\/ ?(\d\d|19\d\d)$/.exec(printed);
  if (serialFirst) return [serialFirst[2]!, serialFirst[1]!];
  const yearFirst = /^(\d{4}|\d\d?) ?[/-] ?(\d+)$/.exec(printed);
  if (yearFirst) return [yearFirst[1]!, yearFirst[2]!];
  const digits = printed.replace(/\D/g, '');
  // European pages print the year before two groups of three: JP-A- 5 123 456. After an era it has two digits.
  if (!era && /^\d \d{3} \d{3}$/.test(printed) && kind.startsWith('A')) return [digits.slice(0, 1), digits.slice(1)];
  const length = yearLength(era, digits, kind);
  return length && digits.length > length ? [digits.slice(0, length), digits.slice(length)] : undefined;
}

/**
 * A number with a year, written as Espacenet does: S5123456, H05123456, 2005012345. `era` is "S", "H" or empty.
 * Undefined where the number has no year, or does not show where its year ends.
 */
export function japaneseYearly(era: string, printed: string, kind: string): string | undefined {
  const coded = ERA_DIGIT.exec(printed)?.groups;
  if (coded && !era) {
    const { S, H, western, serial } = coded;
    return japaneseYearly(S ? 'S' : H ? 'H' : '', `${S ?? H ?? western}-${serial}`, kind);
  }
  const parts = yearAndSerial(era, printed, kind);
  if (!parts) return undefined;
  const [count, serial] = [Number(parts[0]), String(Number(parts[1]))];
  const named = parts[0].length > 2 ? undefined : era === 'S' || era === 'H' ? era : eraOf(count, kind);
  const year = named ? ERAS[named] + count : parts[0].length > 2 ? count : count ? 1900 + count : FIRST_WESTERN_YEAR;
  if (year >= FIRST_WESTERN_YEAR || (year === YEAR_OF_TWO_ERAS && !named))
    return year + serial.padStart(SERIAL_DIGITS, '0');
  const letter = named ?? (year > ERAS.H ? 'H' : 'S');
  return letter + String(year - ERAS[letter]).padStart(2, '0') + serial;
}

/** Until 1999 the EPO joined serial and year: 12345699 is 123456/99. Only the filing date tells that from Heisei 12. */
export function withJapaneseYear(number: string, filed: string): string {
  const [, serial, year] = /^(\d{3,6})(\d\d)(?= ?U?$)/.exec(number) ?? [];
  return filed.startsWith(`19${year}`) ? number.replace(/\d+/, `${serial}/${year}`) : number;
}

/** Each year has four series: patents laid open (A) and examined (B), and utility models likewise (U and Y). */
export function japaneseKey(number: string, kind: string): string {
  const letter = kind.charAt(0);
  if (number.startsWith('WO')) return number;
  if (!/^(?:[HS]\d|\d{10}$)/.test(number)) return number.replace(/^0+/, '') + (/[BC]/.test(letter) ? '' : letter);
  // Most citations without a kind are of laid-open applications, where there were any. Translations (T) share their series.
  const usual = number.startsWith('S') && Number(number.slice(1, 3)) < FIRST_LAID_OPEN ? 'B' : 'A';
  return number + (/[BUY]/.test(letter) ? letter : usual);
}
