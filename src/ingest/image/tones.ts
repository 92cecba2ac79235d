import type { GrayImage } from './gray-image.js';

/** Pixels looked at, at most. */
const SAMPLES = 20_000;

/** Columns over which the light is taken to be even, and the least difference in tone that is worth taking out. */
const STRETCH = 32;
const UNEVEN = 12;

/** Takes a shadow out of a line of print, by the lightest row in each stretch of it. */
export function evenlyLit(line: GrayImage): GrayImage {
  const { width, height, pixels } = line;
  const lightest = Array.from({ length: Math.ceil(width / STRETCH) }, (_, stretch) => {
    const [from, to] = [stretch * STRETCH, Math.min(width, (stretch + 1) * STRETCH)];
    let most = 1;
    for (let row = 0; row < height * width; row += 2 * width) {
      let sum = 0;
      for (let x = from; x < to; x++) sum += pixels[row + x]!;
      most = Math.max(most, sum / (to - from));
    }
    return most;
  });
  // Ink may cross every row of one stretch.
  const papers = lightest.map((_, at) => Math.max(...lightest.slice(Math.max(0, at - 1), at + 2)));
  const paper = papers.reduce((a, b) => Math.max(a, b));
  if (papers.every((tone) => tone > paper - UNEVEN)) return line;

  const lit = new Uint8Array(pixels.length);
  for (let x = 0; x < width; x++) {
    const place = Math.min(papers.length - 1, Math.max(0, x / STRETCH - 0.5));
    const [before, after] = [papers[Math.floor(place)]!, papers[Math.ceil(place)]!];
    const gain = paper / (before + (after - before) * (place % 1));
    for (let at = x; at < lit.length; at += width) lit[at] = Math.min(255, pixels[at]! * gain);
  }
  return { width, height, pixels: lit };
}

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
