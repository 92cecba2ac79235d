// Decodes image files with sharp. The settings and workarounds that sharp and libvips need are all in this file.
import { readFileSync } from 'node:fs';
import sharp, { type Metadata, type Sharp, type SharpOptions } from 'sharp';
import { FactloomError } from '../../domain/errors.js';
import { toFsPath } from '../file-names.js';
import type { GrayImage } from '../image/gray-image.js';
import { checkPixels, MAX_PIXELS_READ } from '../limits.js';
import type { OpenSource } from '../page-source.js';

// Each worker thread already has its own core, and no image is decoded twice.
sharp.concurrency(1);
sharp.cache(false);
// libvips picks a decoder by sniffing the file, and its SVG decoder opens other files that the image refers to.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({
  operation: ['Png', 'Jpeg', 'Uhdr', 'Tiff', 'Webp', 'Nsgif', 'Heif'].map((name) => `VipsForeignLoad${name}`),
});

/** Many scanner files cause harmless warnings. `checkPixels` replaces sharp's pixel limit, with a better message. */
const INPUT: SharpOptions = { failOn: 'error', limitInputPixels: false, autoOrient: true };

/** A fax's pixels are up to four times as tall as wide. A smaller ratio is harmless; a larger one is bad metadata. */
const [MIN_STRETCH, MAX_STRETCH] = [1.2, 4.5];
/** EXIF orientations from this one swap width and height. */
const FIRST_SIDEWAYS_ORIENTATION = 5;
/** Valid JPEG data never holds this many zero bytes in a row. */
const MIN_TRAILING_ZEROS = 512;
const END_OF_JPEG = 0xffd9;
/** The warnings of the JPEG, TIFF and GIF decoders that mean lost data. The others are about headers, and harmless. */
const DAMAGE_WARNING =
  /premature (?:end|EO[LF])|bad (?:huffman|arithmetic) code|instead of RST|before marker 0xd[0-7]|length mismatch|bad code word|buffer overrun|invalid frame/i;
/** The subset that matters for a JPEG inside a PDF, where stray bytes between markers are harmless. */
const LOST_JPEG_DATA = /premature end|bad (?:huffman|arithmetic) code|instead of RST/i;
/** CMYK with transparency. */
const MAX_CHANNELS = 5;

/**
 * libvips needs a UTF-8 path, and parses brackets at its end as options, so a file with such a name is passed as
 * bytes. See https://github.com/libvips/libvips/issues/342.
 */
const openPicture = (path: string, options?: SharpOptions): Sharp =>
  sharp(/]\s*$/.test(path) || toFsPath(path) !== path ? readFileSync(toFsPath(path)) : path, { ...INPUT, ...options });

function throwCorrupt(cause?: unknown): never {
  // libvips's message may hold the file's path, which must not reach a client.
  throw new FactloomError('CORRUPT_FILE', 'The picture is damaged or cut short. Scan or export it again.', { cause });
}

/**
 * libvips limits libtiff to 50 MB (https://github.com/libvips/libvips/pull/4652), less than one strip of a 600 dpi
 * colour page. We bound a TIFF's pixels and channels ourselves, so the limit can be lifted.
 */
const pageOptions = (page: number, { format, channels }: Metadata): SharpOptions => ({
  page,
  unlimited: format === 'tiff' && channels <= MAX_CHANNELS,
});

/** How many times taller than wide a pixel is shown. Only faxes, kept as TIFF or PNG, have such pixels. */
async function pixelAspect(path: string, page: number, metadata: Metadata): Promise<number> {
  const { format, orientation = 1 } = metadata;
  if (format !== 'tiff' && format !== 'png') return 1;
  // sharp reports only the horizontal resolution, but it writes both into a PNG's pHYs chunk.
  const corner = await openPicture(path, { ...pageOptions(page, metadata), autoOrient: false })
    .extract({ left: 0, top: 0, width: 1, height: 1 })
    .png()
    .toBuffer();
  const at = corner.indexOf('pHYs');
  const aspect = at < 0 ? 1 : corner.readUInt32BE(at + 4) / corner.readUInt32BE(at + 8);
  const stretch = Math.max(aspect, 1 / aspect);
  if (!(stretch > MIN_STRETCH && stretch < MAX_STRETCH)) return 1;
  return orientation >= FIRST_SIDEWAYS_ORIENTATION ? 1 / aspect : aspect;
}

async function toGray(picture: Sharp, metadata: Metadata, aspect: number): Promise<GrayImage> {
  const { autoOrient: size, channels, space, depth } = metadata;
  const [width, height] = [size.width / Math.min(1, aspect), size.height * Math.max(1, aspect)];
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS_READ / (width * height)));
  if (scale < 1 || aspect !== 1) picture.resize(Math.ceil(width * scale), Math.ceil(height * scale), { fit: 'fill' });
  if (channels === 1 && space === 'b-w' && depth === 'uchar') picture.toColourspace('b-w');
  else picture.flatten({ background: 'white' }).grayscale();
  const warnings: string[] = [];
  picture.on('warning', (warning: string) => warnings.push(warning));
  const { data, info } = await picture.raw({ depth: 'uchar' }).toBuffer({ resolveWithObject: true });
  const damage = warnings.find((warning) => DAMAGE_WARNING.test(warning));
  if (damage) throw new Error(damage);
  // A plain Uint8Array, not a Buffer: V8 compiles slower pixel loops once they have seen both types.
  return { width: info.width, height: info.height, pixels: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}

/** A preallocated download that was interrupted ends in zeros, which the decoder accepts as JPEG data. */
function isUnfinished(jpeg: Buffer): boolean {
  const end = jpeg.findLastIndex((byte) => byte !== 0) + 1;
  return jpeg.length - end >= MIN_TRAILING_ZEROS && jpeg.readUInt16BE(end - 2) !== END_OF_JPEG;
}

/** libjpeg fills missing data with grey and only warns. So fail on any warning, and retry if it was a harmless one. */
async function jpegToGray(path: string, metadata: Metadata): Promise<GrayImage> {
  if (isUnfinished(readFileSync(toFsPath(path)))) throwCorrupt();
  return toGray(openPicture(path, { failOn: 'warning' }), metadata, 1).catch((warning: Error) => {
    if (DAMAGE_WARNING.test(warning.message)) throw warning;
    return toGray(openPicture(path), metadata, 1);
  });
}

/** Whether decoding a JPEG would need made-up pixels. */
export async function isDamagedJpeg(data: Buffer): Promise<boolean> {
  try {
    const picture = sharp(data, { failOn: 'warning', limitInputPixels: false, ignoreIcc: true });
    // Converting its colours would take ten times as long as decoding it.
    if ((await picture.metadata()).space === 'cmyk') picture.pipelineColourspace('cmyk').toColourspace('cmyk');
    // At this size the decoder still reads every block, but computes only its mean.
    await picture.resize(64, 64, { fit: 'inside' }).raw().toBuffer();
    return false;
  } catch (warning) {
    return LOST_JPEG_DATA.test((warning as Error).message);
  }
}

async function decode(path: string, page: number): Promise<GrayImage> {
  const metadata = await openPicture(path, { page }).metadata().catch(throwCorrupt);
  checkPixels(metadata.width, metadata.height);
  if (metadata.format === 'jpeg') return jpegToGray(path, metadata).catch(throwCorrupt);
  const aspect = await pixelAspect(path, page, metadata).catch(throwCorrupt);
  return toGray(openPicture(path, pageOptions(page, metadata)), metadata, aspect).catch(throwCorrupt);
}

/** Opens a PNG, JPEG, WebP, GIF, AVIF or TIFF. Only a TIFF can have several pages: animation frames do not count. */
export const openImage: OpenSource = async (path, { scanReader }) => {
  const { format, pages = 1 } = await openPicture(path).metadata().catch(throwCorrupt);
  return {
    pageCount: format === 'tiff' ? pages : 1,
    async readPage(number) {
      const image = await decode(path, number - 1);
      return { ...(await (await scanReader()).readPage(image)), number, source: 'ocr' };
    },
    draw: (number) => decode(path, number - 1),
    close: () => undefined,
  };
};
