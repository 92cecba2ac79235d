import { remembered } from '../../../domain/remembered.js';
import { matchesIn } from '../../../values/span.js';

const SINKS: Record<string, string> = {
  a: 'ambient',
  c: 'case',
  l: 'lead',
  t: 'terminal',
  m: 'mount',
  s: 'solder point',
  b: 'board',
};
const JUNCTION_TO = /\bjunction[\s,‐-―−-]*(?:to[\s‐-―−-]*)?(ambient|air|case|lead|terminal|mount|solder|board)/i;
const THERMAL_SYMBOL = /(?:\bR\s?(?:th|[qO0])|[θΘϕφ])\s?[(,]?\s?j\s?[-–]?\s?([acltmsb])/i;
const KIND = /\b(?:peak pulse|steady[ -]state|per (?:leg|diode|device|element)|non[- ]?repetitive)\b/i;
const AMOUNT = String.raw`[-+−–]?\s?\d+(?:[.,]\d+)?\s?(?:[°º]\s?C|[mµuk]?(?:A|V|s|Hz)(?:dc)?|C)\b`;
const EQUATION = new RegExp(
  String.raw`\b([TIVtf]\s?[A-Za-z]{0,3})\s?([=≤<])\s?(${AMOUNT})|(?:@|\bat\s)\s?(${AMOUNT})`,
  'g',
);

const equationsIn = remembered((text): readonly string[] => {
  return matchesIn(text, EQUATION).map(([, symbol, sign, amount, bare]) => {
    const measure = (amount ?? bare)!
      .replace(/[\s+]/g, '')
      .replace(/[°º]?C$/, '°C')
      .replace(/(?<=\d)(?=[^\d.,])/, ' ');
    return symbol ? `${symbol.replace(/\s/g, '')} ${sign} ${measure}` : `at ${measure}`;
  });
});

/**
 * A rating's kind and test conditions, such as "junction to ambient" or "TA = 25 °C". A temperature in the heading of
 * its table holds unless its own row gives another. A temperature or a weight has none.
 */
export function conditionOf(
  unit: string,
  row: readonly (string | undefined)[],
  heading: string | undefined,
  typical: boolean,
): string | undefined {
  if (unit === '°C' || unit === 'g') return undefined;
  const text = row.join(' ; ');
  const named = JUNCTION_TO.exec(text)?.[1]?.toLowerCase().replace('air', 'ambient');
  const sink = SINKS[(THERMAL_SYMBOL.exec(text)?.[1] ?? named)?.[0]?.toLowerCase() ?? ''];
  const own = equationsIn(text);
  const general =
    heading && !sink && !own.some((equation) => equation.endsWith('°C')) ? equationsIn(heading).slice(0, 1) : [];
  const kind = KIND.exec(text)?.[0].toLowerCase();
  return (
    [...new Set([sink && `junction to ${sink}`, kind, ...own, ...general, typical && 'typical'])]
      .filter(Boolean)
      .join(', ') || undefined
  );
}
