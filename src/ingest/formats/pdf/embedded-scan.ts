import { composed } from '../../../domain/box.js';
import type { GrayImage } from '../../image/gray-image.js';
import type { PageView } from './frame.js';
import { UNPAINTED } from './glyphs.js';
import type { PageGraphics } from './graphics.js';
import { GRAY_BITMAP, type Pointer } from './pdfium.js';
import { pixelsOf } from './render.js';

/** In points: how far a picture's edges may lie from the page's. */
const EDGE_TOLERANCE = 0.001;
/** PDFium's number for the colour space, and its place in an `FPDF_IMAGEOBJ_METADATA`. */
const [DEVICE_GRAY, COLOUR_SPACE] = [1, 5];
/** An object's header. A dictionary without it was too long to be read whole. */
const OBJECT_HEADER = /^\d\sobj\s*<</;
/**
 * Images that must be rendered: those with a mask or a layer, which PDFium applies only in rendering, or with a #
 * escape that could spell either. JPEG 2000 is here because asking for its colour space would decode it twice.
 */
const NEEDS_RENDERING = /Mask|\/OC\b|#|JPX/;

function fillsPageUpright({ pdfium, fromUser, width, height }: PageView, picture: Pointer): boolean {
  pdfium.c.FPDFPageObj_GetMatrix(picture, pdfium.scratch);
  const placed = composed(pdfium.matrix(), fromUser);
  return [width, 0, 0, -height, 0, height].every((wanted, at) => Math.abs(placed[at]! - wanted) < EDGE_TOLERANCE);
}

/** Whether the picture is one of the page's own objects, and all the others are text that paints nothing. */
function isAlone({ pdfium: { c }, page }: PageView, picture: Pointer): boolean {
  const objects = Array.from({ length: c.FPDFPage_CountObjects(page) }, (_, at) => c.FPDFPage_GetObject(page, at));
  return objects.every((object) => object === picture || c.FPDFTextObj_GetTextRenderMode(object) === UNPAINTED);
}

function isShownAsStored({ pdfium, page, dictionaries, usesGraphicsStates }: PageView, picture: Pointer): boolean {
  const { c, scratch } = pdfium;
  if (c.FPDFPageObj_HasTransparency(picture) || c.FPDFPageObj_CountMarks(picture) > 0) return false;
  if (c.FPDFClipPath_CountPaths(c.FPDFPageObj_GetClipPath(picture)) > 0) return false;
  // PDFium does not report whether an image has a mask.
  const [dictionary = '', ...others] = dictionaries?.(c.FPDFImageObj_GetImageDataRaw(picture, 0, 0)) ?? [];
  if (others.length > 0 || !OBJECT_HEADER.test(dictionary) || NEEDS_RENDERING.test(dictionary)) return false;
  // Nor does it report a transfer function (/TR, /TR2), which changes the tones. Only a graphics state can set one.
  if (usesGraphicsStates?.()) return false;
  return c.FPDFImageObj_GetImageMetadata(picture, page, scratch) !== 0 && pdfium.integer(COLOUR_SPACE) === DEVICE_GRAY;
}

/** The length at which PDFium would render. It computes in single precision and rounds up to whole pixels. */
const drawnLength = (points: number, scale: number): number => Math.ceil(Math.fround(points * Math.fround(scale)));

/**
 * A fast path for scans. If rendering the page at `scale` pixels a point would just copy one grey image pixel for
 * pixel, returns that image, which is far quicker to decode. Otherwise returns undefined.
 */
export function embeddedScan(shown: PageView, { images }: PageGraphics, scale: number): GrayImage | undefined {
  if (images.length !== 1) return undefined;
  const { object, pixels } = images[0]!;
  if (drawnLength(shown.width, scale) !== pixels.width || drawnLength(shown.height, scale) !== pixels.height)
    return undefined;
  if (!isAlone(shown, object) || !fillsPageUpright(shown, object) || !isShownAsStored(shown, object)) return undefined;

  const { c } = shown.pdfium;
  const bitmap = c.FPDFImageObj_GetBitmap(object);
  if (!bitmap) return undefined;
  try {
    return c.FPDFBitmap_GetFormat(bitmap) === GRAY_BITMAP ? pixelsOf(shown.pdfium, bitmap) : undefined;
  } finally {
    c.FPDFBitmap_Destroy(bitmap);
  }
}
