import type { Value } from '../domain/fact.js';
import { fixOcrDigits } from './digits.js';
import { matchesIn, type Span, spanOf, wholeMatch } from './span.js';
import type { ValueType } from './value-type.js';

export interface FoundAmount extends Span {
  amount: number;
  /** An ISO 4217 code, or a sign that several currencies share, such as "$". */
  currency?: string;
  /** The digits after its decimal sign. */
  decimals: number;
  /** The thousands separator. If it is a space, the text may also be a count followed by a price. */
  grouping?: string;
  /** It is negative because of a mark such as CR. Such an amount can still be a total. */
  credit?: boolean;
}

/** Codes that are also words (ALL, CUP, PEN, TOP, TRY…) are left out: they would turn items into currencies. */
const CODES =
  `AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JPY KES KRW LKR MXN MYR
  NGN NOK NZD PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TWD UAH USD VND ZAR`.split(/\s+/);
const SIGNS = new Map(
  Object.entries({
    US$: 'USD',
    AU$: 'AUD',
    A$: 'AUD',
    CA$: 'CAD',
    C$: 'CAD',
    NZ$: 'NZD',
    HK$: 'HKD',
    S$: 'SGD',
    R$: 'BRL',
    $: '$',
    '€': 'EUR',
    Euro: 'EUR',
    '£': 'GBP',
    '¥': '¥',
    '₹': 'INR',
    '₩': 'KRW',
    '₽': 'RUB',
    '₺': 'TRY',
    '₪': 'ILS',
    '฿': 'THB',
    RM: 'MYR',
    Rp: 'IDR',
    Rs: 'Rs',
    Fr: 'CHF',
    kr: 'kr',
    zł: 'PLN',
    Kč: 'CZK',
    Ft: 'HUF',
  }),
);

const CURRENCY = `(?:${[...CODES, ...SIGNS.keys()].join('|').replaceAll('$', '\\$')})`;
const NAMED = new RegExp(String.raw`(?<!\p{L})${CURRENCY}(?!\p{L})`, 'gu');
const BEFORE = new RegExp(
  String.raw`(?<minus>[-−–△▲])?(?:(?<!\p{L})(?<currency>${CURRENCY})\.?\s?)?(?<sign>[-−–])?$`,
  'u',
);
const AFTER = new RegExp(String.raw`^(?<minus>[-−](?!\w))?(?:\s?(?<currency>${CURRENCY})(?!\p{L}|\.?\s?-?\d))?`, 'u');
const LONGEST_CURRENCY = 7;

/** Accounts mark a credit after its amount, or with CR before it. "Credit card" is a way to pay. */
const CREDIT_AFTER = /^ ?(?:\((?:cr|credit)\.?\)|(?:cr\.?|(?:in )?credit)(?![\p{L}\d]| \p{L}))/iu;
const CREDIT_BEFORE = /(?<![\p{L}\d]|\d )CR\.? ?$/u;
/** After rupees, "Cr" is crore: ten million. */
const RUPEES = ['INR', 'Rs'];
const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** OCR often puts a space beside the decimal sign. "12.–" is a Swiss or German way to write 12.00. */
const FRACTION = String.raw`(?:[.,](?<decimals>\d\d?|[-–—]{1,2})|(?: \.|\. )(?<apart>\d\d)|[.,]? ?(?<raised>[${RAISED_DIGITS}]{2}))`;
const amountPattern = (units: string): RegExp =>
  new RegExp(String.raw`(?<![\d/]|\d[.,:'’])${units}(?![\d/%]|[.,:]\d| %)`, 'g');
const FORMS = [
  amountPattern(
    String.raw`(?<units>[1-9]\d{0,2}(?<grouping>[,.'’])(?:\d\d,)*\d{3}(?:\k<grouping>\d{3})*)(?!\k<grouping>\d)${FRACTION}?`,
  ),
  amountPattern(String.raw`(?<units>[1-9]\d{0,2}(?<grouping>[ \u00a0\u202f])\d{3}(?:\k<grouping>\d{3})*)${FRACTION}?`),
  amountPattern(String.raw`(?<units>\d{1,12})${FRACTION}?`),
  amountPattern(String.raw`(?<![A-Za-z.])(?<units>)\.(?<decimals>\d\d)`),
];

const currencyOf = (printed: string): string => SIGNS.get(printed) ?? printed;

/** The currencies that a text names, beside an amount or not, as in the column header "Amount (EUR)". */
export const currenciesIn = (text: string): string[] => (text.match(NAMED) ?? []).map(currencyOf);

export const withoutCurrencies = (text: string): string => text.replace(NAMED, '');

function amountAt(text: string, match: RegExpExecArray): FoundAmount | undefined {
  const { units, grouping, decimals, apart, raised } = match.groups!;
  const { start, end } = spanOf(match);
  const before = BEFORE.exec(text.slice(Math.max(0, start - LONGEST_CURRENCY), start))!;
  const after = AFTER.exec(text.slice(end, end + LONGEST_CURRENCY + 2))!;
  const opening = start - before[0].length;
  const printed = before.groups!.currency ?? after.groups!.currency;
  const fraction = (decimals ?? apart ?? raised?.normalize('NFKC') ?? '').replace(/\D+/, '00');
  // Digits attached to a word are part of a code, unless they have cents.
  const isAttached =
    /[\p{L}\d]$/u.test(text.slice(opening - 1, opening)) || /^[\p{L}-]/u.test(text.slice(end, end + 1));
  if (isAttached && !printed && fraction.length < 2) return undefined;
  const closing = end + after[0].length;
  const bracketed = ['()', '<>'].includes(text.charAt(opening - 1) + text.charAt(closing)) && fraction !== '';
  const currency = printed && currencyOf(printed);
  const markAfter = CREDIT_AFTER.exec(text.slice(closing))?.[0] ?? '';
  const isCrore = RUPEES.includes(currency ?? '') && markAfter.includes('Cr');
  const markBefore = CREDIT_BEFORE.exec(text.slice(Math.max(0, opening - LONGEST_CURRENCY), opening))?.[0] ?? '';
  if (isCrore) return undefined;
  const credit = Boolean(markAfter || markBefore) && (fraction !== '' || printed !== undefined);
  const minus = (before.groups!.minus ?? before.groups!.sign) && !/[\p{L}\d-]/u.test(text[opening - 1] ?? '');
  const size = Number(`${units!.replace(/\D/g, '')}.${fraction}0`);
  return {
    start: credit ? opening - markBefore.length : opening,
    end: credit ? closing + markAfter.length : closing,
    amount: (minus || after.groups!.minus || bracketed || credit) && size ? -size : size,
    decimals: fraction.length,
    ...(currency && { currency }),
    ...(credit && { credit }),
    ...(grouping && { grouping }),
  };
}

/**
 * The amounts in a text, in order. Prices have at most two decimals, so three digits after a comma or a full stop are
 * thousands. Results may overlap: "2 100.00" is also 2 and 100.00.
 */
export function findAmounts(text: string): FoundAmount[] {
  if (!/\d/.test(text)) return [];
  const corrected = fixOcrDigits(text);
  const found = FORMS.flatMap((form) =>
    matchesIn(corrected, form).flatMap((match) => amountAt(corrected, match) ?? []),
  );
  return found.sort((a, b) => a.start - b.start || b.end - a.end);
}

/** "1234.50 EUR", or "1234.50" where no currency is known. */
export function moneyValue(amount: number, currency = ''): Value {
  return { value: `${amount.toFixed(2)} ${currency}`.trim(), quantity: { min: amount, max: amount, unit: currency } };
}

export const money: ValueType = {
  parse(typed) {
    const text = typed.replace(/(?<!\p{L})[a-z]{3}(?!\p{L})/giu, (code) => code.toUpperCase());
    const found = wholeMatch(text, findAmounts(text));
    return found && moneyValue(found.amount, found.currency);
  },
  /** Currencies are compared only if both values have an ISO code. */
  same(extracted, truth) {
    const [a, b] = [extracted, truth].map((text) => money.parse(text)?.quantity);
    if (!a || !b || a.min !== b.min) return false;
    return a.unit === b.unit || !CODES.includes(a.unit) || !CODES.includes(b.unit);
  },
};
