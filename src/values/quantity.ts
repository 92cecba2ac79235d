import type { Quantity, Value } from '../domain/fact.js';
import { withPlainDashes } from './folding.js';
import { converted, parseUnit, PREFIXES, takesPrefix, type Unit, withAngleSpelled } from './unit.js';
import type { ValueType } from './value-type.js';

/** One figure, or the two ends of a range, before a unit is applied. */
export type Figures = readonly [low: number, high: number];

const NUMBER = String.raw`(?:[-+±] ?)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:[.,]\d+)?|\.\d+)`;
const RANGE_SIGN = String.raw`(?:to|TO|To|thru|THRU|through|THROUGH|[~～∼…÷-]|\.{2,4})`;
const UNIT_TEXT = String.raw`[^\s\d.~～∼…+-]*?`;
const MEASURE = new RegExp(`^(${NUMBER}) ?(?:(${UNIT_TEXT}) ?${RANGE_SIGN} ?(${NUMBER}) ?)?([^\\d.,]\\D*)?$`);

/** A comma before exactly three digits groups thousands, unless the number starts with 0. Any other is decimal. */
export function parseNumber(text: string): number {
  const digits = text.replace(/[\s±]/g, '');
  return Number(/^[-+]?[1-9]\d{0,2}(,\d{3})+$/.test(digits) ? digits.replaceAll(',', '') : digits.replace(',', '.'));
}

/** Reads a whole text as a number or a range, with or without a unit: "200", "0,5 W", "-55°C ~ +150°C". */
export function parseMeasure(text: string): { figures: Figures; unit?: Unit } | undefined {
  const match = MEASURE.exec(withPlainDashes(text).replace(/\s+/g, ' ').trim());
  // 4.7K is a resistor. Kelvins stand apart from their figure.
  if (!match || /\dK$/.test(match[0])) return undefined;
  const [, first, firstSymbol, last, symbol] = match;
  const unit = symbol ? parseUnit(symbol) : undefined;
  const firstUnit = firstSymbol ? parseUnit(firstSymbol) : unit;
  if ((symbol && !unit) || (firstSymbol && (!firstUnit || (unit && unit.base !== firstUnit.base)))) return undefined;
  const ends = [unit && firstUnit ? converted(parseNumber(first!), firstUnit, unit) : parseNumber(first!)];
  if (last) ends.push(parseNumber(last));
  if (!ends.every(Number.isFinite)) return undefined;
  return { figures: [Math.min(...ends), Math.max(...ends)], unit: unit ?? firstUnit };
}

/** Rounds away floating-point noise, so that 0.35 / 0.001 is 350. */
export const roundOffNoise = (figure: number): number => Number(figure.toPrecision(12)) || 0;

/** Engineers say 0.9 V and 0.3 g, but 500 mW. Below these sizes a unit takes a prefix. */
const PREFIXED_BELOW: Record<string, number> = { V: 0.1, g: 0.1 };
/** Ratings in these units are not stated in millionths. */
const NOTHING_BELOW_MILLI = ['V', 'W', 'g'];
const SMALL_PREFIXES = ['m', 'µ', 'n', 'p'];

function prefixFor(size: number, base: string): string {
  // A bare C is degrees, so a charge always has its prefix.
  if (base !== 'C' && (size === 0 || size >= (PREFIXED_BELOW[base] ?? 1))) return '';
  if (NOTHING_BELOW_MILLI.includes(base)) return 'm';
  const prefixes = SMALL_PREFIXES.filter((prefix) => takesPrefix(base, prefix));
  return prefixes.find((prefix) => size >= PREFIXES[prefix]!) ?? prefixes.at(-1) ?? '';
}

/** 72 °F is 22.22 °C, not a repeating decimal. */
const CONVERTED_DECIMALS = 2;

export const inBaseUnit = (figure: number, { scale, offset }: Unit): number =>
  roundOffNoise(offset ? Number((figure * scale + offset).toFixed(CONVERTED_DECIMALS)) : figure * scale);

/** The canonical form, which depends on the measure alone: 0.5 W and 500 mW are both "500 mW". */
export function quantityValue([low, high]: Figures, unit: Unit): Value & { quantity: Quantity } {
  const { base } = unit;
  const [min, max] = [inBaseUnit(low, unit), inBaseUnit(high, unit)];
  const prefix = prefixFor(Math.max(Math.abs(min), Math.abs(max)), base);
  const shown = (figure: number): number => roundOffNoise(figure / (PREFIXES[prefix] ?? 1));
  const figures = min === max ? `${shown(min)}` : `${shown(min)} to ${shown(max)}`;
  return { value: `${figures} ${prefix}${base}`, quantity: { min, max, unit: base } };
}

/** PNP and P-channel parts print voltages and currents with or without a sign, so these compare by magnitude. */
export const isUnsigned = (unit: string | undefined): boolean => unit === 'V' || unit === 'A';

function comparable({ min, max, unit }: Quantity): string {
  const ends = isUnsigned(unit) ? [Math.abs(min), Math.abs(max)].sort((a, b) => a - b) : [min, max];
  return `${ends.join()} ${unit}`;
}

/** Thousands that cannot be decimals: grouped by spaces or apostrophes, or by one sign with the other for decimals. */
const GROUPED =
  /(?<![\d.,])[1-9]\d{0,2}(?:(?:[\s'’]\d{3})+(?!\d)|(?:,\d{3})+(?=\.\d)|(?:\.\d{3})+(?=,\d)|(?:\.\d{3}){2,})/g;

/** An error message for a typed "1,500 W", which is 1500 W in England and 1.5 W in Germany. Otherwise undefined. */
export function ambiguousCommaMessage(text: string): string | undefined {
  const [figure] = /(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d.,])/.exec(text) ?? [];
  return (
    figure &&
    `Its comma may part thousands or decimals. Write ${figure.replace(',', '')} or ${figure.replace(',', '.')}`
  );
}

export const quantity: ValueType = {
  parse(text) {
    const measure = parseMeasure(withAngleSpelled(text).replace(GROUPED, (digits) => digits.replace(/\D/g, '')));
    return measure?.unit && quantityValue(measure.figures, measure.unit);
  },
  same(extracted, truth) {
    const [a, b] = [quantity.parse(extracted)?.quantity, quantity.parse(truth)?.quantity];
    return a !== undefined && b !== undefined && comparable(a) === comparable(b);
  },
};
