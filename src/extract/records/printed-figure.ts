import { memoized } from '../../domain/memoize.js';
import { withPlainDashes } from '../../values/folding.js';
import { parseNumber } from '../../values/quantity.js';
import { parseUnit, type Unit } from '../../values/unit.js';

/** A number with the unit that is printed beside it, or a formula such as "VCC + 0.3". */
export type End = { number: number; unit?: Unit } | { formula: string };

/** What one line of a cell of figures says: one figure, or the two ends of a range. */
export interface PrintedFigure {
  ends: [End] | [End, End];
  /** It is printed with ±. */
  eitherSign?: boolean;
  /** A word beside it, such as "max". */
  limit?: 'min' | 'typ' | 'max';
  /** What follows it after "at" or "for". */
  conditions?: string;
}

const NOTE =
  /\s*(?:[([]\s*(?:see\s+)?notes?\s*[\d, ]+[)\]]|(?<=\S ?)[([]\d\d?(?:, ?\d)*[)\]]$|\[\S\]$|[*†‡§※]+ ?\d?\)?$|[↑↓]$)/gi;
const LIMIT = /\s*\(?\b(min|typ|max)[a-z]*\b\.?\)?/i;
const NUMBER = /^([-+±]?) ?(\d{1,3}(?:,\d{3})+(?![\d,])|\d+(?:[.,]\d*)?|\.\d+) ?(\D.*)?$/;
const RANGE_SIGN =
  / ?(?:\b(?:to|TO|thru)\b|(?<=[\dVC])to|[~～∼…至]|\.{2,4}|(?<=[\d°CV℃] ?)-{2,4}(?!-)) ?|(?<=[\d°CV]) ?\/ ?(?=\+)|(?<=^[-+]? ?[\d.]+ ?(?:°C|V)?) ?- ?(?=\+?[\d.]+\D*$)/;
/** A supply, perhaps with a factor or an offset. */
const SUPPLY = String.raw`(?:[ADP]?V(?: ?(?!to)[A-Za-z]{1,5}\d?| ?[+-])|[AD]?GND)`;
const FORMULA = new RegExp(
  String.raw`^[-+(±]* ?(?:[\d.]+ ?[-×x*·•]? ?)?[(+]{0,2}${SUPPLY}\)?(?: ?[-+×x*/•] ?(?:[\d.]+ ?m?V?|${SUPPLY})){0,2} ?\)?(?: ?V)?$`,
);
const POWER = /^(?:(.*\d) ?[×xX*] ?|([-+±]?) ?)10(⁻?[⁰¹²³⁴-⁹]+)(.*)$/;
const AFTER_FIGURE = / (?:(?:for|at) |@ ?)(.*\d.*)$|(?<=\d ?[\p{L}°]{1,3}) ?\((.{2,})\)$/u;

function endOf(text: string): End | undefined {
  const power = POWER.exec(text);
  const [, sign, digits, rest] = NUMBER.exec(power ? (power[1] ?? `${power[2]}1`) + power[4] : text) ?? [];
  // The first end of "-65° to 150 °C" has the unit of the second.
  const unit = rest && rest !== '°' ? parseUnit(rest) : undefined;
  if (!digits || (rest && rest !== '°' && (!unit || rest === 'K')))
    return FORMULA.test(text) ? { formula: text } : undefined;
  const exponent = power ? power[3]!.normalize('NFKC').replace('−', '-') : 0;
  return {
    number: Number(`${sign === '-' ? '-' : ''}${parseNumber(digits)}`) * Number(`1e${exponent}`),
    ...(unit && { unit }),
  };
}

/** Splits the name of a limit off a text, as in the unit "mA (max)". */
export function withLimitApart(text: string): { text: string; limit?: PrintedFigure['limit'] } {
  const limit = LIMIT.exec(text)?.[1]!.toLowerCase() as PrintedFigure['limit'];
  return { text: text.replace(LIMIT, '').trim(), limit };
}

function figureOf(whole: string): PrintedFigure | undefined {
  const bound = /^[≥>]/.test(whole) ? 'min' : /^[≤<]/.test(whole) ? 'max' : undefined;
  const { text, limit = bound } = withLimitApart(bound ? whole.slice(1) : whole);
  const eitherSign = text.startsWith('±');
  const single = endOf(text);
  if (single) return { ends: [single], eitherSign, limit };
  const [low, high, more] = text.split(RANGE_SIGN).map((end) => endOf(end.trim()) ?? null);
  return low && high && more === undefined ? { ends: [low, high], eitherSign } : undefined;
}

export const printedFigure = memoized((printed): PrintedFigure | undefined => {
  const whole = withPlainDashes(printed)
    .replace(NOTE, '')
    .replace(/(?<=^\d+) (?=\.\d)/, '')
    // A figure in brackets is one that its maker does not test.
    .replace(/^\(([-+]?\d*\.\d+|\d{2,})\)$/, '$1')
    .replace(/(?<=^\d{1,3}) (?=000(?!\d))/, '')
    .replace('+/-', '±')
    .trim();
  const found = figureOf(whole);
  const after = found ? null : AFTER_FIGURE.exec(whole);
  const before = after && figureOf(whole.slice(0, after.index));
  return before ? { ...before, conditions: after[1] ?? after[2] } : found;
});

/** Whether a text is empty, or a placeholder such as a dash or "N/A". */
export const isPlaceholder = (text: string): boolean =>
  /^[\s\p{Pd}−_.·*/]*$/u.test(text) || /^(?:[nN]\/[aA]|NA)$/.test(text);
