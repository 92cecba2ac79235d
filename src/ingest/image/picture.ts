import sharp from 'sharp';
import type { GrayImage } from './gray-image.js';

/** Pixels along a page's longer side: small print stays legible when the page is enlarged on a screen. */
export const PICTURE_SIZE = 2200;

/** Encodes a page as WebP, for display. */
export function encodePicture({ width, height, pixels }: GrayImage): Promise<Uint8Array> {
  return sharp(pixels, { raw: { width, height, channels: 1 }, limitInputPixels: false })
    .resize(PICTURE_SIZE, PICTURE_SIZE, { fit: 'inside', withoutEnlargement: true })
    .webp({ quality: 75, effort: 0 })
    .toBuffer();
}
