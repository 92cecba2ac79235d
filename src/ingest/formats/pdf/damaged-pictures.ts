import { isDamaged } from './damage.js';
import type { Drawing } from './drawing.js';
import type { PageView } from './frame.js';
import { SCRATCH_BYTES, type Pdfium, type Pointer } from './pdfium.js';

/** What libjpeg says where it has to make up pixels. Its other warnings, as of stray bytes between markers, are harmless. */
const LOST_DATA = /premature end|bad (?:huffman|arithmetic) code|instead of RST/i;

async function isBadJpeg(data: Buffer): Promise<boolean> {
  // The picture reader blocks the decoders that could open other files.
  await import('../image.js');
  const { default: sharp } = await import('sharp');
  try {
    const picture = sharp(data, { failOn: 'warning', limitInputPixels: false, ignoreIcc: true });
    // Converting its colours would take ten times as long as decoding it.
    if ((await picture.metadata()).space === 'cmyk') picture.pipelineColourspace('cmyk').toColourspace('cmyk');
    // At this size the decoder still reads every block, but works out only its mean.
    await picture.resize(64, 64, { fit: 'inside' }).raw().toBuffer();
    return false;
  } catch (warning) {
    return LOST_DATA.test((warning as Error).message);
  }
}

async function isDamagedPicture(pdfium: Pdfium, image: Pointer): Promise<boolean> {
  const { c, scratch } = pdfium;
  const filters = Array.from({ length: c.FPDFImageObj_GetImageFilterCount(image) }, (_, index) => {
    const length = c.FPDFImageObj_GetImageFilter(image, index, scratch, SCRATCH_BYTES);
    return Buffer.from(pdfium.bytes.buffer, scratch, Math.min(SCRATCH_BYTES, length - 1)).toString('latin1');
  });
  const data = pdfium.readBytes((into, size) => c.FPDFImageObj_GetImageDataRaw(image, into, size));
  return filters[0] === 'DCTDecode' ? isBadJpeg(data) : isDamaged(data, filters);
}

/** PDFium draws as much of a picture as it can decode, and says nothing of the rest. */
export async function hasDamagedPicture({ pdfium }: PageView, images: Drawing['images']): Promise<boolean> {
  for (const { object } of images) if (await isDamagedPicture(pdfium, object)) return true;
  return false;
}
