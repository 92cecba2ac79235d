import type { PageView } from './frame.js';
import type { PageGraphics } from './graphics.js';
import { type Pdfium, type Pointer, SCRATCH_BYTES } from './pdfium.js';
import { isDamaged } from './raw-streams.js';

async function isDamagedPicture(pdfium: Pdfium, image: Pointer): Promise<boolean> {
  const { c, scratch } = pdfium;
  const filters = Array.from({ length: c.FPDFImageObj_GetImageFilterCount(image) }, (_, index) => {
    const length = c.FPDFImageObj_GetImageFilter(image, index, scratch, SCRATCH_BYTES);
    return Buffer.from(pdfium.bytes.buffer, scratch, Math.min(SCRATCH_BYTES, length - 1)).toString('latin1');
  });
  const data = pdfium.readBytes((into, size) => c.FPDFImageObj_GetImageDataRaw(image, into, size));
  return filters[0] === 'DCTDecode' ? (await import('../image.js')).isDamagedJpeg(data) : isDamaged(data, filters);
}

/** PDFium renders as much of an image as it can decode and reports nothing, so the data is checked separately. */
export async function hasDamagedPicture({ pdfium }: PageView, images: PageGraphics['images']): Promise<boolean> {
  for (const { object } of images) if (await isDamagedPicture(pdfium, object)) return true;
  return false;
}
