import type { GrayImage } from './gray-image.js';
import { tonesAt } from './tones.js';

/** One byte a pixel: 1 for ink and 0 for paper. */
export interface Bitmap {
  width: number;
  height: number;
  ink: Uint8Array;
}

/** Thresholds are worked out once for each square of this many pixels a side, from a window of 5 by 5 squares. */
const CELL = 8;
const REACH = 2;
/** Sauvola's k and R. A low k keeps faded print. */
const SENSITIVITY = 0.2;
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

/** Sauvola's adaptive threshold, which follows shadows, stains and tinted cells. */
export function binarise(image: GrayImage): Bitmap {
  const { width, height, pixels } = image;
  const [columns, rows] = [Math.ceil(width / CELL), Math.ceil(height / CELL)];
  const [sums, squares] = integrals(image, columns, rows);
  const solid = SOLID * tonesAt(image, [0.75])[0]!;
  const ink = new Uint8Array(width * height);
  const stride = columns + 1;
  for (let row = 0; row < rows; row++) {
    const top = Math.max(0, row - REACH);
    const low = Math.min(rows, row + REACH + 1);
    for (let column = 0; column < columns; column++) {
      const left = Math.max(0, column - REACH);
      const far = Math.min(columns, column + REACH + 1);
      const count = (Math.min(width, far * CELL) - left * CELL) * (Math.min(height, low * CELL) - top * CELL);
      const mean = within(sums, top * stride, low * stride, left, far) / count;
      if (mean === 255) continue;
      const variance = Math.max(0, within(squares, top * stride, low * stride, left, far) / count - mean * mean);
      const threshold = Math.max(solid, mean * (1 + SENSITIVITY * (Math.sqrt(variance) / GREATEST_DEVIATION - 1))) | 0;
      const span = Math.min(CELL, width - column * CELL);
      for (let y = row * CELL, last = Math.min(height, y + CELL); y < last; y++) {
        for (let at = y * width + column * CELL, end = at + span; at < end; at++) {
          ink[at] = (pixels[at]! - threshold - 1) >>> 31;
        }
      }
    }
  }
  return { width, height, ink };
}

const within = (integral: Float64Array, top: number, low: number, left: number, far: number): number =>
  integral[low + far]! - integral[low + left]! - integral[top + far]! + integral[top + left]!;
