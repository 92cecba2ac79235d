import type { ParameterKey } from '../../domain/document-class.js';
import { isUnsigned, roundOffNoise } from '../../values/quantity.js';
import type { ParameterRow } from './row.js';

export const LIMITS = ['min', 'typ', 'max'] as const;
export type Limit = (typeof LIMITS)[number];

/** One number of a row. */
export interface Figure {
  limit: Limit;
  /** As printed, in the base unit. */
  value: number;
  /** Empty for a plain ratio. */
  unit: string;
  /** What is compared: the value, without its sign unless `isSigned`. */
  size: number;
  isSigned: boolean;
  row: ParameterRow;
}

/** If min and max differ by more than this share of the larger, they are an adjustable range and not a tolerance. */
const WIDEST_TOLERANCE = 0.25;

const numberIn = (limit: unknown): number | undefined => (typeof limit === 'number' ? limit : undefined);

/** A row's figures. For negative volts or amperes, `max` is the one further from zero, wherever it is printed. */
export function figuresOf(
  row: ParameterRow,
  { better }: Pick<ParameterKey, 'better'> = {},
): Partial<Record<Limit, Figure>> {
  const { unit = '' } = row.columns;
  const [low, typ, high] = [numberIn(row.columns.min), numberIn(row.columns.typ), numberIn(row.columns.max)];
  // An error of -5 to +2 mV is at most 5 mV.
  const isReversed =
    isUnsigned(unit) &&
    low !== undefined &&
    high !== undefined &&
    -low > Math.abs(high) &&
    (high <= 0 || better === 'less');
  const values = isReversed ? { min: high, typ, max: low } : { min: low, typ, max: high };
  const figures: Partial<Record<Limit, Figure>> = {};
  for (const limit of LIMITS) {
    const value = values[limit];
    if (value === undefined) continue;
    // The lower end of -7 to 12 V is below that of 0 to 12 V.
    const isLowerEnd = limit === 'min' && (values.max ?? 0) > 0 && (value < 0 || better === 'wider');
    const isSigned = !isUnsigned(unit) || isLowerEnd;
    figures[limit] = { limit, value, unit, size: isSigned ? value : Math.abs(value), isSigned, row };
  }
  return figures;
}

/** The typical figure, or else the middle of a tolerance. */
function nominalOf({ min, typ, max }: ReturnType<typeof figuresOf>): Figure | undefined {
  if (typ || !min || !max) return typ;
  if (Math.abs(max.size - min.size) > WIDEST_TOLERANCE * Math.abs(max.size)) return undefined;
  const middle = (a: number, b: number): number => roundOffNoise((a + b) / 2);
  return { ...max, limit: 'typ', value: middle(min.value, max.value), size: middle(min.size, max.size) };
}

/** The figure of a row that a design may rely on. It is a typical one only for a nominal value. */
export function guaranteedFigure(row: ParameterRow, key: Pick<ParameterKey, 'better'>): Figure | undefined {
  const figures = figuresOf(row, key);
  const { min, typ, max } = figures;
  if (key.better === 'equal') return nominalOf(figures);
  if (key.better !== 'more' || row.columns.section !== 'characteristics') return max;
  // A measured gain or breakdown is guaranteed by its minimum. A lone maximum is a rating that is repeated there.
  return min && min.size > 0 ? min : typ ? undefined : max;
}
