import type { Box } from '../../domain/box.js';

/** Eight bits a pixel, row by row from the top; 0 is black. */
export interface GrayImage {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Four white pixels as one signed 32-bit integer. Most of a page is white, and is skipped four pixels at a time. */
export const FOUR_WHITE_PIXELS = -1;
/** Masks the first and third of four packed pixels. Each has a spare byte above it, so both can be summed at once. */
export const EVEN_BYTES = 0x00ff00ff;

/** For reading several pixels at once, from any place in a row. */
export const dataViewOf = (pixels: Uint8Array): DataView =>
  new DataView(pixels.buffer, pixels.byteOffset, pixels.length);

export const blank = (width: number, height: number): GrayImage => ({
  width,
  height,
  pixels: new Uint8Array(width * height).fill(255),
});

/** A copy of a part of an image, which must lie within it, on whole pixels. */
export function cropped(image: GrayImage, { x, y, width, height }: Box): GrayImage {
  const pixels = new Uint8Array(width * height);
  for (let row = 0, from = y * image.width + x; row < height; row++, from += image.width) {
    pixels.set(image.pixels.subarray(from, from + width), row * width);
  }
  return { width, height, pixels };
}
