import { type Box, composed, type Transform, transformed, transposed } from '../../domain/box.js';
import { boxOfSize, scaling, translation } from '../geometry.js';
import { binarise } from './binarise.js';
import type { Bitmap } from './bitmap.js';
import { type Blob, blobsOf, fillRatio } from './blobs.js';
import { withoutDither } from './dither.js';
import type { GrayImage } from './gray-image.js';
import { negative, reduce, warp } from './resample.js';
import { skewOf } from './skew.js';
import { findTints } from './tints.js';
import { tonesAt } from './tones.js';

/** A scan that is reduced and binarised for finding its lines. They are then read from the full-resolution `source`. */
export interface BinarisedScan {
  image: GrayImage;
  bitmap: Bitmap;
  faded: boolean;
  blobs: Blob[];
  /** Computed on first use. */
  readonly tints: ReturnType<typeof findTints>;
  /** The usual height of a glyph, in the pixels of `image`. */
  glyphSize: number;
  /** The scan at full resolution, dark on light, and the transform to its pixels from those of `image`. */
  source: GrayImage;
  toSource: Transform;
}

/** The first attempt has at most this many pixels: about a page at 150 dpi. */
const FIRST_TRY_PIXELS = 3e6;
const MAX_PIXELS = 12e6;
/** More blobs than the densest print has mean film grain, which a higher resolution would only multiply. */
const MAX_BLOBS = 50_000;
/** Smaller glyphs run into each other and into rules. Larger ones cost time, and outgrow the threshold's window. */
const SMALLEST_GLYPH = 9;
const BEST_GLYPH = 14;
const LARGEST_GLYPH = 40;
/** Less skew than moves a line's end by this many pixels is left as it is. */
const MIN_DRIFT = 3;

/** The blobs that could be letters or words. */
export const glyphsOf = (blobs: readonly Blob[]): Blob[] =>
  blobs.filter(
    (blob) =>
      blob.height >= 4 &&
      blob.width >= 2 &&
      blob.width < 8 * blob.height &&
      blob.height < 8 * blob.width &&
      fillRatio(blob) > 0.15,
  );

/** The median height, with each glyph counted by its height so that specks count for little. */
function usualHeight(glyphs: readonly Box[]): number {
  const heights = Float64Array.from(glyphs, (glyph) => glyph.height).sort();
  const weight = (height: number): number => Math.min(height, LARGEST_GLYPH);
  let left = heights.reduce((sum, height) => sum + weight(height), 0) / 2;
  return heights.find((height) => (left -= weight(height)) <= 0) ?? BEST_GLYPH;
}

function analysed(
  image: GrayImage,
  source: GrayImage,
  toSource: Transform,
  tints?: BinarisedScan['tints'],
): BinarisedScan {
  const { bitmap, faded } = binarise(image);
  const blobs = blobsOf(bitmap.runs());
  const glyphSize = usualHeight(glyphsOf(blobs));
  return {
    image,
    bitmap,
    faded,
    blobs,
    glyphSize,
    source,
    toSource,
    get tints() {
      return (tints ??= findTints(image, glyphSize));
    },
  };
}

const reduced = (source: GrayImage, factor: number): BinarisedScan =>
  analysed(reduce(source, factor), source, scaling(factor));

function smoothed(scan: BinarisedScan): BinarisedScan {
  const image = withoutDither(scan.image, scan.blobs, scan.faded);
  return image ? analysed(image, scan.source, scan.toSource) : scan;
}

/** Light print on a dark ground: most of the image is near its darkest, and a little is far lighter. */
function isNegative(image: GrayImage): boolean {
  const [darkest, usual, lightest] = tonesAt(image.pixels, [0.002, 0.7, 0.998]) as [number, number, number];
  return usual < 140 && lightest - usual > 3 * (usual - darkest) + 40;
}

/** Binarises a scan at a resolution chosen by the size of its print, since a file's dpi is often missing or wrong. */
export function binariseScan(image: GrayImage): BinarisedScan {
  const source = isNegative(image) ? negative(image) : image;
  const factorFor = (pixels: number): number => Math.ceil(Math.sqrt((image.width * image.height) / pixels));
  const allowed = (factor: number): number => Math.max(1, Math.min(factor, Math.min(image.width, image.height) >> 4));
  const first = allowed(factorFor(FIRST_TRY_PIXELS));
  const raw = reduced(source, first);
  const scan = smoothed(raw);
  if (raw.blobs.length > MAX_BLOBS) return scan;
  if (scan.glyphSize >= SMALLEST_GLYPH && scan.glyphSize <= LARGEST_GLYPH) return scan;
  const best = scan.glyphSize > LARGEST_GLYPH ? 2 * BEST_GLYPH : BEST_GLYPH;
  const second = allowed(Math.max(factorFor(MAX_PIXELS), Math.round((first * scan.glyphSize) / best)));
  return second === first ? scan : smoothed(reduced(source, second));
}

/** Turns a scan anticlockwise by `quarters`, and removes its skew. */
export function deskewed(scan: BinarisedScan, quarters: number): BinarisedScan {
  const glyphs = glyphsOf(scan.blobs).filter((glyph) => glyph.height < 3 * scan.glyphSize);
  const measured = quarters % 2 ? -skewOf(glyphs.map(transposed), scan.glyphSize) : skewOf(glyphs, scan.glyphSize);
  const { width, height } = scan.image;
  const skew = Math.abs(measured) * (quarters % 2 ? height : width) < MIN_DRIFT ? 0 : measured;
  return quarters === 0 && skew === 0 ? scan : turned(scan, quarters, skew);
}

/** Turns a scan anticlockwise by `quarters`, and by `skew` radians more. */
export function turned(scan: BinarisedScan, quarters: number, skew = 0): BinarisedScan {
  const angle = (quarters * Math.PI) / 2 + skew;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const frame = transformed(boxOfSize(scan.image), [cos, -sin, sin, cos, 0, 0]);
  const toScan = composed(translation(frame.x, frame.y), [cos, sin, -sin, cos, 0, 0]);
  const image = warp(scan.image, toScan, Math.round(frame.width), Math.round(frame.height));
  // Most pages have no tinted band, and need not be searched for one again.
  const tints = scan.tints.underLight.length === 0 ? { underDark: [], underLight: [] } : undefined;
  return analysed(image, scan.source, composed(toScan, scan.toSource), tints);
}
