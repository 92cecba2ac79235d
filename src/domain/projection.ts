import { bottom, type Box, enclosing, right } from './box.js';

export interface Point {
  x: number;
  y: number;
}

/** A homography: a `Transform` whose results are divided by gx + hy + 1, where g and h are the last two entries. */
export type Projection = readonly [number, number, number, number, number, number, number, number];

export function projectedPoint({ x, y }: Point, [a, b, c, d, e, f, g, h]: Projection): Point {
  const depth = g * x + h * y + 1;
  return { x: (a * x + c * y + e) / depth, y: (b * x + d * y + f) / depth };
}

/** Clockwise from the top left. */
export const cornersOf = (box: Box): Point[] => [
  { x: box.x, y: box.y },
  { x: right(box), y: box.y },
  { x: right(box), y: bottom(box) },
  { x: box.x, y: bottom(box) },
];

/** The smallest upright box around the image of `box`. */
export const projected = (box: Box, projection: Projection): Box =>
  enclosing(cornersOf(box).map((corner) => ({ box: { ...projectedPoint(corner, projection), width: 0, height: 0 } })));

/** Takes the unit square to four corners, given clockwise from the top left (Heckbert, "Fundamentals of Texture Mapping"). */
export function projectionOnto(corners: readonly Point[]): Projection {
  const [p, q, r, s] = corners as [Point, Point, Point, Point];
  const [sumX, sumY] = [p.x - q.x + r.x - s.x, p.y - q.y + r.y - s.y];
  const determinant = (q.x - r.x) * (s.y - r.y) - (s.x - r.x) * (q.y - r.y);
  const g = (sumX * (s.y - r.y) - (s.x - r.x) * sumY) / determinant;
  const h = ((q.x - r.x) * sumY - sumX * (q.y - r.y)) / determinant;
  return [q.x - p.x + g * q.x, q.y - p.y + g * q.y, s.x - p.x + h * s.x, s.y - p.y + h * s.y, p.x, p.y, g, h];
}

export function invertedProjection([a, b, c, d, e, f, g, h]: Projection): Projection {
  const scale = a * d - b * c;
  const adjugate = [
    d - f * h,
    f * g - b,
    e * h - c,
    a - e * g,
    c * f - d * e,
    b * e - a * f,
    b * h - d * g,
    c * g - a * h,
  ];
  return adjugate.map((entry) => entry / scale) as unknown as Projection;
}
