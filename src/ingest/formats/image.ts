import { readFileSync } from 'node:fs';
import sharp, { type Metadata, type Sharp, type SharpOptions } from 'sharp';
import { FactloomError } from '../../domain/errors.js';
import { onDisk } from '../file-names.js';
import type { GrayImage } from '../image/gray-image.js';
import { checkPixels, MOST_PIXELS_READ } from '../limits.js';
import type { OpenSource } from '../page-source.js';

// Every worker has a core of its own already, and no picture is decoded twice.
sharp.concurrency(1);
sharp.cache(false);
// libvips picks its decoder by its own look at a file, and the one for SVG opens other files that the picture names.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({
  operation: ['Png', 'Jpeg', 'Uhdr', 'Tiff', 'Webp', 'Nsgif', 'Heif'].map((name) => `VipsForeignLoad${name}`),
});

/** Scanners write many files that draw harmless warnings. The pixel limit is our own, with its own message. */
const INPUT: SharpOptions = { failOn: 'error', limitInputPixels: false, autoOrient: true };

/** A fax's pixels are up to four times as tall as wide. A lesser difference is harmless, and a greater one a false label. */
const [LEAST_STRETCH, MOST_STRETCH] = [1.2, 4.5];
/** EXIF orientations from this one swap width and height. */
const FIRST_SIDEWAYS_ORIENTATION = 5;
/** No JPEG's data holds so many zero bytes in a row. */
const UNWRITTEN_BYTES = 512;
const END_OF_JPEG = 0xffd9;
/** How the decoders of JPEG, TIFF and GIF warn of damaged data, which they skip or fill in. Other warnings are about headers. */
const DAMAGE =
  /premature (?:end|EO[LF])|bad (?:huffman|arithmetic) code|instead of RST|before marker 0xd[0-7]|length mismatch|bad code word|buffer overrun|invalid frame/i;
/** CMYK with transparency. */
const MOST_CHANNELS = 5;

/** libvips takes brackets that end a path for options, and names as UTF-8. A file with such a name is passed as bytes. */
const pictureAt = (path: string, options?: SharpOptions): Sharp =>
  sharp(/]\s*$/.test(path) || onDisk(path) !== path ? readFileSync(onDisk(path)) : path, { ...INPUT, ...options });

function corrupt(cause?: unknown): never {
  // libvips's own words may hold the file's path, which a client must not learn.
  throw new FactloomError('CORRUPT_FILE', 'The picture is damaged or cut short. Scan or export it again.', { cause });
}

/**
 * libvips allows libtiff 50 MB, which is less than one strip of a 600 dpi colour page. With its pixels and channels
 * bounded, a TIFF needs no such limit.
 */
const pageOptions = (page: number, { format, channels }: Metadata): SharpOptions => ({
  page,
  unlimited: format === 'tiff' && channels <= MOST_CHANNELS,
});

/** How many times taller than wide a pixel is shown. Only faxes, kept as TIFF or PNG, have such pixels. */
async function pixelAspect(path: string, page: number, metadata: Metadata): Promise<number> {
  const { format, orientation = 1 } = metadata;
  if (format !== 'tiff' && format !== 'png') return 1;
  // sharp tells only the resolution across, but writes both into a PNG's pHYs chunk.
  const corner = await pictureAt(path, { ...pageOptions(page, metadata), autoOrient: false })
    .extract({ left: 0, top: 0, width: 1, height: 1 })
    .png()
    .toBuffer();
  const at = corner.indexOf('pHYs');
  const aspect = at < 0 ? 1 : corner.readUInt32BE(at + 4) / corner.readUInt32BE(at + 8);
  const stretch = Math.max(aspect, 1 / aspect);
  if (!(stretch > LEAST_STRETCH && stretch < MOST_STRETCH)) return 1;
  return orientation >= FIRST_SIDEWAYS_ORIENTATION ? 1 / aspect : aspect;
}

async function toGray(picture: Sharp, metadata: Metadata, aspect: number): Promise<GrayImage> {
  const { autoOrient: size, channels, space, depth } = metadata;
  const [width, height] = [size.width / Math.min(1, aspect), size.height * Math.max(1, aspect)];
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS_READ / (width * height)));
  if (scale < 1 || aspect !== 1) picture.resize(Math.ceil(width * scale), Math.ceil(height * scale), { fit: 'fill' });
  if (channels === 1 && space === 'b-w' && depth === 'uchar') picture.toColourspace('b-w');
  else picture.flatten({ background: 'white' }).grayscale();
  const warnings: string[] = [];
  picture.on('warning', (warning: string) => warnings.push(warning));
  const { data, info } = await picture.raw({ depth: 'uchar' }).toBuffer({ resolveWithObject: true });
  const damage = warnings.find((warning) => DAMAGE.test(warning));
  if (damage) throw new Error(damage);
  // With a Buffer among its arrays, a loop over pixels would be compiled for two kinds of them.
  return { width: info.width, height: info.height, pixels: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}

/** A download that was given its full size and then stopped ends in zeros, which pass for a JPEG's data. */
function isUnfinished(jpeg: Buffer): boolean {
  const end = jpeg.findLastIndex((byte) => byte !== 0) + 1;
  return jpeg.length - end >= UNWRITTEN_BYTES && jpeg.readUInt16BE(end - 2) !== END_OF_JPEG;
}

/** Where a JPEG's data runs out the rest is filled with grey, with no more than a warning among the harmless ones. */
async function jpegToGray(path: string, metadata: Metadata): Promise<GrayImage> {
  if (isUnfinished(readFileSync(onDisk(path)))) corrupt();
  return toGray(pictureAt(path, { failOn: 'warning' }), metadata, 1).catch((warning: Error) => {
    if (DAMAGE.test(warning.message)) throw warning;
    return toGray(pictureAt(path), metadata, 1);
  });
}

async function decode(path: string, page: number): Promise<GrayImage> {
  const metadata = await pictureAt(path, { page }).metadata().catch(corrupt);
  checkPixels(metadata.width, metadata.height);
  if (metadata.format === 'jpeg') return jpegToGray(path, metadata).catch(corrupt);
  const aspect = await pixelAspect(path, page, metadata).catch(corrupt);
  return toGray(pictureAt(path, pageOptions(page, metadata)), metadata, aspect).catch(corrupt);
}

/** PNG, JPEG, WebP, GIF, AVIF and TIFF. Only a TIFF has pages: the frames of an animation are none. */
export const openImage: OpenSource = async (path, { scanReader }) => {
  const { format, pages = 1 } = await pictureAt(path).metadata().catch(corrupt);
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
