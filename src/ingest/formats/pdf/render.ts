import { composed, type Box } from '../../../domain/box.js';
import { FactloomError } from '../../../domain/errors.js';
import type { GrayImage } from '../../image/gray-image.js';
import { between, displayed, type PageView } from './frame.js';

const GRAY_BITMAP = 1;
const WHITE = -1;

/** A part of the page in `view`'s frame, at `scale` pixels a point. */
export function render(view: PageView, region: Box, scale: number): GrayImage {
  const { pdfium, page } = view;
  const { c } = pdfium;
  const width = Math.max(1, Math.round(region.width * scale));
  const height = Math.max(1, Math.round(region.height * scale));
  const bitmap = c.FPDFBitmap_CreateEx(width, height, GRAY_BITMAP, 0, 0);
  if (!bitmap) throw new FactloomError('PAGE_TOO_LARGE', 'There is not enough memory to draw the page. Scale it down.');
  try {
    c.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    // PDFium applies the matrix to the page as it is displayed.
    const toPixels = composed(between(displayed(pdfium, page), view), [
      scale,
      0,
      0,
      scale,
      -region.x * scale,
      -region.y * scale,
    ]);
    const matrix = pdfium.putFloats([...toPixels, 0, 0, width, height]);
    c.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, matrix + 24, 0);

    const [buffer, stride] = [c.FPDFBitmap_GetBuffer(bitmap), c.FPDFBitmap_GetStride(bitmap)];
    const pixels = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      pixels.set(pdfium.bytes.subarray(buffer + y * stride, buffer + y * stride + width), y * width);
    }
    return { width, height, pixels };
  } finally {
    c.FPDFBitmap_Destroy(bitmap);
  }
}
