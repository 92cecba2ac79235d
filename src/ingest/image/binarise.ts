import type { GrayImage } from './gray-image.js';
import { tonesAt } from './tones.js';

/** One byte a pixel: 1 for ink and 0 for paper. */
export interface Bitmap {
  width: number;
  height: number;
  ink: Uint8Array;
  /** The print is so pale that its strokes are likely to be broken. */
  faded: boolean;
}

/** Thresholds are worked out once for each square of this many pixels a side, from a window of 5 by 5 squares. */
const CELL = 8;
const REACH = 2;
/** The deviation of tones in a window of bare paper, at most, and in one of black print, at least. */
const PAPER_DEVIATION = 7;
const FULL_DEVIATION = 60;
const FADED = 0.55;
/** Sauvola's k for black print and for the palest, and his R. */
const SENSITIVITY = 0.2;
const LEAST_SENSITIVITY = 0.05;
const GREATEST_DEVIATION = 128;
/** Below this share of the paper's tone a pixel is ink in any surroundings, so that solid areas do not come out hollow. */
const SOLID = 0.3;

/** Integral images of the tones and of their squares, at the corners of the cells. */
function integrals({ width, height, pixels }: GrayImage, columns: number, rows: number): [Float64Array, Float64Array] {
  const stride = columns + 1;
  const [sums, squares] = [new Float64Array(stride * (rows + 1)), new Float64Array(stride * (rows + 1))];
  for (let row = 0; row < rows; row++) {
    let [rowSum, rowSquares] = [0, 0];
    const low = Math.min(height, (row + 1) * CELL);
    for (let column = 0; column < columns; column++) {
      const span = Math.min(CELL, width - column * CELL);
      let [sum, square] = [0, 0];
      for (let y = row * CELL; y < low; y++) {
        for (let at = y * width + column * CELL, end = at + span; at < end; at++) {
          const tone = pixels[at]!;
          sum += tone;
          square += tone * tone;
        }
      }
      const corner = (row + 1) * stride + column + 1;
      sums[corner] = sums[corner - stride]! + (rowSum += sum);
      squares[corner] = squares[corner - stride]! + (rowSquares += square);
    }
  }
  return [sums, squares];
}

/** The mean and the standard deviation of the tones in each cell's window. */
function statistics(image: GrayImage, columns: number, rows: number): [Float32Array, Float32Array] {
  const [sums, squares] = integrals(image, columns, rows);
  const [means, deviations] = [new Float32Array(columns * rows), new Float32Array(columns * rows)];
  const stride = columns + 1;
  for (let row = 0, cell = 0; row < rows; row++) {
    const top = Math.max(0, row - REACH);
    const low = Math.min(rows, row + REACH + 1);
    for (let column = 0; column < columns; column++, cell++) {
      const left = Math.max(0, column - REACH);
      const far = Math.min(columns, column + REACH + 1);
      const count =
        (Math.min(image.width, far * CELL) - left * CELL) * (Math.min(image.height, low * CELL) - top * CELL);
      const mean = within(sums, top * stride, low * stride, left, far) / count;
      means[cell] = mean;
      deviations[cell] = Math.sqrt(
        Math.max(0, within(squares, top * stride, low * stride, left, far) / count - mean * mean),
      );
    }
  }
  return [means, deviations];
}

/** How strong the page's print is, from 0 to 1, by the windows that hold any. */
function strengthOf(means: Float32Array, deviations: Float32Array): number {
  const contrasts = new Uint8Array(means.length);
  let count = 0;
  for (let cell = 0; cell < means.length; cell++) {
    if (deviations[cell]! > PAPER_DEVIATION)
      contrasts[count++] = Math.min(255, (255 * deviations[cell]!) / means[cell]!);
  }
  const [usual] = tonesAt({ width: count, height: 1, pixels: contrasts.subarray(0, count) }, [0.7]);
  return count === 0 ? 1 : Math.min(1, usual! / FULL_DEVIATION);
}

/** Sauvola's adaptive threshold, which follows shadows, stains and tinted cells. */
export function binarise(image: GrayImage): Bitmap {
  const { width, height, pixels } = image;
  const [columns, rows] = [Math.ceil(width / CELL), Math.ceil(height / CELL)];
  const [means, deviations] = statistics(image, columns, rows);
  const strength = strengthOf(means, deviations);
  const sensitivity = Math.max(LEAST_SENSITIVITY, SENSITIVITY * strength);
  const solid = SOLID * tonesAt(image, [0.75])[0]!;
  const ink = new Uint8Array(width * height);
  for (let cell = 0; cell < means.length; cell++) {
    if (means[cell] === 255) continue;
    const sauvola = means[cell]! * (1 + sensitivity * (deviations[cell]! / GREATEST_DEVIATION - 1));
    const threshold = Math.max(solid, sauvola) | 0;
    const left = (cell % columns) * CELL;
    const span = Math.min(CELL, width - left);
    for (let y = Math.floor(cell / columns) * CELL, last = Math.min(height, y + CELL); y < last; y++) {
      for (let at = y * width + left, end = at + span; at < end; at++) ink[at] = (pixels[at]! - threshold - 1) >>> 31;
    }
  }
  return { width, height, ink, faded: strength < FADED };
}

const within = (integral: Float64Array, top: number, low: number, left: number, far: number): number =>
  integral[low + far]! - integral[low + left]! - integral[top + far]! + integral[top + left]!;
