import type { Blob } from './blobs.js';
import type { GrayImage } from './gray-image.js';

const TILE = 24;
/** The largest speck, in pixels a side, and how many in a tile indicate a halftone screen and not punctuation. */
const SPECK = 3;
const SPECKS_IN_A_SCREEN = 12;

/** Neighbours that differ by this much are an edge. Print has flat paper between its edges; a screen has none. */
const EDGE = 20;
const FLAT_SPOTS_IN_A_SCREEN = 4;

/** Whether a tile has edges all over, which indicates a screen whose dots have run together. */
function isMesh({ width, height, pixels }: GrayImage, left: number, top: number): boolean {
  if (left + TILE > width || top + TILE > height) return false;
  let flat = 0;
  for (let y = top; y < top + TILE; y += 3) {
    for (let at = y * width + left, end = at + TILE; at < end; at += 3) {
      const tone = pixels[at]!;
      const step = Math.max(
        Math.abs(pixels[at + 1]! - tone),
        Math.abs(pixels[at + width]! - tone),
        Math.abs(pixels[at + width + 1]! - tone),
      );
      if (step < EDGE && ++flat > FLAT_SPOTS_IN_A_SCREEN) return false;
    }
  }
  return true;
}

/** A line this much darker than what lies two pixels to either side is a rule or a stroke. */
const RIDGE = 45;

/** A binomial mean of five tones that lie `step` apart. */
const blurred = (tones: Uint8Array, at: number, step: number): number =>
  (tones[at - 2 * step]! + 4 * (tones[at - step]! + tones[at + step]!) + 6 * tones[at]! + tones[at + 2 * step]!) >> 4;

/** Thin lines are blurred only along their length, or the rules of a tinted table would fade with the screen. */
function blurTile({ width, height, pixels }: GrayImage, target: Uint8Array, left: number, top: number): void {
  const maxX = Math.min(width - 4, left + TILE);
  const maxY = Math.min(height - 4, top + TILE);
  left = Math.max(4, left);
  top = Math.max(4, top);
  const side = TILE + 4;
  const across = new Uint8Array(side * side);
  const down = new Uint8Array(side * side);
  for (let y = top - 2; y < maxY + 2; y++) {
    for (let x = left - 2, at = (y - top + 2) * side; x < maxX + 2; x++, at++) {
      across[at] = blurred(pixels, y * width + x, 1);
      down[at] = blurred(pixels, y * width + x, width);
    }
  }
  for (let y = top; y < maxY; y++) {
    for (let x = left, at = (y - top + 2) * side + 2; x < maxX; x++, at++) {
      let tone = blurred(across, at, side);
      if (across[at]! + RIDGE < Math.min(across[at - 2 * side]!, across[at + 2 * side]!)) tone = across[at]!;
      if (down[at]! + RIDGE < Math.min(down[at - 2]!, down[at + 2]!)) tone = Math.min(tone, down[at]!);
      target[y * width + x] = tone;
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
  blobs.forEach(({ x, y, width, height }) => {
    if (width <= SPECK && height <= SPECK) specks[Math.floor(y / TILE) * columns + Math.floor(x / TILE)]!++;
  });
  const leftOf = (tile: number): number => (tile % columns) * TILE;
  const topOf = (tile: number): number => Math.floor(tile / columns) * TILE;
  // A screen is harder to detect in a tile with print or at its own edge, so neighbouring tiles are included.
  const around = [-columns, 0, columns].flatMap((step) => [step - 1, step, step + 1]);
  const screened = new Set<number>();
  for (let tile = 0; tile < specks.length; tile++) {
    const meshed = faded || isMesh(image, leftOf(tile), topOf(tile));
    if (!meshed && specks[tile]! < SPECKS_IN_A_SCREEN) continue;
    for (const step of around) if (specks[tile + step]! >= (meshed ? 0 : 1)) screened.add(tile + step);
  }
  if (screened.size === 0) return undefined;

  const pixels = new Uint8Array(image.pixels);
  for (const tile of screened) blurTile(image, pixels, leftOf(tile), topOf(tile));
  return { ...image, pixels };
}
