import { composed } from '../../../domain/box.js';
import type { GrayImage } from '../../image/gray-image.js';
import type { Drawing } from './drawing.js';
import type { PageView } from './frame.js';
import { UNPAINTED } from './glyphs.js';
import type { Pointer } from './pdfium.js';
import { GRAY_BITMAP, pixelsOf } from './render.js';

/** In points: how far a picture's edges may lie from the page's. */
const MISFIT = 0.001;
/** PDFium's number for the colour space, and its place in an `FPDF_IMAGEOBJ_METADATA`. */
const [DEVICE_GRAY, COLOUR_SPACE] = [1, 5];
/** The head of an object, which a dictionary that was cut short lacks. */
const WHOLE = /^\d\sobj\s*<</;
/**
 * Masks and layers, which PDFium applies only when it draws, and the escapes with which their names could be written.
 * JPEG 2000 would be decoded once more to tell its colour space.
 */
const TO_BE_DRAWN = /Mask|\/OC\b|#|JPX/;

function fillsPageUpright({ pdfium, fromUser, width, height }: PageView, picture: Pointer): boolean {
  pdfium.c.FPDFPageObj_GetMatrix(picture, pdfium.scratch);
  const placed = composed(pdfium.matrix(), fromUser);
  return [width, 0, 0, -height, 0, height].every((wanted, at) => Math.abs(placed[at]! - wanted) < MISFIT);
}

/** Whether the picture is one of the page's own objects, and all the others are text that paints nothing. */
function isAlone({ pdfium: { c }, page }: PageView, picture: Pointer): boolean {
  const objects = Array.from({ length: c.FPDFPage_CountObjects(page) }, (_, at) => c.FPDFPage_GetObject(page, at));
  return objects.every((object) => object === picture || c.FPDFTextObj_GetTextRenderMode(object) === UNPAINTED);
}

function isShownAsStored({ pdfium, page, dictionaries }: PageView, picture: Pointer): boolean {
  const { c, scratch } = pdfium;
  if (c.FPDFPageObj_HasTransparency(picture) || c.FPDFPageObj_CountMarks(picture) > 0) return false;
  if (c.FPDFClipPath_CountPaths(c.FPDFPageObj_GetClipPath(picture)) > 0) return false;
  // PDFium does not tell whether a picture has a mask.
  const [dictionary = '', ...others] = dictionaries?.(c.FPDFImageObj_GetImageDataRaw(picture, 0, 0)) ?? [];
  if (others.length > 0 || !WHOLE.test(dictionary) || TO_BE_DRAWN.test(dictionary)) return false;
  return c.FPDFImageObj_GetImageMetadata(picture, page, scratch) !== 0 && pdfium.integer(COLOUR_SPACE) === DEVICE_GRAY;
}

/** PDFium works in single precision, and stretches a picture over every pixel that it touches. */
const drawnLength = (points: number, scale: number): number => Math.ceil(Math.fround(points * Math.fround(scale)));

/**
 * The page at `scale` pixels a point, if drawing it would just copy one grey picture pixel for pixel. Decoding that
 * is far quicker.
 */
export function embeddedScan(shown: PageView, { images }: Drawing, scale: number): GrayImage | undefined {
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
