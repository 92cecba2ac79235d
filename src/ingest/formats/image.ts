import sharp, { type SharpOptions } from 'sharp';
import { FactloomError } from '../../domain/errors.js';
import type { GrayImage } from '../image/gray-image.js';
import { checkPixels, MOST_PIXELS_READ } from '../limits.js';
import type { OpenSource } from '../page-source.js';

// Every worker has a core of its own already, and no picture is decoded twice.
sharp.concurrency(1);
sharp.cache(false);

/** Scanners write many files that draw harmless warnings. The pixel limit is our own, with its own message. */
const INPUT: SharpOptions = { failOn: 'error', limitInputPixels: false, autoOrient: true };

function corrupt(cause: unknown): never {
  const reason = (cause as Error).message.split('\n')[0];
  throw new FactloomError('CORRUPT_FILE', `The picture is damaged or cut short (${reason}). Scan or export it again.`, {
    cause,
  });
}

async function decode(path: string, page: number): Promise<GrayImage> {
  const picture = sharp(path, { ...INPUT, page });
  const { autoOrient: size, channels, space, depth } = await picture.metadata().catch(corrupt);
  checkPixels(size.width, size.height);
  const scale = Math.sqrt(MOST_PIXELS_READ / (size.width * size.height));
  if (scale < 1) picture.resize({ width: Math.ceil(size.width * scale) });
  if (channels === 1 && space === 'b-w' && depth === 'uchar') picture.toColourspace('b-w');
  else picture.flatten({ background: 'white' }).grayscale();
  const { data, info } = await picture.raw({ depth: 'uchar' }).toBuffer({ resolveWithObject: true }).catch(corrupt);
  return { width: info.width, height: info.height, pixels: data };
}

/** PNG, JPEG, WebP, GIF, AVIF and TIFF. Only a TIFF has pages: the frames of an animation are none. */
export const openImage: OpenSource = async (path, { scanReader }) => {
  const { format, pages = 1 } = await sharp(path, INPUT).metadata().catch(corrupt);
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
