import { type Box, type Transform, transformed } from '../../../domain/box.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** The part of a page in which an object can paint. */
export interface Clip {
  box: Box;
  /** It is no upright rectangle, so that it may also hide what lies within its box. */
  shaped: boolean;
}

/** Four corners, and the first once more. */
const RECTANGLE_POINTS = 5;

export function intersection(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

function traceClip(pdfium: Pdfium, clip: Pointer, path: number): Clip {
  const { c, scratch } = pdfium;
  const count = c.FPDFClipPath_CountPathSegments(clip, path);
  let left = Infinity;
  let low = Infinity;
  let far = -Infinity;
  let top = -Infinity;
  let lastX = NaN;
  let lastY = NaN;
  let shaped = count > RECTANGLE_POINTS;
  for (let index = 0; index < count; index++) {
    c.FPDFPathSegment_GetPoint(c.FPDFClipPath_GetPathSegment(clip, path, index), scratch, scratch + 4);
    const x = pdfium.float(0);
    const y = pdfium.float(1);
    shaped ||= Math.min(Math.abs(x - lastX), Math.abs(y - lastY)) > 0.5;
    left = Math.min(left, x);
    low = Math.min(low, y);
    far = Math.max(far, x);
    top = Math.max(top, y);
    lastX = x;
    lastY = y;
  }
  return { box: { x: left, y: low, width: far - left, height: top - low }, shaped };
}

/** Narrows a clip by an object's own clipping paths. It serves one page, whose objects share a few such paths. */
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
