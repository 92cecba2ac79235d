import { type Box, centreX, centreY, enclosing, overlapX, overlapY, type Transform } from '../domain/box.js';

type Size = Pick<Box, 'width' | 'height'>;

/** Rotations about the origin, by their number of quarter turns clockwise. */
export const QUARTER_TURNS = [
  [1, 0, 0, 1, 0, 0],
  [0, 1, -1, 0, 0, 0],
  [-1, 0, 0, -1, 0, 0],
  [0, -1, 1, 0, 0, 0],
] as const;

export const translation = (x: number, y: number): Transform => [1, 0, 0, 1, x, y];
export const scaling = (factor: number): Transform => [factor, 0, 0, factor, 0, 0];
export const toFractions = ({ width, height }: Size): Transform => [1 / width, 0, 0, 1 / height, 0, 0];

/** From a page's points to the pixels of an image that shows `region` at `scale` pixels a point. */
export const regionToPixels = ({ x, y }: Box, scale: number): Transform => [scale, 0, 0, scale, -x * scale, -y * scale];

export function inverted([a, b, c, d, e, f]: Transform): Transform {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

export const areaOf = ({ width, height }: Size): number => width * height;
export const boxOfSize = ({ width, height }: Size): Box => ({ x: 0, y: 0, width, height });
export const enclosingBoxes = (boxes: readonly Box[]): Box => enclosing(boxes.map((box) => ({ box })));
export const overlaps = (a: Box, b: Box): boolean => overlapY(a, b) > 0 && overlapX(a, b) > 0;

/** Whether the gap between two boxes is less than `across` and `down`. */
export const areNear = (a: Box, b: Box, across: number, down = across): boolean =>
  overlapY(a, b) > -down && overlapX(a, b) > -across;

/** The `wanted` scale, or a smaller one if that would give more than `maxPixels`. */
export const scaleWithin = (size: Size, wanted: number, maxPixels: number): number =>
  Math.min(wanted, Math.sqrt(maxPixels / areaOf(size)));

export function holdsCentre(outer: Box, inner: Box): boolean {
  const x = centreX(inner);
  const y = centreY(inner);
  return x > outer.x && x < outer.x + outer.width && y > outer.y && y < outer.y + outer.height;
}

export function intersection(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return { x, y, width: Math.max(0, overlapX(a, b)), height: Math.max(0, overlapY(a, b)) };
}

/** The part of a box that lies on a page. */
export const clipped = (box: Box, page: Size): Box => intersection(box, boxOfSize(page));

export function padded({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** The upper median, or 0 for no values. It sorts `values` in place. */
export const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
