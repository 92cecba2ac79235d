import { applicationKey } from '../../values/application-number.js';
import { isCommonOffice, isOffice } from '../../values/office.js';
import type { EntityRules } from './rules.js';

/** An application is its office and number, given as "US 09/722,382" or "PCT/EP2004/001234". */
export const application: EntityRules = {
  normalize(value) {
    if (!/\d/.test(value)) return '';
    const [, code = '', space, number = ''] = /^([a-z]{2})( ?)(.*)$/is.exec(value.trim()) ?? [];
    const office = code.toUpperCase();
    // TO20011974 is from Turin, not from Tonga.
    const isNamed = space ? isOffice(office) : isCommonOffice(office);
    return (isNamed ? applicationKey(office, number) : applicationKey(undefined, value)).trim();
  },
  // Without its zero and its slash, 09/722,382 would pass for the patent 9,722,382.
  displayText: (text) =>
    text
      .replace(
        /^US (\d\d?)(\d{3})(\d{3})$/,
        (_, series: string, high, low) => `US ${series.padStart(2, '0')}/${high},${low}`,
      )
      .replace(/(?<=^EP )\d{1,7}$/, (digits) => digits.padStart(8, '0')),
};
