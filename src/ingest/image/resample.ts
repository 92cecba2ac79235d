import type { Transform } from '../../domain/box.js';
import { cornersOf, projectedPoint, type Projection } from '../../domain/projection.js';
import { blank, dataViewOf, EVEN_BYTES, FOUR_WHITE_PIXELS, type GrayImage } from './gray-image.js';
import { Sampler } from './sampler.js';
import { mapTones } from './tones.js';

/** Averages the two 2 × 2 squares in four packed pixels and the four below them. Returns two packed pixels. */
function halved(upper: number, lower: number): number {
  const sums = (upper & EVEN_BYTES) + ((upper >> 8) & EVEN_BYTES) + (lower & EVEN_BYTES) + ((lower >> 8) & EVEN_BYTES);
  return ((sums >> 2) & 0xff) | ((sums >> 10) & 0xff00);
}

/** Halves two source rows into a target row that starts out white, writing `groups` of four pixels. */
function halveRows(source: DataView, from: number, stride: number, target: DataView, to: number, groups: number): void {
  for (const end = to + 4 * groups; to < end; to += 4, from += 8) {
    const a = source.getInt32(from, true);
    const b = source.getInt32(from + 4, true);
    const c = source.getInt32(from + stride, true);
    const d = source.getInt32(from + stride + 4, true);
    if ((a & b & c & d) !== FOUR_WHITE_PIXELS) target.setInt32(to, halved(a, c) | (halved(b, d) << 16), true);
  }
}

/** Writes the pixels of a reduced row from `first` on. */
function reduceRow(image: GrayImage, factor: number, target: GrayImage, y: number, first: number): void {
  const { pixels: source, width: stride } = image;
  const { pixels, width } = target;
  for (let x = first; x < width; x++) {
    let sum = 0;
    for (let line = 0, from = (y * stride + x) * factor; line < factor; line++, from += stride) {
      for (let at = from; at < from + factor; at++) sum += source[at]!;
    }
    pixels[y * width + x] = sum / (factor * factor);
  }
}

/** Each pixel is the mean of a square `factor` pixels wide, which also turns fine dithering back into grey. */
export function reduce(image: GrayImage, factor: number): GrayImage {
  if (factor === 1) return image;
  const target = blank(Math.floor(image.width / factor), Math.floor(image.height / factor));
  const [from, to] = [dataViewOf(image.pixels), dataViewOf(target.pixels)];
  // Halving has a fast path, since it is what a 300 dpi page and most of its lines need.
  const groups = factor === 2 ? target.width >> 2 : 0;
  for (let y = 0; y < target.height; y++) {
    halveRows(from, factor * y * image.width, image.width, to, y * target.width, groups);
    reduceRow(image, factor, target, y, 4 * groups);
  }
  return target;
}

/** A new image whose point p shows the point `toSource(p)`. What lies outside the source repeats its edge. */
export function warp(image: GrayImage, toSource: Transform, width: number, height: number): GrayImage {
  const target = blank(width, height);
  new Sampler(image).draw(target, toSource);
  return target;
}

/** As `warp`, with enough samples in each pixel that thin strokes survive a reduction. */
export function warpSmoothly(image: GrayImage, toSource: Transform, width: number, height: number): GrayImage {
  const [a, b, c, d, e, f] = toSource;
  const n = Math.max(1, Math.round(Math.hypot(c, d)));
  return reduce(warp(image, [a / n, b / n, c / n, d / n, e, f], width * n, height * n), n);
}

/** Over this many pixels of a row, a perspective differs from an affine transform by far less than a pixel. */
const SEGMENT_PIXELS = 32;

/** Removes the perspective from a photo of a page. The result is as large as the page's longer edges in the photo. */
export function flattened(photo: GrayImage, perspective: Projection): GrayImage {
  const shown = (x: number, y: number): [number, number] => {
    const point = projectedPoint({ x, y }, perspective);
    return [point.x * photo.width, point.y * photo.height];
  };
  const corners = cornersOf({ x: 0, y: 0, width: 1, height: 1 }).map(({ x, y }) => shown(x, y));
  const edges = corners.map(([x, y], at) => Math.hypot(x - corners[(at + 1) % 4]![0], y - corners[(at + 1) % 4]![1]));
  const [width, height] = [Math.ceil(Math.max(edges[0]!, edges[2]!)), Math.ceil(Math.max(edges[1]!, edges[3]!))];
  const pixels = new Uint8Array(width * height);
  const [sampler, segment] = [new Sampler(photo), blank(SEGMENT_PIXELS, 1)];
  for (let row = 0; row < height; row++) {
    let from = shown(0, (row + 0.5) / height);
    for (let x = 0; x < width; x += SEGMENT_PIXELS) {
      const to = shown((x + SEGMENT_PIXELS) / width, (row + 0.5) / height);
      const [dx, dy] = [(to[0] - from[0]) / SEGMENT_PIXELS, (to[1] - from[1]) / SEGMENT_PIXELS];
      segment.pixels.fill(255);
      sampler.draw(segment, [dx, dy, 0, 0, from[0], from[1]]);
      pixels.set(x + SEGMENT_PIXELS > width ? segment.pixels.subarray(0, width - x) : segment.pixels, row * width + x);
      from = to;
    }
  }
  return { width, height, pixels };
}

const INVERTED = Uint8Array.from({ length: 256 }, (_, tone) => 255 - tone);

export const negative = (image: GrayImage): GrayImage => ({ ...image, pixels: mapTones(image.pixels, INVERTED) });
