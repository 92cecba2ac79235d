import { bottom, type Box, composed, right } from '../../../domain/box.js';
import { FactloomError } from '../../../domain/errors.js';
import { regionToPixels } from '../../geometry.js';
import { cropped, type GrayImage } from '../../image/gray-image.js';
import { between, displayed, type PageView } from './frame.js';
import { COLOUR_BITMAP, GRAY_BITMAP, type Pdfium, type Pointer } from './pdfium.js';

const WHITE = -1;

/** Of 255. A reader cannot see a smaller difference. */
const FAINTEST = 16;

/** Each pixel holds blue, green and red in its three low bytes. */
interface ColourImage {
  width: number;
  height: number;
  pixels: Uint32Array;
}

/** A copy of a bitmap's bytes, without the padding of its rows. */
export function pixelsOf(pdfium: Pdfium, bitmap: Pointer): GrayImage {
  const { c } = pdfium;
  const [width, height] = [c.FPDFBitmap_GetWidth(bitmap), c.FPDFBitmap_GetHeight(bitmap)];
  const [buffer, stride] = [c.FPDFBitmap_GetBuffer(bitmap), c.FPDFBitmap_GetStride(bitmap)];
  const row = c.FPDFBitmap_GetFormat(bitmap) === GRAY_BITMAP ? width : 4 * width;
  return {
    ...cropped({ width: stride, height, pixels: pdfium.bytes.subarray(buffer) }, { x: 0, y: 0, width: row, height }),
    width,
  };
}

function draw(view: PageView, region: Box, scale: number, format: number): GrayImage {
  const { pdfium, page } = view;
  const { c } = pdfium;
  const width = Math.max(1, Math.round(region.width * scale));
  const height = Math.max(1, Math.round(region.height * scale));
  const bitmap = c.FPDFBitmap_CreateEx(width, height, format, 0, 0);
  if (!bitmap) throw new FactloomError('PAGE_TOO_LARGE', 'There is not enough memory to draw the page. Scale it down.');
  try {
    c.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    // PDFium applies the matrix to the page as it is displayed.
    const toPixels = composed(between(displayed(pdfium, page), view), regionToPixels(region, scale));
    const matrix = pdfium.putFloats([...toPixels, 0, 0, width, height]);
    c.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, matrix + 24, 0);
    return pixelsOf(pdfium, bitmap);
  } finally {
    c.FPDFBitmap_Destroy(bitmap);
  }
}

/** Renders a region of the page, given in `view`'s frame, at `scale` pixels a point. */
export const render = (view: PageView, region: Box, scale: number): GrayImage => draw(view, region, scale, GRAY_BITMAP);

/** Renders in colour, so that red print on an equally dark green still shows. */
export function renderColour(view: PageView, region: Box, scale: number): ColourImage {
  const { width, height, pixels } = draw(view, region, scale, COLOUR_BITMAP);
  return { width, height, pixels: new Uint32Array(pixels.buffer) };
}

/** The pixel that holds a point, or the nearest one if the point lies outside the image. */
export function pixelAt({ width, height, pixels }: ColourImage, x: number, y: number): number {
  const within = (at: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(at)));
  return pixels[within(y, height) * width + within(x, width)]!;
}

const differIn = (a: number, b: number, shift: number): boolean =>
  Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) >= FAINTEST;

/** Whether a reader can tell the colours of two pixels apart. */
export const differ = (a: number, b: number): boolean =>
  a !== b && (differIn(a, b, 0) || differIn(a, b, 8) || differIn(a, b, 16));

/** Whether two images differ in more than `rows` of a box's rows and more than `columns` of its columns. */
export function differsOver(box: Box, rows: number, columns: number, a: ColourImage, b: ColourImage): boolean {
  const left = Math.max(0, Math.floor(box.x));
  const maxX = Math.min(a.width, Math.ceil(right(box)));
  const maxY = Math.min(a.height, Math.ceil(bottom(box)));
  const changed = new Uint8Array(Math.max(0, maxX - left));
  let rowsChanged = 0;
  let columnsChanged = 0;
  for (let y = Math.max(0, Math.floor(box.y)); y < maxY; y++) {
    let inRow = 0;
    for (let x = left, at = y * a.width + x; x < maxX; x++, at++) {
      // Once a row counts, only its new columns matter.
      if ((inRow && changed[x - left]) || !differ(a.pixels[at]! | 0, b.pixels[at]! | 0)) continue;
      inRow = 1;
      columnsChanged += 1 - changed[x - left]!;
      changed[x - left] = 1;
    }
    rowsChanged += inRow;
    if (rowsChanged > rows && columnsChanged > columns) return true;
  }
  return false;
}
