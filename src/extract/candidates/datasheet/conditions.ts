import { memoized } from '../../../domain/memoize.js';
import { matchesIn } from '../../../values/span.js';

/** What heat flows to from the junction. Each starts with the letter that its symbol has, such as the a of RthJA. */
const SINKS = ['ambient', 'case', 'lead', 'terminal', 'mount', 'solder point', 'board'];
const JUNCTION_TO = /\bjunction[\s,‐-―−-]*(?:to[\s‐-―−-]*)?(ambient|air|case|lead|terminal|mount|solder|board)/i;
const THERMAL_SYMBOL = /(?:\bR\s?(?:th|[qO0])|[θΘϕφ])\s?[(,]?\s?j\s?[-–]?\s?([acltmsb])/i;
const KIND = /\b(?:peak pulse|steady[ -]state|per (?:leg|diode|device|element)|non[- ]?repetitive)\b/i;
const AMOUNT = String.raw`[-+−–]?\s?\d+(?:[.,]\d+)?\s?(?:[°º]\s?C|[mµuk]?(?:A|V|s|Hz)(?:dc)?|C)\b`;
const EQUATION = new RegExp(
  String.raw`\b([TIVtf]\s?[A-Za-z]{0,3})\s?([=≤<])\s?(${AMOUNT})|(?:@|\bat\s)\s?(${AMOUNT})`,
  'g',
);

const equationsIn = memoized((text): readonly string[] =>
  matchesIn(text, EQUATION).map(([, symbol, sign, amount, bare]) => {
    const measure = (amount ?? bare)!
      .replace(/[\s+]/g, '')
      .replace(/[°º]?C$/, '°C')
      .replace(/(?<=\d)(?=[^\d.,])/, ' ');
    return symbol ? `${symbol.replace(/\s/g, '')} ${sign} ${measure}` : `at ${measure}`;
  }),
);

/**
 * A rating's kind and test conditions, such as "junction to ambient" or "TA = 25 °C". A temperature in the table's
 * heading applies unless the row gives another. Ratings in °C or grams have no conditions.
 */
export function conditionOf(
  unit: string,
  row: readonly (string | undefined)[],
  heading: string | undefined,
  typical: boolean,
): string | undefined {
  if (unit === '°C' || unit === 'g') return undefined;
  const text = row.join(' ; ');
  const initial = (THERMAL_SYMBOL.exec(text) ?? JUNCTION_TO.exec(text))?.[1]![0]!.toLowerCase();
  const sink = SINKS.find((name) => name[0] === initial);
  const own = equationsIn(text);
  const general =
    heading && !sink && !own.some((equation) => equation.endsWith('°C')) ? equationsIn(heading).slice(0, 1) : [];
  const kind = KIND.exec(text)?.[0].toLowerCase();
  const terms = new Set([sink && `junction to ${sink}`, kind, ...own, ...general, typical && 'typical']);
  return [...terms].filter(Boolean).join(', ') || undefined;
}
