import { Runs } from './runs.js';

/** The place of the lowest bit that is set. */
const lowestBit = (bits: number): number => 31 - Math.clz32(bits ^ ((bits - 1) | 0));

/** Sets the bit of each pixel that differs from its left neighbour. `before` holds the previous 32 pixels. */
const edgesOf = (bits: number, before: number): number => bits ^ ((bits << 1) | (before >>> 31));

function countBits(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function countEdges(words: Int32Array, from: number, to: number): number {
  let count = 0;
  for (let at = from, before = 0; at < to; before = words[at++]!) count += countBits(edgesOf(words[at]!, before));
  return count;
}

function addRuns(runs: Runs, words: Int32Array, from: number, to: number, left: number, row: number): void {
  for (let at = from, before = 0, start = 0; at < to; before = words[at++]!, left += 32) {
    const bits = words[at]!;
    for (let edges = edgesOf(bits, before); edges !== 0; edges &= (edges - 1) | 0) {
      const bit = lowestBit(edges);
      if ((bits >>> bit) & 1) start = left + bit;
      else runs.add(row, start, left + bit);
    }
  }
}

/** One bit a pixel, set for ink. A 32-bit word's lowest bit is its leftmost pixel, and every row ends in a 0 bit. */
export class Bitmap {
  /** The number of 32-bit words in a row. */
  readonly stride: number;
  readonly words: Int32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.stride = (width >> 5) + 1;
    this.words = new Int32Array(this.stride * height);
  }

  /** 1 for ink and 0 for paper. */
  at(x: number, y: number): number {
    return (this.words[y * this.stride + (x >> 5)]! >>> (x & 31)) & 1;
  }

  /** Sets or clears a run of pixels. Any part outside the bitmap is ignored. */
  paint(row: number, start: number, end: number, ink: boolean): void {
    if (row < 0 || row >= this.height) return;
    for (let x = Math.max(0, start), maxX = Math.min(this.width, end); x < maxX; x = (x | 31) + 1) {
      const mask = (-1 >>> (32 - Math.min(32, maxX - x))) << (x & 31);
      const at = row * this.stride + (x >> 5);
      this.words[at] = ink ? this.words[at]! | mask : this.words[at]! & ~mask;
    }
  }

  /** The runs of ink, as if the bitmap's top left corner lay at (x, y). */
  runs(x = 0, y = 0): Runs {
    const { words, stride } = this;
    let edges = 0;
    for (let from = 0; from < words.length; from += stride) edges += countEdges(words, from, from + stride);
    const runs = new Runs(edges >> 1);
    for (let row = 0; row < this.height; row++) addRuns(runs, words, row * stride, (row + 1) * stride, x, y + row);
    return runs;
  }
}
