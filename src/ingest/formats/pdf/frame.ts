import { composed, type Transform } from '../../../domain/box.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** A page turned by some quarter turns, in points from its top left. */
export interface Frame {
  width: number;
  height: number;
  /** From PDF user space to this frame. */
  fromUser: Transform;
}

/** An open page, seen in one frame. */
export interface PageView extends Frame {
  pdfium: Pdfium;
  page: Pointer;
  /** The dictionaries, as the file writes them, of the streams of this length that were read to load the page. */
  dictionaries?(length: number): string[];
}

export function inverted([a, b, c, d, e, f]: Transform): Transform {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

/** The same page after `turns` quarter turns clockwise. */
export function turned<T extends Frame>(frame: T, turns: number): T {
  if (turns === 0) return frame;
  const fromUser = composed(frame.fromUser, [0, 1, -1, 0, frame.height, 0]);
  return turned({ ...frame, width: frame.height, height: frame.width, fromUser }, turns - 1);
}

/** The page as a viewer shows it: cropped to its crop box and turned by its /Rotate. */
export function displayed(pdfium: Pdfium, page: Pointer): PageView {
  pdfium.c.FPDF_GetPageBoundingBox(page, pdfium.scratch);
  const [left, top, right, bottom] = pdfium.matrix();
  const fromUser: Transform = [1, 0, 0, -1, -left, top];
  const view = { pdfium, page, width: right - left, height: top - bottom, fromUser };
  // The rotation is -1 for a page that lacks its /Type.
  return turned(view, Math.max(0, pdfium.c.FPDFPage_GetRotation(page)));
}

/** From one frame of a page to another. */
export const between = (from: Frame, to: Frame): Transform => composed(inverted(from.fromUser), to.fromUser);
