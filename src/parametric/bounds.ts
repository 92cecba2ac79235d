import type { Quantity } from '../domain/fact.js';
import { isUnsigned } from '../values/quantity.js';

/** Bounds on a figure, all of which must hold. `unit` is a base unit, or empty for a plain ratio. */
export interface Bounds {
  unit: string;
  atLeast?: number;
  atMost?: number;
  above?: number;
  below?: number;
  covers?: Interval;
}

export type Interval = Pick<Quantity, 'min' | 'max'>;

export const hasSimpleBound = ({ atLeast, atMost, above, below }: Bounds): boolean =>
  (atLeast ?? atMost ?? above ?? below) !== undefined;

/** Mirrors a range of negative volts or amperes to positive, since they are compared without their sign. */
export const withoutSign = ({ min, max }: Interval, unit: string): Interval =>
  isUnsigned(unit) && max <= 0 ? { min: Math.abs(max), max: Math.abs(min) } : { min, max };

/** Whether some value between two ends is within the bounds. */
export function overlaps({ min, max }: Interval, bounds: Bounds, isSigned: boolean): boolean {
  const size = (bound: number | undefined, none: number): number =>
    bound === undefined ? none : isSigned ? bound : Math.abs(bound);
  return (
    max >= size(bounds.atLeast, -Infinity) &&
    max > size(bounds.above, -Infinity) &&
    min <= size(bounds.atMost, Infinity) &&
    min < size(bounds.below, Infinity)
  );
}

export function covers(ends: Interval, bounds: Bounds): boolean {
  if (!bounds.covers) return true;
  // If the range includes negative values, the bound's sign is taken literally.
  const wanted = ends.min < 0 ? bounds.covers : withoutSign(bounds.covers, bounds.unit);
  return ends.min <= wanted.min && ends.max >= wanted.max;
}
