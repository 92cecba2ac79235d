import { memoized } from '../domain/memoize.js';
import { withPlainDashes } from './folding.js';
import { matchesIn } from './span.js';
import type { ValueType } from './value-type.js';

/** Letters and digits, with the points, hyphens, slashes and bracketed options of names such as SMAJ5.0(C)A. */
const SHAPE = /^(?=.*\d|[A-Z]{3,6}$)[\p{L}\d](?:[\p{L}\d.,/+#_-]|\([\p{L}\d,-]{1,16}\)){1,39}$/u;

/** A name with more placeholders says too little, and its pattern would be slow. */
const MAX_PIECES = 4;

/** What the micro sign becomes in capitals. It looks like an M. */
export const CAPITAL_MU = '\u039C';

/** The key of a part. A decimal point counts: 1.5KE6.8 is not 1.5KE68. µA741 is ordered as UA741. */
export const partKey = memoized((text): string =>
  text
    .normalize('NFKC')
    .toUpperCase()
    .replaceAll(CAPITAL_MU, 'U')
    .replace(/(?<=\d),(?=\d)/g, '.')
    .replace(/(?<!\d)\.|\.(?!\d)|[^\p{L}\p{N}.]/gu, ''),
);

/** The key of an order number. A plus counts: MAX232CPE+ is lead-free, and MAX232CPE is not. */
export const orderKey = (text: string): string => text.normalize('NFKC').split('+').map(partKey).join('+');

/** Texas Instruments adds these to a datasheet's title, but in an order number the package's letters come first. */
const TITLE_SUFFIX = /-(?:N|Q1|EP|SP|HT|MIL)$/;

/** What the keys of a part's order numbers begin with. */
export const orderingStem = (part: string): string => partKey(part.replace(TITLE_SUFFIX, ''));

/** Whether `number` is the part, or the part with a suffix. BAT54,215 extends BAT54, but BAT547 is another part. */
export function extendsPart(number: string, part: string): boolean {
  const [key, stem] = [partKey(number), orderingStem(part)];
  if (!key.startsWith(stem)) return false;
  const runsOn = /\d$/.test(stem) && /^[\d.]/.test(key.slice(stem.length));
  return (
    !runsOn || matchesIn(number, /[-/ ]|,(?=\d{3}$)/g).some(({ index }) => partKey(number.slice(0, index)) === stem)
  );
}

/** Lower-case x's, or two or more capital ones, stand for any characters. A single X is a letter, as in LM75AIMX. */
const PLACEHOLDER = /x+(?:\.x+)?|X\.X+|X{2,}/g;

/** Matches the start of the part numbers in a family such as "TPS543x". Undefined without a placeholder. */
export function familyPattern(name: string): RegExp | undefined {
  const pieces = name.split(PLACEHOLDER).map((piece) => piece.replace(/[^\p{L}\d]/gu, '\\$&'));
  return pieces.length > 1 && pieces.length <= MAX_PIECES
    ? new RegExp(`^${pieces.join('([A-Z\\d.]{1,4})')}`, 'i')
    : undefined;
}

export const partNumber: ValueType = {
  parse(text) {
    const value = withPlainDashes(text).replace(/\s/g, '');
    return SHAPE.test(value) ? { value } : undefined;
  },
  same: (extracted, truth) => partKey(extracted) !== '' && partKey(extracted) === partKey(truth),
};
