import type { Transform } from '../../domain/box.js';
import { dataViewOf, FOUR_WHITE_PIXELS, type GrayImage } from './gray-image.js';

/** An image is warped in tiles of this many pixels a side. A tile is all white, within the source, or at its edge. */
const TILE = 16;
const [WHITE, WITHIN, AT_EDGE] = [0, 1, 2];

/** Whether a box within an image is white, with up to three more pixels on its right. */
function isWhite(source: DataView, stride: number, left: number, top: number, maxX: number, maxY: number): boolean {
  if (maxY * stride + maxX + 4 > source.byteLength) return false;
  for (let row = top * stride; row <= maxY * stride; row += stride) {
    for (let at = row + left; at <= row + maxX; at += 4)
      if (source.getInt32(at, true) !== FOUR_WHITE_PIXELS) return false;
  }
  return true;
}

const clamped = (value: number, most: number): number => (value < 0 ? 0 : value > most ? most : value) | 0;

/** Bilinear sampling of an image, at points that are given in 256ths of a pixel. */
export class Sampler {
  private readonly source: DataView;
  private readonly stride: number;
  /** The last point that has pixels on its right and below it. */
  private readonly lastX: number;
  private readonly lastY: number;
  private readonly toSource = new Float64Array(6);

  constructor({ width, height, pixels }: GrayImage) {
    this.source = dataViewOf(pixels);
    this.stride = width;
    this.lastX = 256 * (width - 1) - 1;
    this.lastY = 256 * (height - 1) - 1;
  }

  /** Fills a white image, so that its point p shows the point `toSource(p)`. */
  draw(target: GrayImage, toSource: Transform): void {
    if (this.lastX < 0 || this.lastY < 0) return;
    this.toSource.set(toSource);
    const tiles = new Uint8Array(Math.ceil(target.width / TILE));
    for (let row = 0; row < target.height; row++) {
      if (row % TILE === 0) this.classifyTiles(tiles, row);
      this.sample(tiles, target, row);
    }
  }

  /** Classifies each tile in the row of tiles that starts at `top`. */
  private classifyTiles(tiles: Uint8Array, top: number): void {
    const { source, stride, lastX, lastY, toSource } = this;
    const a = 256 * TILE * toSource[0]!;
    const b = 256 * TILE * toSource[1]!;
    const c = 256 * TILE * toSource[2]!;
    const d = 256 * TILE * toSource[3]!;
    let x = 256 * (toSource[2]! * top + toSource[4]! - 0.5);
    let y = 256 * (toSource[3]! * top + toSource[5]! - 0.5);
    for (let tile = 0; tile < tiles.length; tile++, x += a, y += b) {
      const left = clamped(x + Math.min(0, a) + Math.min(0, c), lastX);
      const maxX = clamped(x + Math.max(0, a) + Math.max(0, c), lastX);
      const minY = clamped(y + Math.min(0, b) + Math.min(0, d), lastY);
      const maxY = clamped(y + Math.max(0, b) + Math.max(0, d), lastY);
      if (isWhite(source, stride, left >> 8, minY >> 8, (maxX >> 8) + 1, (maxY >> 8) + 1)) tiles[tile] = WHITE;
      else tiles[tile] = left > 0 && minY > 0 && maxX < lastX && maxY < lastY ? WITHIN : AT_EDGE;
    }
  }

  /** Fills a row of a white image, each pixel from the four around its point. */
  private sample(tiles: Uint8Array, { width, pixels }: GrayImage, row: number): void {
    const { source, stride, lastX, lastY, toSource } = this;
    const a = 256 * toSource[0]!;
    const b = 256 * toSource[1]!;
    let u = 256 * (toSource[0]! / 2 + toSource[2]! * (row + 0.5) + toSource[4]! - 0.5);
    let v = 256 * (toSource[1]! / 2 + toSource[3]! * (row + 0.5) + toSource[5]! - 0.5);
    for (let tile = 0, to = row * width; tile < tiles.length; tile++) {
      const end = row * width + Math.min(width, (tile + 1) * TILE);
      const kind = tiles[tile];
      // White is also stepped through pixel by pixel, so that rounding errors do not depend on the image's content.
      for (; kind === WHITE && to < end; to++, u += a) v += b;
      for (const isWithin = kind === WITHIN; to < end; to++, u += a, v += b) {
        const x = isWithin ? u | 0 : clamped(u, lastX);
        const y = isWithin ? v | 0 : clamped(v, lastY);
        const at = (Math.imul(y >> 8, stride) + (x >> 8)) | 0;
        const upper = source.getUint16(at, true);
        const lower = source.getUint16((at + stride) | 0, true);
        // Written out, since a call would not be inlined.
        // The left pixel goes in the low 16 bits and the right one in the high, so that one product serves both.
        const pair =
          Math.imul((upper | (upper << 8)) & 0xff00ff, 256 - (y & 255)) +
          Math.imul((lower | (lower << 8)) & 0xff00ff, y & 255);
        pixels[to] = (Math.imul(pair & 0xffff, 256 - (x & 255)) + Math.imul(pair >>> 16, x & 255)) >> 16;
      }
    }
  }
}
