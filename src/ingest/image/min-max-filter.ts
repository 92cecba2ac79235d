import { dataViewOf, type GrayImage } from './gray-image.js';

/** Writes the maximum of each byte and those `offset` before and after it. A `flip` of -1 gives the minimum. */
function spreadPacked(before: DataView, after: DataView, offset: number, end: number, flip: number): void {
  for (let at = offset; at < end; at += 4) {
    let most = before.getInt32(at, true) ^ flip;
    for (let side = -offset; side <= offset; side += 2 * offset) {
      const other = before.getInt32(at + side, true) ^ flip;
      // The top bit of each byte tells whether `most` is the greater: by its own top bit, or else by the other seven.
      const lower = (most | 0x80808080) - (other & 0x7f7f7f7f);
      const greater = ((most & ~other) | (~(most ^ other) & lower)) & 0x80808080;
      const mask = Math.imul(greater >>> 7, 255);
      most = (most & mask) | (other & ~mask);
    }
    after.setInt32(at, most ^ flip, true);
  }
}

function extremes({ width, height, pixels }: GrayImage, reach: number, flip: 0 | -1): GrayImage {
  const tones = new Uint8Array(pixels);
  const before = new Uint8Array(tones.length);
  const pick = flip ? Math.min : Math.max;
  // Each pass takes in the tones a step to either side, so the reach about triples.
  for (let reached = 0, step; reached < reach; reached += step) {
    step = Math.min(2 * reached + 1, reach - reached);
    for (const offset of [step, step * width]) {
      before.set(tones);
      const end = tones.length - offset;
      const packedEnd = offset + (Math.max(0, end - offset) & ~3);
      spreadPacked(dataViewOf(before), dataViewOf(tones), offset, packedEnd, flip);
      for (let at = packedEnd; at < end; at++)
        tones[at] = pick(before[at - offset]!, before[at]!, before[at + offset]!);
    }
  }
  return { width, height, pixels: tones };
}

/** A maximum filter: the lightest tone within `reach` of each pixel. It is wrong within `reach` of the edges. */
export const lightestNear = (image: GrayImage, reach: number): GrayImage => extremes(image, reach, 0);

/** The matching minimum filter. */
export const darkestNear = (image: GrayImage, reach: number): GrayImage => extremes(image, reach, -1);
