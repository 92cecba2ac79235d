import { japaneseKey } from './japanese-number.js';
import { koreanKey } from './korean-number.js';
import type { PatentNumber } from './patent-number.js';

/**
 * Maps the WIPO ST.16 kind letters of separately numbered rights to one letter for each series: utility models,
 * medicament patents, plant patents and designs.
 */
const OWN_SERIES: Record<string, string> = { U: 'U', Y: 'U', Z: 'U', W: 'U', M: 'M', P: 'P', S: 'S' };
/** Numbers whose first digits give the type of right, so that the kind code adds nothing. */
const SERIES_IN_NUMBER: Record<string, RegExp> = {
  BR: /^\d{12}$/,
  CN: /^\d{9,}$/,
  DE: /^(?:[6-9]\d{6}|\d{8,})$/,
  SG: /^\d{11}$/,
  US: /^\d{11}$/,
};
/** The digits in a European patent's number, and in an application number that begins with a two-digit year. */
const LONG_NUMBER = 7;

/** China's seven-digit grants end below this. Higher numbers are applications alone, and from 2000001 utility models. */
const AFTER_CHINESE_GRANTS = 1_400_000;

/** In these a leading zero is not padding: GB 0512345 D0 was filed in 2005, and GB 512345 was granted in 1939. */
function beginsWithYear({ office, number, kind }: PatentNumber): boolean {
  if (number.length !== LONG_NUMBER) return false;
  return office === 'GB' ? kind.startsWith('D') : /^(?:HU|SE)$/.test(office) && !/^[BC]/.test(kind);
}

function keyWithin(patent: PatentNumber): string {
  const { office, number, kind } = patent;
  const letter = kind.charAt(0);
  if (office === 'JP') return japaneseKey(number, kind);
  if (office === 'KR') return koreanKey(number, kind);
  if (office === 'EP') return number;
  if (office === 'BR' && /^\d{7}$/.test(number)) return (OWN_SERIES[letter] === 'U' ? 'MU' : 'PI') + number;
  // Austria's E numbers are its translations.
  if (office === 'AT' && number.startsWith('E')) return keyWithin({ office, number: number.slice(1), kind: 'T' });
  if (/^\D/.test(number)) return number;
  if (beginsWithYear(patent)) return number + (office === 'GB' ? letter : '');
  const digits = number.replace(/^0+(?=\d)/, '');
  if (SERIES_IN_NUMBER[office]?.test(digits)) return digits;
  if (office === 'CN' && Number(digits) >= AFTER_CHINESE_GRANTS && digits.length === LONG_NUMBER) return digits;
  // China counted its applications and its grants apart until 2007, and France its certificates of addition.
  if ((office === 'CN' && digits.length === LONG_NUMBER) || (office === 'FR' && letter === 'E')) return digits + letter;
  // A translation has the European patent's number, and the early ones are as short as the office's own.
  if (letter === 'T' && digits.length < LONG_NUMBER) return digits + letter;
  return digits + (OWN_SERIES[letter] ?? '');
}

/**
 * The key that all printed forms of one patent share: office and number, without padding. It includes the kind's letter
 * where one number can mean two unrelated documents. Parsing a key as a patent number gives the same key.
 */
export const patentKey = (patent: PatentNumber): string => patent.office + keyWithin(patent);
