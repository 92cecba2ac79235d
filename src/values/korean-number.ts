/**
 * Korea numbers applications and their publications by year, and grants without one. Both have a serial of seven digits,
 * and a prefix for the type of right that older pages and the databases leave out. From the EPO's guide "Numbering
 * system - Korea".
 */

const [PATENT, UTILITY_MODEL, DESIGN] = ['10', '20', '30'];
const SERIAL_DIGITS = 7;
/** Until this year, examined publications (B and Y) had a yearly series of their own. */
const LAST_EXAMINED_YEAR = 1997;

/** Each has the groups type, year and serial, or some of them. The first that fits is taken. */
const FORMS = [
  /^(?<type>[123]0)-(?<serial>\d{5,7})(?:-0000)?$/,
  /^(?:(?<type>[123]0)-)?(?<year>\d{4}|\d\d)[/-](?<serial>\d{1,7})$/,
  /^(?<type>[123]0)-?(?<year>(?:19|20)\d\d)(?<serial>0\d{6})$/,
  /^(?<type>[123]0)(?<serial>\d{7})(?:0000)?$/,
  /^(?<year>(?:19|20)\d\d)(?<serial>\d{4,7})$/,
  /^(?<year>[4-9]\d)(?<serial>\d{6,7})$/,
  /^(?<serial>\d{1,7})$/,
];
/** Nine digits that begin with 20 are a registered utility model's, unless their kind says that they are laid open. */
const LAID_OPEN = /^(?<year>20\d\d)(?<serial>\d{5})$/;
/** The office opened in 1948, so a smaller two-digit year is of this century. */
const FIRST_YEAR = 48;

const typeOf = (kind: string): string => (/^[UY]/.test(kind) ? UTILITY_MODEL : kind.startsWith('S') ? DESIGN : PATENT);

/** As Espacenet writes it: 100456789 for a grant, or 20050012345 with a prefix only if its kind implies another. */
export function koreanNumber(printed: string, kind: string): string {
  const compact = printed.replace(/[ ,.\t]/g, '');
  const forms = kind.startsWith('A') ? [LAID_OPEN, ...FORMS] : FORMS;
  const parts = forms.map((form) => form.exec(compact)?.groups).find(Boolean);
  if (!parts) return printed.replace(/\D/g, '');
  const { type = typeOf(kind), year } = parts;
  const serial = parts.serial!.padStart(SERIAL_DIGITS, '0');
  if (!year) return type + serial;
  const century = year.length > 2 ? '' : Number(year) < FIRST_YEAR ? '20' : '19';
  return (type === typeOf(kind) ? '' : type) + century + year + serial;
}

/** A yearly number is followed by the letter of its series, unless that is the laid-open patent applications'. */
export function koreanKey(number: string, kind: string): string {
  const [, type = typeOf(kind), year, serial] = /^([123]0)?(\d{4})(\d{7})$/.exec(number) ?? [];
  if (!year) return number;
  const isExamined = /^[BY]/.test(kind) && Number(year) <= LAST_EXAMINED_YEAR;
  const letter = type === DESIGN ? 'S' : isExamined ? kind.charAt(0) : type === UTILITY_MODEL ? 'U' : '';
  return year + serial! + letter;
}
