import { Bitmap } from './bitmap.js';
import { EVEN_BYTES, type GrayImage } from './gray-image.js';
import { tonesAt } from './tones.js';

/** One threshold is computed for each cell of this many pixels a side, from a window of 5 by 5 cells. */
const CELL = 8;
const REACH = 2;
/** The standard deviation of tones in a window: at most the first on bare paper, at least the second on black print. */
const PAPER_DEVIATION = 7;
const FULL_DEVIATION = 60;
const FADED = 0.55;
/** Sauvola's k for black print and for the palest print, and Sauvola's R. */
const SENSITIVITY = 0.2;
const MIN_SENSITIVITY = 0.05;
const GREATEST_DEVIATION = 128;
/** Below this share of the paper's tone a pixel is always ink, so that solid areas do not come out hollow. */
const SOLID = 0.3;

/** Visits each row of cells as 32-bit integers of four pixels. Cells at the edges are padded with white. */
function eachBand({ width, height, pixels }: GrayImage, visit: (band: Int32Array, row: number) => void): void {
  const stride = Math.ceil(width / CELL) * CELL;
  const bytes = new Uint8Array(stride * CELL).fill(255);
  const band = new Int32Array(bytes.buffer);
  for (let top = 0; top < height; top += CELL) {
    const rows = Math.min(CELL, height - top);
    for (let y = 0; y < rows; y++) bytes.set(pixels.subarray((top + y) * width, (top + y + 1) * width), y * stride);
    bytes.fill(255, rows * stride);
    visit(band, top / CELL);
  }
}

/** Sums each cell's pixel darkness (0 for white), and its squares. */
function sumBand(band: Int32Array, sums: Int32Array, squares: Int32Array): void {
  const stride = band.length >> 3;
  for (let top = 0; top < band.length; top += stride) {
    for (let word = 0; word < stride; word++) {
      const dark = ~band[top + word]!;
      if (dark === 0) continue;
      const a = dark & 255;
      const b = (dark >> 8) & 255;
      const c = (dark >> 16) & 255;
      const d = dark >>> 24;
      sums[word >> 1]! += a + b + c + d;
      squares[word >> 1]! += a * a + b * b + c * c + d * d;
    }
  }
}

/** Sums each column of cells over a range of rows. */
function sumDown(cells: Int32Array, top: number, endRow: number, into: Int32Array): void {
  into.fill(0);
  for (let from = top * into.length; from < endRow * into.length; from += into.length) {
    for (let column = 0; column < into.length; column++) into[column]! += cells[from + column]!;
  }
}

/** The mean and the standard deviation of the tones in the windows of a row of cells. They are `tall` pixels high. */
function describeRow(
  sums: Int32Array,
  squares: Int32Array,
  width: number,
  tall: number,
  means: Float32Array,
  deviations: Float32Array,
): void {
  for (let column = 0; column < sums.length; column++) {
    const left = Math.max(0, column - REACH);
    const endColumn = Math.min(sums.length, column + REACH + 1);
    let dark = 0;
    let darkSquares = 0;
    for (let at = left; at < endColumn; at++) {
      dark += sums[at]!;
      darkSquares += squares[at]!;
    }
    if (dark === 0) continue;
    const count = (Math.min(width, endColumn * CELL) - left * CELL) * tall;
    const mean = 255 - dark / count;
    means[column] = mean;
    deviations[column] = Math.sqrt(Math.max(0, darkSquares / count - (255 - mean) * (255 - mean)));
  }
}

/** Each cell's total darkness, and the mean and standard deviation of its window (both 0 for a white window). */
function statistics(image: GrayImage): { darkness: Int32Array; means: Float32Array; deviations: Float32Array } {
  const { width, height } = image;
  const [columns, rows] = [Math.ceil(width / CELL), Math.ceil(height / CELL)];
  const [darkness, squares] = [new Int32Array(columns * rows), new Int32Array(columns * rows)];
  eachBand(image, (band, row) => sumBand(band, darkness.subarray(row * columns), squares.subarray(row * columns)));

  const [means, deviations] = [new Float32Array(columns * rows), new Float32Array(columns * rows)];
  const [sumsDown, squaresDown] = [new Int32Array(columns), new Int32Array(columns)];
  for (let row = 0; row < rows; row++) {
    const top = Math.max(0, row - REACH);
    const endRow = Math.min(rows, row + REACH + 1);
    sumDown(darkness, top, endRow, sumsDown);
    sumDown(squares, top, endRow, squaresDown);
    const tall = Math.min(height, endRow * CELL) - top * CELL;
    describeRow(sumsDown, squaresDown, width, tall, means.subarray(row * columns), deviations.subarray(row * columns));
  }
  return { darkness, means, deviations };
}

/** Writes the contrast of each window that holds print, and returns their number. */
function listContrasts(means: Float32Array, deviations: Float32Array, contrasts: Uint8Array): number {
  let count = 0;
  for (let cell = 0; cell < means.length; cell++) {
    if (deviations[cell]! > PAPER_DEVIATION)
      contrasts[count++] = Math.min(255, (255 * deviations[cell]!) / means[cell]!);
  }
  return count;
}

/** How strong the page's print is, from 0 to 1, by the windows that hold any. */
function strengthOf(means: Float32Array, deviations: Float32Array): number {
  const contrasts = new Uint8Array(means.length);
  const count = listContrasts(means, deviations, contrasts);
  const [usual] = tonesAt(contrasts.subarray(0, count), [0.7]);
  return count === 0 ? 1 : Math.min(1, usual! / FULL_DEVIATION);
}

/** A bit for each of four packed pixels that is darker than a limit. Both halves of `limits` are limit + 255. */
function darkerOf(word: number, limits: number): number {
  const even = (limits - (word & EVEN_BYTES)) & 0x01000100;
  const odd = (limits - ((word >> 8) & EVEN_BYTES)) & 0x01000100;
  const both = (even >> 8) | (odd >> 7);
  return (both | (both >> 14)) & 15;
}

function thresholdBand(band: Int32Array, limits: Uint8Array, ink: Int32Array, inkStride: number): void {
  const stride = band.length >> 3;
  for (let column = 0; 2 * column < stride; column++) {
    if (limits[column] === 0) continue;
    const limit = (limits[column]! + 255) * 0x10001;
    for (let at = 2 * column, to = column >> 2; at < band.length && to < ink.length; at += stride, to += inkStride) {
      ink[to]! |= (darkerOf(band[at]!, limit) | (darkerOf(band[at + 1]!, limit) << 4)) << (8 * (column & 3));
    }
  }
}

/** Marks as ink each pixel that is darker than its cell's limit. */
function thresholded(image: GrayImage, limits: Uint8Array): Bitmap {
  const bitmap = new Bitmap(image.width, image.height);
  const { words, stride } = bitmap;
  const columns = Math.ceil(image.width / CELL);
  eachBand(image, (band, row) =>
    thresholdBand(band, limits.subarray(row * columns), words.subarray(row * CELL * stride), stride),
  );
  return bitmap;
}

/** Thresholds a whole image at one tone. */
export function darkerThan(tone: number, image: GrayImage): Bitmap {
  const cells = Math.ceil(image.width / CELL) * Math.ceil(image.height / CELL);
  return thresholded(image, new Uint8Array(cells).fill(Math.min(255, Math.ceil(tone))));
}

/**
 * Sauvola's adaptive threshold, which follows shadows, stains and tinted cells. On a `faded` page the print is so pale
 * that its strokes are likely to be broken.
 */
export function binarise(image: GrayImage): { bitmap: Bitmap; faded: boolean } {
  const { darkness, means, deviations } = statistics(image);
  const strength = strengthOf(means, deviations);
  const sensitivity = Math.max(MIN_SENSITIVITY, SENSITIVITY * strength);
  const solid = SOLID * tonesAt(image.pixels, [0.75])[0]!;
  const limits = new Uint8Array(means.length);
  setLimits(limits, darkness, means, deviations, sensitivity, solid);
  return { bitmap: thresholded(image, limits), faded: strength < FADED };
}

function setLimits(
  limits: Uint8Array,
  darkness: Int32Array,
  means: Float32Array,
  deviations: Float32Array,
  sensitivity: number,
  solid: number,
): void {
  for (let cell = 0; cell < limits.length; cell++) {
    if (darkness[cell] === 0) continue;
    const sauvola = means[cell]! * (1 + sensitivity * (deviations[cell]! / GREATEST_DEVIATION - 1));
    limits[cell] = Math.max(solid, sauvola) + 1;
  }
}
