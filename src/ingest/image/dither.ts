import type { Blob } from './blobs.js';
import type { GrayImage } from './gray-image.js';

const TILE = 24;
/** The largest speck, in pixels a side, and how many in one tile are a screen and not dots and commas. */
const SPECK = 3;
const SPECKS_IN_A_SCREEN = 12;
const BINOMIAL = [1, 4, 6, 4, 1];

function blurTile({ width, height, pixels }: GrayImage, target: Uint8Array, left: number, top: number): void {
  const [far, low] = [Math.min(width - 2, left + TILE), Math.min(height - 2, top + TILE)];
  const across = new Uint16Array(TILE * (TILE + 4));
  [left, top] = [Math.max(2, left), Math.max(2, top)];
  for (let y = top - 2; y < low + 2; y++) {
    for (let x = left; x < far; x++) {
      let sum = 0;
      for (let tap = 0; tap < 5; tap++) sum += BINOMIAL[tap]! * pixels[y * width + x + tap - 2]!;
      across[(y - top + 2) * TILE + x - left] = sum;
    }
  }
  for (let y = top; y < low; y++) {
    for (let x = left; x < far; x++) {
      let sum = 0;
      for (let tap = 0; tap < 5; tap++) sum += BINOMIAL[tap]! * across[(y - top + tap) * TILE + x - left]!;
      target[y * width + x] = sum >> 8;
    }
  }
}

/**
 * Blurs the areas that are dithered or screened, so that they turn grey, and all of a `faded` page, so that its dots
 * join into strokes. Undefined where there is nothing to do.
 */
export function withoutDither(image: GrayImage, blobs: readonly Blob[], faded: boolean): GrayImage | undefined {
  const columns = Math.ceil(image.width / TILE);
  const specks = new Uint16Array(columns * Math.ceil(image.height / TILE));
  for (const { x, y, width, height } of blobs) {
    if (width <= SPECK && height <= SPECK) specks[Math.floor(y / TILE) * columns + Math.floor(x / TILE)]!++;
  }
  const screened = (tile: number): boolean => faded || (specks[tile] ?? 0) >= SPECKS_IN_A_SCREEN;
  if (!specks.some((_, tile) => screened(tile))) return undefined;

  const pixels = Uint8Array.from(image.pixels);
  specks.forEach((count, tile) => {
    // Print and the screen's own edge leave fewer specks in a tile.
    const beside = count > 0 && [-1, 1, -columns, columns].some((step) => screened(tile + step));
    if (screened(tile) || beside) blurTile(image, pixels, (tile % columns) * TILE, Math.floor(tile / columns) * TILE);
  });
  return { ...image, pixels };
}
