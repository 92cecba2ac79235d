import type { Transform } from '../../domain/box.js';
import { cornersOf, projectedPoint, type Projection } from '../../domain/projection.js';
import { blank, EVEN_BYTES, type GrayImage, WHITE_WORD, wordsOf } from './gray-image.js';
import { mapTones } from './tones.js';

/** The means of the two squares in four pixels and the four below them, as two bytes. */
function halved(upper: number, lower: number): number {
  const sums = (upper & EVEN_BYTES) + ((upper >> 8) & EVEN_BYTES) + (lower & EVEN_BYTES) + ((lower >> 8) & EVEN_BYTES);
  return ((sums >> 2) & 0xff) | ((sums >> 10) & 0xff00);
}

/** Halves two rows into a white one, in `groups` of four pixels. */
function halveRows(source: DataView, from: number, stride: number, target: DataView, to: number, groups: number): void {
  for (const end = to + 4 * groups; to < end; to += 4, from += 8) {
    const a = source.getInt32(from, true);
    const b = source.getInt32(from + 4, true);
    const c = source.getInt32(from + stride, true);
    const d = source.getInt32(from + stride + 4, true);
    if ((a & b & c & d) !== WHITE_WORD) target.setInt32(to, halved(a, c) | (halved(b, d) << 16), true);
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
  const [from, to] = [wordsOf(image.pixels), wordsOf(target.pixels)];
  // A page at 300 dpi is halved, and so is most of its print.
  const groups = factor === 2 ? target.width >> 2 : 0;
  for (let y = 0; y < target.height; y++) {
    halveRows(from, factor * y * image.width, image.width, to, y * target.width, groups);
    reduceRow(image, factor, target, y, 4 * groups);
  }
  return target;
}

/** An image is warped in squares of so many pixels a side. Each shows only white, or lies within the source, or neither. */
const TILE = 16;
const [WHITE, WITHIN, AT_EDGE] = [0, 1, 2];

/** Whether a box within an image is white, with up to three more pixels on its right. */
function isWhite(source: DataView, stride: number, left: number, top: number, far: number, low: number): boolean {
  if (low * stride + far + 4 > source.byteLength) return false;
  for (let row = top * stride; row <= low * stride; row += stride) {
    for (let at = row + left; at <= row + far; at += 4) if (source.getInt32(at, true) !== WHITE_WORD) return false;
  }
  return true;
}

const clamped = (value: number, most: number): number => (value < 0 ? 0 : value > most ? most : value) | 0;

/** The way into a source image, whose points are given in 256ths of a pixel. */
class Sampler {
  private readonly source: DataView;
  private readonly stride: number;
  /** The last point that has pixels on its right and below it. */
  private readonly lastX: number;
  private readonly lastY: number;
  private readonly toSource: Float64Array;

  constructor({ width, height, pixels }: GrayImage, toSource: Transform) {
    this.source = wordsOf(pixels);
    this.stride = width;
    this.lastX = 256 * (width - 1) - 1;
    this.lastY = 256 * (height - 1) - 1;
    this.toSource = new Float64Array(toSource);
  }

  /** Tells what each tile shows, in the row of tiles that starts at `top`. */
  survey(tiles: Uint8Array, top: number): void {
    const { source, stride, lastX, lastY, toSource } = this;
    const a = 256 * TILE * toSource[0]!;
    const b = 256 * TILE * toSource[1]!;
    const c = 256 * TILE * toSource[2]!;
    const d = 256 * TILE * toSource[3]!;
    let x = 256 * (toSource[2]! * top + toSource[4]! - 0.5);
    let y = 256 * (toSource[3]! * top + toSource[5]! - 0.5);
    for (let tile = 0; tile < tiles.length; tile++, x += a, y += b) {
      const left = clamped(x + Math.min(0, a) + Math.min(0, c), lastX);
      const far = clamped(x + Math.max(0, a) + Math.max(0, c), lastX);
      const high = clamped(y + Math.min(0, b) + Math.min(0, d), lastY);
      const low = clamped(y + Math.max(0, b) + Math.max(0, d), lastY);
      if (isWhite(source, stride, left >> 8, high >> 8, (far >> 8) + 1, (low >> 8) + 1)) tiles[tile] = WHITE;
      else tiles[tile] = left > 0 && high > 0 && far < lastX && low < lastY ? WITHIN : AT_EDGE;
    }
  }

  /** Fills a row of a white image, each pixel from the four around its point. */
  sample(tiles: Uint8Array, { width, pixels }: GrayImage, row: number): void {
    const { source, stride, lastX, lastY, toSource } = this;
    const a = 256 * toSource[0]!;
    const b = 256 * toSource[1]!;
    let u = 256 * (toSource[0]! / 2 + toSource[2]! * (row + 0.5) + toSource[4]! - 0.5);
    let v = 256 * (toSource[1]! / 2 + toSource[3]! * (row + 0.5) + toSource[5]! - 0.5);
    for (let tile = 0, to = row * width; tile < tiles.length; tile++) {
      const end = row * width + Math.min(width, (tile + 1) * TILE);
      const kind = tiles[tile];
      for (; kind === WHITE && to < end; to++, u += a) v += b;
      for (const isWithin = kind === WITHIN; to < end; to++, u += a, v += b) {
        const x = isWithin ? u | 0 : clamped(u, lastX);
        const y = isWithin ? v | 0 : clamped(v, lastY);
        const at = (Math.imul(y >> 8, stride) + (x >> 8)) | 0;
        const upper = source.getUint16(at, true);
        const lower = source.getUint16((at + stride) | 0, true);
        // The left pixel in the low half of a word and the right one in the high half, so that one product serves both.
        const pair =
          Math.imul((upper | (upper << 8)) & 0xff00ff, 256 - (y & 255)) +
          Math.imul((lower | (lower << 8)) & 0xff00ff, y & 255);
        pixels[to] = (Math.imul(pair & 0xffff, 256 - (x & 255)) + Math.imul(pair >>> 16, x & 255)) >> 16;
      }
    }
  }
}

/** A new image whose point p shows the point `toSource(p)`. What lies outside the source repeats its edge. */
export function warp(image: GrayImage, toSource: Transform, width: number, height: number): GrayImage {
  const target = blank(width, height);
  if (image.width < 2 || image.height < 2) return target;
  const sampler = new Sampler(image, toSource);
  const tiles = new Uint8Array(Math.ceil(width / TILE));
  for (let row = 0; row < height; row++) {
    if (row % TILE === 0) sampler.survey(tiles, row);
    sampler.sample(tiles, target, row);
  }
  return target;
}

/** As `warp`, with enough samples in each pixel that thin strokes survive a reduction. */
export function warpSmoothly(image: GrayImage, toSource: Transform, width: number, height: number): GrayImage {
  const [a, b, c, d, e, f] = toSource;
  const n = Math.max(1, Math.round(Math.hypot(c, d)));
  return reduce(warp(image, [a / n, b / n, c / n, d / n, e, f], width * n, height * n), n);
}

/** Along so many pixels of a row, a perspective differs from an affine transform by far less than a pixel. */
const STRETCH = 32;

/** The page that a photo shows in this perspective, as large as its nearer edges are in the photo. */
export function flattened(photo: GrayImage, perspective: Projection): GrayImage {
  const shown = (x: number, y: number): [number, number] => {
    const point = projectedPoint({ x, y }, perspective);
    return [point.x * photo.width, point.y * photo.height];
  };
  const corners = cornersOf({ x: 0, y: 0, width: 1, height: 1 }).map(({ x, y }) => shown(x, y));
  const edges = corners.map(([x, y], at) => Math.hypot(x - corners[(at + 1) % 4]![0], y - corners[(at + 1) % 4]![1]));
  const [width, height] = [Math.ceil(Math.max(edges[0]!, edges[2]!)), Math.ceil(Math.max(edges[1]!, edges[3]!))];
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    let from = shown(0, (row + 0.5) / height);
    for (let x = 0; x < width; x += STRETCH) {
      const to = shown((x + STRETCH) / width, (row + 0.5) / height);
      const along: Transform = [(to[0] - from[0]) / STRETCH, (to[1] - from[1]) / STRETCH, 0, 0, from[0], from[1]];
      pixels.set(warp(photo, along, Math.min(STRETCH, width - x), 1).pixels, row * width + x);
      from = to;
    }
  }
  return { width, height, pixels };
}

const INVERTED = Uint8Array.from({ length: 256 }, (_, tone) => 255 - tone);

export const negative = (image: GrayImage): GrayImage => ({ ...image, pixels: mapTones(image.pixels, INVERTED) });
