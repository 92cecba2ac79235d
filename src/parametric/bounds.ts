import type { Quantity } from '../domain/fact.js';
import { isUnsigned } from '../values/quantity.js';

/** In one base unit, which is empty for a plain ratio. All that is given must hold. */
export interface Bounds {
  unit: string;
  atLeast?: number;
  atMost?: number;
  above?: number;
  below?: number;
  covers?: Ends;
}

export type Ends = Pick<Quantity, 'min' | 'max'>;

export const boundsAFigure = ({ atLeast, atMost, above, below }: Bounds): boolean =>
  (atLeast ?? atMost ?? above ?? below) !== undefined;

/** A range of negative volts or amperes as the same range of positive ones. */
export const bySize = ({ min, max }: Ends, unit: string): Ends =>
  isUnsigned(unit) && max <= 0 ? { min: Math.abs(max), max: Math.abs(min) } : { min, max };

/** Whether some value between two ends is within the bounds. */
export function reaches({ min, max }: Ends, bounds: Bounds, isSigned: boolean): boolean {
  const size = (bound: number | undefined, none: number): number =>
    bound === undefined ? none : isSigned ? bound : Math.abs(bound);
  return (
    max >= size(bounds.atLeast, -Infinity) &&
    max > size(bounds.above, -Infinity) &&
    min <= size(bounds.atMost, Infinity) &&
    min < size(bounds.below, Infinity)
  );
}

export function covers(ends: Ends, bounds: Bounds): boolean {
  if (!bounds.covers) return true;
  // Within a range on both sides of zero, a sign means what it says.
  const wanted = ends.min < 0 ? bounds.covers : bySize(bounds.covers, bounds.unit);
  return ends.min <= wanted.min && ends.max >= wanted.max;
}
