import type { Box } from '../../domain/box.js';

/** A grey image, row by row from the top. 0 is paper, and higher is darker. */
export interface Ink {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** A word or a line, alone on blank paper. `box` is its place in page pixels; the image may be coarser than that. */
export interface PlacedInk {
  ink: Ink;
  box: Box;
}

/** A straightened image: level, unslanted and of standard size. `top` is measured from the line's middle. */
export interface UprightInk extends Ink {
  left: number;
  top: number;
}

/** The ink at a point, interpolated between pixel centres, which lie on whole numbers. Outside is paper. */
export function inkAt({ width, height, pixels }: Ink, x: number, y: number): number {
  if (x <= -1 || y <= -1 || x >= width || y >= height) return 0;
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = x - column;
  const at = row * width + column;
  const before = column >= 0 ? 1 - across : 0;
  const after = column + 1 < width ? across : 0;
  const upper = row < 0 ? 0 : (before && before * pixels[at]!) + (after && after * pixels[at + 1]!);
  const lower =
    row + 1 >= height ? 0 : (before && before * pixels[at + width]!) + (after && after * pixels[at + width + 1]!);
  return upper + (lower - upper) * (y - row);
}

export function cropInk(image: Ink, { x, y, width, height }: Box): Ink {
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const from = (y + row) * image.width + x;
    pixels.set(image.pixels.subarray(from, from + width), row * width);
  }
  return { width, height, pixels };
}

/** Crops the blank margins. A blank image becomes one pixel. */
export function trimmed(image: UprightInk): UprightInk {
  let [left, top, right, bottom] = [image.width, image.height, 0, 0];
  for (let y = 0, at = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      if (!image.pixels[at++]) continue;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
      if (y < top) top = y;
      bottom = y + 1;
    }
  }
  if (!right) return { width: 1, height: 1, pixels: new Uint8Array(1), left: image.left, top: 0 };
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  return { ...cropInk(image, box), left: image.left + left, top: image.top + top };
}
