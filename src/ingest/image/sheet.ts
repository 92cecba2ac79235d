import { type Box, composed, type Transform, transformed, transposed } from '../../domain/box.js';
import { binarise } from './binarise.js';
import type { Bitmap } from './bitmap.js';
import { type Blob, blobsOf, fill } from './blobs.js';
import { withoutDither } from './dither.js';
import type { GrayImage } from './gray-image.js';
import { negative, reduce, warp } from './resample.js';
import { skewOf } from './skew.js';
import { findTints } from './tints.js';
import { tonesAt } from './tones.js';

/** A scan at the resolution at which its layout is found, which is lower than the one at which it is read. */
export interface Sheet {
  image: GrayImage;
  bitmap: Bitmap;
  faded: boolean;
  blobs: Blob[];
  /** Worked out when it is first asked for. */
  readonly tints: ReturnType<typeof findTints>;
  /** The usual height of a glyph, in the sheet's pixels. */
  glyphSize: number;
  /** The scan itself, dark on light, and the way from the sheet's pixels to its own. */
  source: GrayImage;
  toSource: Transform;
}

/** The first look is at about this many pixels: a page at 150 dpi. */
const FIRST_LOOK = 3e6;
const MOST_PIXELS = 12e6;
/** More blobs than the densest print has are grain, which a closer look would only multiply. */
const MOST_BLOBS = 50_000;
/** Smaller glyphs run into each other and into rules. Larger ones cost time, and outgrow the threshold's window. */
const SMALLEST_GLYPH = 9;
const BEST_GLYPH = 14;
const LARGEST_GLYPH = 40;
/** Less skew than moves a line's end by this many pixels is left as it is. */
const LEAST_DRIFT = 3;

/** The blobs that could be letters or words. */
export const glyphsOf = (blobs: readonly Blob[]): Blob[] =>
  blobs.filter(
    (blob) =>
      blob.height >= 4 &&
      blob.width >= 2 &&
      blob.width < 8 * blob.height &&
      blob.height < 8 * blob.width &&
      fill(blob) > 0.15,
  );

/** The median height, with each glyph counted by its height so that specks count for little. */
function usualHeight(glyphs: readonly Box[]): number {
  const heights = Float64Array.from(glyphs, (glyph) => glyph.height).sort();
  const weight = (height: number): number => Math.min(height, LARGEST_GLYPH);
  let left = heights.reduce((sum, height) => sum + weight(height), 0) / 2;
  return heights.find((height) => (left -= weight(height)) <= 0) ?? BEST_GLYPH;
}

function inked(image: GrayImage, source: GrayImage, toSource: Transform, tints?: Sheet['tints']): Sheet {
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

const reduced = (source: GrayImage, factor: number): Sheet =>
  inked(reduce(source, factor), source, [factor, 0, 0, factor, 0, 0]);

function smoothed(sheet: Sheet): Sheet {
  const image = withoutDither(sheet.image, sheet.blobs, sheet.faded);
  return image ? inked(image, sheet.source, sheet.toSource) : sheet;
}

/** Light print on a dark ground: most of the image is near its darkest, and a little is far lighter. */
function isNegative(image: GrayImage): boolean {
  const [darkest, usual, lightest] = tonesAt(image, [0.002, 0.7, 0.998]) as [number, number, number];
  return usual < 140 && lightest - usual > 3 * (usual - darkest) + 40;
}

/** Chooses the resolution by the size of the print, since a file's own dpi is often missing or wrong. */
export function survey(image: GrayImage): Sheet {
  const source = isNegative(image) ? negative(image) : image;
  const factorFor = (pixels: number): number => Math.ceil(Math.sqrt((image.width * image.height) / pixels));
  const allowed = (factor: number): number => Math.max(1, Math.min(factor, Math.min(image.width, image.height) >> 4));
  const first = allowed(factorFor(FIRST_LOOK));
  const raw = reduced(source, first);
  const sheet = smoothed(raw);
  if (raw.blobs.length > MOST_BLOBS) return sheet;
  if (sheet.glyphSize >= SMALLEST_GLYPH && sheet.glyphSize <= LARGEST_GLYPH) return sheet;
  const best = sheet.glyphSize > LARGEST_GLYPH ? 2 * BEST_GLYPH : BEST_GLYPH;
  const second = allowed(Math.max(factorFor(MOST_PIXELS), Math.round((first * sheet.glyphSize) / best)));
  return second === first ? sheet : smoothed(reduced(source, second));
}

/** The sheet as it is seen after turning it anticlockwise by so many quarters and taking out its skew. */
export function upright(sheet: Sheet, quarters: number): Sheet {
  const glyphs = glyphsOf(sheet.blobs).filter((glyph) => glyph.height < 3 * sheet.glyphSize);
  const measured = quarters % 2 ? -skewOf(glyphs.map(transposed), sheet.glyphSize) : skewOf(glyphs, sheet.glyphSize);
  const { width, height } = sheet.image;
  const skew = Math.abs(measured) * (quarters % 2 ? height : width) < LEAST_DRIFT ? 0 : measured;
  return quarters === 0 && skew === 0 ? sheet : turned(sheet, quarters, skew);
}

/** The sheet turned anticlockwise by so many quarters, and by `skew` radians more. */
export function turned(sheet: Sheet, quarters: number, skew = 0): Sheet {
  const { width, height } = sheet.image;
  const angle = (quarters * Math.PI) / 2 + skew;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const frame = transformed({ x: 0, y: 0, width, height }, [cos, -sin, sin, cos, 0, 0]);
  const toSheet = composed([1, 0, 0, 1, frame.x, frame.y], [cos, sin, -sin, cos, 0, 0]);
  const image = warp(sheet.image, toSheet, Math.round(frame.width), Math.round(frame.height));
  // Most pages have no band, and need not be searched for one again.
  const tints = sheet.tints.underLight.length === 0 ? { underDark: [], underLight: [] } : undefined;
  return inked(image, sheet.source, composed(toSheet, sheet.toSource), tints);
}
