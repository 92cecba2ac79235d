import { withPlainDashes } from './folding.js';

export type DecimalSign = '.' | ',';

const FORMS: Record<DecimalSign, RegExp> = {
  '.': /^[-+]?(?:(?:[1-9]\d{0,2}(?:[,\s'’]\d{3})+|\d+)(?:\.\d+)?|\.\d+)$/,
  ',': /^[-+]?(?:[1-9]\d{0,2}(?:[.\s'’]\d{3})+|\d+)(?:,\d+)?$/,
};

function readWith(sign: DecimalSign, text: string): number | undefined {
  if (!FORMS[sign].test(text)) return undefined;
  const halves = text.split(sign).map((digits) => digits.replace(/[^-\d]/g, ''));
  return Number(halves.join('.'));
}

/** Parses a whole text as a number, with any grouping. `sign` decides 1,500 and 1.500; the default is English. */
export function readNumber(printed: string, sign: DecimalSign = '.'): number | undefined {
  const text = withPlainDashes(printed).trim();
  return readWith(sign, text) ?? readWith(sign === '.' ? ',' : '.', text);
}

/** The decimal sign used by most of the unambiguous numbers, such as 12,50, in some texts. */
export function decimalSignIn(texts: readonly string[]): DecimalSign {
  const numbers = texts.flatMap((text) => text.match(/\d[\d.,]*\d/g) ?? []);
  const proving = (sign: DecimalSign, other: DecimalSign): number =>
    numbers.filter((number) => FORMS[sign].test(number) && !FORMS[other].test(number)).length;
  return proving(',', '.') > proving('.', ',') ? ',' : '.';
}
