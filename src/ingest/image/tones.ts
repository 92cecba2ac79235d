import { dataViewOf, type GrayImage } from './gray-image.js';

/** The most pixels that `tonesAt` samples. */
const SAMPLES = 20_000;

/** Columns over which the light is taken to be even, and the least difference in tone that is worth taking out. */
const SEGMENT_PIXELS = 32;
const UNEVEN = 12;

/** Each tone replaced by its entry in a table. */
export function mapTones(pixels: Uint8Array, table: Uint8Array): Uint8Array {
  const mapped = new Uint8Array(pixels.length);
  const whole = pixels.length & ~3;
  for (let at = whole; at < pixels.length; at++) mapped[at] = table[pixels[at]!]!;
  mapPacked(dataViewOf(pixels), table, new Int32Array(mapped.buffer, 0, whole >> 2));
  return mapped;
}

function mapPacked(source: DataView, table: Uint8Array, target: Int32Array): void {
  for (let at = 0; at < target.length; at++) {
    const word = source.getInt32(4 * at, true);
    target[at] =
      table[word & 255]! |
      (table[(word >> 8) & 255]! << 8) |
      (table[(word >> 16) & 255]! << 16) |
      (table[word >>> 24]! << 24);
  }
}

/** The mean tone of the lightest row between two columns. Only every second row is sampled. */
function lightestRow({ width, pixels }: GrayImage, from: number, to: number): number {
  let most = to - from;
  for (let row = 0; row < pixels.length && most < 255 * (to - from); row += 2 * width) {
    let sum = 0;
    for (let x = from; x < to; x++) sum += pixels[row + x]!;
    most = Math.max(most, sum);
  }
  return most / (to - from);
}

/** Takes a shadow out of a line of print, by the lightest row in each stretch of it. */
export function evenlyLit(line: GrayImage): GrayImage {
  const { width, height, pixels } = line;
  const lightest: number[] = [];
  for (let x = 0; x < width; x += SEGMENT_PIXELS)
    lightest.push(lightestRow(line, x, Math.min(width, x + SEGMENT_PIXELS)));
  // Ink may cross every row of one stretch.
  const papers = lightest.map((tone, at) => Math.max(tone, lightest[Math.max(0, at - 1)]!, lightest.at(at + 1) ?? 0));
  const paper = papers.reduce((a, b) => Math.max(a, b));
  if (papers.every((tone) => tone > paper - UNEVEN)) return line;

  const lit = new Uint8Array(pixels.length);
  for (let x = 0; x < width; x++) {
    const place = Math.min(papers.length - 1, Math.max(0, x / SEGMENT_PIXELS - 0.5));
    const [before, after] = [papers[Math.floor(place)]!, papers[Math.ceil(place)]!];
    const gain = paper / (before + (after - before) * (place % 1));
    for (let at = x; at < lit.length; at += width) lit[at] = Math.min(255, pixels[at]! * gain);
  }
  return { width, height, pixels: lit };
}

/** Counts the tones of every `step`th pixel. White is skipped for speed: it is whatever is left over. */
function countTones(pixels: Uint8Array, step: number, counts: Int32Array): void {
  for (let at = 0; at < pixels.length; at += step) {
    const tone = pixels[at]!;
    if (tone !== 255) counts[tone]!++;
  }
}

/** Quantiles: for each share, the tone at or below which that share of the pixels lies. */
export function tonesAt(pixels: Uint8Array, shares: readonly number[]): number[] {
  const counts = new Int32Array(256);
  // An odd step does not keep hitting the same columns of an image of even width.
  const step = Math.floor(pixels.length / SAMPLES) | 1;
  countTones(pixels, step, counts);
  return shares.map((share) => {
    const wanted = (share * pixels.length) / step;
    let tone = 0;
    for (let darker = counts[0]!; tone < 255 && darker < wanted;) darker += counts[++tone]!;
    return tone;
  });
}
