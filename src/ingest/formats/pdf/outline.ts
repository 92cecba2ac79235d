import type { Box, Transform } from '../../../domain/box.js';
import type { Pdfium, Pointer } from './pdfium.js';

export type Point = [x: number, y: number];
/** A path's subpaths as polygons, with curves flattened to straight segments. Each counts as closed. */
export type Outline = Point[][];

export const [LINE_TO, MOVE_TO] = [0, 2];
const CURVE_TO = 1;
/** Where a Bézier curve is cut into straight pieces. */
const CUTS = [1 / 3, 2 / 3, 1];

export const moved = ({ 0: x, 1: y }: Point, { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f }: Transform): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

export function boundsOfPoints(points: readonly Point[]): Box {
  let [left, top, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { 0: x, 1: y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  return { x: left, y: top, width: maxX - left, height: maxY - top };
}

/** Where a segment of a path ends. */
export function pointOf(pdfium: Pdfium, segment: Pointer, { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f }: Transform): Point {
  pdfium.c.FPDFPathSegment_GetPoint(segment, pdfium.scratch, pdfium.scratch + 4);
  const x = pdfium.float(0);
  const y = pdfium.float(1);
  return [a * x + c * y + e, b * x + d * y + f];
}

function along(curve: readonly Point[], t: number, axis: 0 | 1): number {
  const s = 1 - t;
  return (
    s * s * (s * curve[0]![axis] + 3 * t * curve[1]![axis]) + t * t * (3 * s * curve[2]![axis] + t * curve[3]![axis])
  );
}

export function traceOutline(
  pdfium: Pdfium,
  count: number,
  segmentAt: (index: number) => Pointer,
  transform: Transform,
): Outline {
  const outline: Outline = [];
  let controls: Point[] = [];
  for (let index = 0; index < count; index++) {
    const segment = segmentAt(index);
    const type = pdfium.c.FPDFPathSegment_GetType(segment);
    const point = pointOf(pdfium, segment, transform);
    const part = outline.at(-1);
    if (type === MOVE_TO || !part) outline.push([point]);
    else if (type !== CURVE_TO) part.push(point);
    else if (controls.push(point) === 3) {
      const curve = [part.at(-1)!, ...controls];
      for (const t of CUTS) part.push([along(curve, t, 0), along(curve, t, 1)]);
      controls = [];
    }
  }
  return outline;
}

/** Evenly spaced horizontal scan lines, from the top. */
interface Levels {
  first: number;
  step: number;
  count: number;
}

/** For each scan line, the x at which each filled span starts and ends. ISO 32000-1, 8.5.3.3 defines the fill rules. */
export function spansAt(outline: Outline, { first, step, count }: Levels, evenOdd: boolean): number[][] {
  const levels: { x: number; turn: number }[][] = [];
  while (levels.length < count) levels.push([]);
  for (const part of outline) {
    for (let i = 0; i < part.length; i++) {
      const { 0: fromX, 1: fromY } = part[(i || part.length) - 1]!;
      const { 0: toX, 1: toY } = part[i]!;
      const end = Math.min(count, Math.ceil((Math.max(fromY, toY) - first) / step));
      for (let level = Math.max(0, Math.ceil((Math.min(fromY, toY) - first) / step)); level < end; level++) {
        const x = fromX + ((first + level * step - fromY) * (toX - fromX)) / (toY - fromY);
        levels[level]!.push({ x, turn: toY > fromY ? 1 : -1 });
      }
    }
  }
  return levels.map((crossings) => {
    let winding = 0;
    const ends: number[] = [];
    for (const { x, turn } of crossings.sort((a, b) => a.x - b.x))
      if (evenOdd || (winding += turn) === 0 || winding === turn) ends.push(x);
    return ends;
  });
}

/** Makes a point-in-outline test for one outline. It caches scan lines, which the glyphs of a text line share. */
export function filling(evenOdd: boolean): (outline: Outline, point: Point) => boolean {
  let levels: Map<number, number[]> | undefined;
  return (outline, { 0: x, 1: y }) => {
    const level = Math.round(y);
    levels ??= new Map();
    if (!levels.has(level)) levels.set(level, spansAt(outline, { first: level, step: 1, count: 1 }, evenOdd)[0]!);
    return levels.get(level)!.findIndex((end) => end >= x) % 2 === 1;
  };
}

/** Whether a point lies within `reach` of an outline's edges. The edge that would close a part does not count. */
export const isNear = (outline: Outline, { 0: x, 1: y }: Point, reach: number): boolean =>
  outline.some((part) =>
    part.some(({ 0: toX, 1: toY }, index) => {
      const { 0: fromX, 1: fromY } = part[Math.max(0, index - 1)]!;
      const [dx, dy] = [toX - fromX, toY - fromY];
      const share = Math.min(1, Math.max(0, ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy) || 0));
      return (fromX + share * dx - x) ** 2 + (fromY + share * dy - y) ** 2 <= reach * reach;
    }),
  );
