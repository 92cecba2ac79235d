import { type Box, type Transform, transformed } from '../../../domain/box.js';
import { intersection } from '../../geometry.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** The part of a page in which an object can paint. */
export interface Clip {
  box: Box;
  /** The clip is not an upright rectangle, so it may also hide things inside its box. */
  shaped: boolean;
}

/** Four corners, and the first once more. */
const RECTANGLE_POINTS = 5;

function traceClip(pdfium: Pdfium, clip: Pointer, path: number): Clip {
  const { c, scratch } = pdfium;
  const count = c.FPDFClipPath_CountPathSegments(clip, path);
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let lastX = NaN;
  let lastY = NaN;
  let shaped = count > RECTANGLE_POINTS;
  for (let index = 0; index < count; index++) {
    c.FPDFPathSegment_GetPoint(c.FPDFClipPath_GetPathSegment(clip, path, index), scratch, scratch + 4);
    const x = pdfium.float(0);
    const y = pdfium.float(1);
    shaped ||= Math.min(Math.abs(x - lastX), Math.abs(y - lastY)) > 0.5;
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
    lastX = x;
    lastY = y;
  }
  return { box: { x: minX, y: minY, width: maxX - minX, height: maxY - minY }, shaped };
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
