import type { GrayImage } from './gray-image.js';

/** Pixels looked at, at most. */
const SAMPLES = 20_000;

/** For each share, the tone that so much of the image is darker than or equal to. */
export function tonesAt({ pixels }: GrayImage, shares: readonly number[]): number[] {
  const counts = new Uint32Array(256);
  // An odd step does not keep to the same columns of an even width.
  const step = Math.floor(pixels.length / SAMPLES) | 1;
  for (let at = 0; at < pixels.length; at += step) counts[pixels[at]!]!++;
  return shares.map((share) => {
    let [tone, darker] = [0, counts[0]!];
    while (tone < 255 && darker < (share * pixels.length) / step) darker += counts[++tone]!;
    return tone;
  });
}
