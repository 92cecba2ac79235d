import { composed, type Transform } from '../../../domain/box.js';
import { inverted, QUARTER_TURNS } from '../../geometry.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** A coordinate frame: the page after some quarter turns, in points from its top left. */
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
  /** The source text of the dictionaries of the streams of this length that were read to load the page. */
  dictionaries?(length: number): string[];
  /** False only if the page certainly selects no graphics state with the `gs` operator. */
  usesGraphicsStates?(): boolean;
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

/** The transform from one frame of a page to another. */
export const between = (from: Frame, to: Frame): Transform => composed(inverted(from.fromUser), to.fromUser);

/** For each number of quarter turns, the transform from the coordinates of such a `Glyph` to the frame `to`. */
export const fromGlyphFrames = (shown: Frame, to: Frame): Transform[] =>
  QUARTER_TURNS.map((turn) => composed(inverted(turn), between(shown, to)));
