import { type Box, type Transform, transformed } from '../../../domain/box.js';
import { intersection, scaling } from '../../geometry.js';
import { boundsOfPoints, type Point, pointOf } from './outline.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** The part of a page in which an object can paint. */
export interface Clip {
  box: Box;
  /** The clip is not an upright rectangle, so it may also hide things inside its box. */
  shaped: boolean;
}

/** Four corners, and the first once more. */
const RECTANGLE_POINTS = 5;

const IDENTITY = scaling(1);

/** Whether the line between two points is neither horizontal nor vertical. */
const isSlanted = (a: Point, b: Point): boolean => Math.min(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) > 0.5;

function traceClip(pdfium: Pdfium, clip: Pointer, path: number): Clip {
  const { c } = pdfium;
  const points: Point[] = [];
  for (let index = 0, count = c.FPDFClipPath_CountPathSegments(clip, path); index < count; index++)
    points.push(pointOf(pdfium, c.FPDFClipPath_GetPathSegment(clip, path, index), IDENTITY));
  const shaped =
    points.length > RECTANGLE_POINTS || points.some((point, i) => i > 0 && isSlanted(point, points[i - 1]!));
  return { box: boundsOfPoints(points), shaped };
}

/** Makes a function that narrows a clip by an object's clipping paths. Use one for each page: it caches the paths. */
export function clipReader(pdfium: Pdfium): (object: Pointer, toFrame: Transform, outer: Clip) => Clip {
  const { c } = pdfium;
  const known = new Map<Pointer, { own: Clip; toFrame: Transform; outer: Clip; narrowed: Clip }>();
  return (object, toFrame, outer) => {
    const clip = c.FPDFPageObj_GetClipPath(object);
    for (let path = 0, count = c.FPDFClipPath_CountPaths(clip); path < count; path++) {
      const start = c.FPDFClipPath_GetPathSegment(clip, path, 0);
      if (!start) continue;
      let last = known.get(start);
      if (last?.outer !== outer || last.toFrame !== toFrame) {
        const own = last?.own ?? traceClip(pdfium, clip, path);
        const slanted = toFrame[0] * toFrame[1] !== 0;
        const box = intersection(outer.box, transformed(own.box, toFrame));
        last = { own, toFrame, outer, narrowed: { box, shaped: outer.shaped || own.shaped || slanted } };
        known.set(start, last);
      }
      outer = last.narrowed;
    }
    return outer;
  };
}
