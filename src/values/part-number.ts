import { withPlainDashes } from './folding.js';
import type { ValueType } from './value-type.js';

/** Letters and digits, with the points, hyphens, slashes and bracketed options of names such as SMAJ5.0(C)A. */
const SHAPE = /^(?=.*\d|[A-Z]{3,6}$)[\p{L}\d](?:[\p{L}\d.,/+_-]|\([\p{L}\d]{1,3}\)){1,31}$/u;

/** What the micro sign becomes in capitals. It looks like an M. */
export const CAPITAL_MU = '\u039C';

/** What two spellings of one part share. A decimal point counts: 1.5KE6.8 is not 1.5KE68. µA741 is ordered as UA741. */
export const partKey = (text: string): string =>
  text
    .normalize('NFKC')
    .toUpperCase()
    .replaceAll(CAPITAL_MU, 'U')
    .replace(/(?<=\d),(?=\d)/g, '.')
    .replace(/(?<!\d)\.|\.(?!\d)|[^\p{L}\p{N}.]/gu, '');

export const partNumber: ValueType = {
  parse(text) {
    const value = withPlainDashes(text).replace(/\s/g, '');
    return SHAPE.test(value) ? { value } : undefined;
  },
  same: (extracted, truth) => partKey(extracted) !== '' && partKey(extracted) === partKey(truth),
};
