import { bottom, type Box, overlapX, overlapY, right, transformed } from '../../domain/box.js';
import { areNear, enclosingBoxes, median, padded } from '../geometry.js';
import { type BinarisedScan, glyphsOf } from './binarised-scan.js';
import { cropped, type GrayImage } from './gray-image.js';
import { darkestNear, lightestNear } from './min-max-filter.js';
import { DARK_PRINT, type Tint } from './tints.js';

// Lengths are in glyph heights.
/** A watermark's letters are at least this large, and fill less of their boxes than a shaded cell does. */
const SMALLEST_LETTER = 2.5;
const MAX_FILL = 0.55;
/** Half the width of the boldest stroke that is taken for print on a watermark. */
const STROKE_REACH = 0.2;
/** A watermark's minimum length, and its minimum area in squared glyph heights. Hatching gives smaller grey patches. */
const [MIN_SPAN, MIN_AREA] = [12, 7];
/** The hairlines of a letter are too thin for a tint, and lie within this of its other strokes. */
const HAIRLINE_REACH = 1.5;
/** The letters of one watermark differ by no more in tone. */
const SAME_TONE = 0.12;
/** A shaded cell that is darker than this share of the paper's tone is lifted like a watermark. */
const DARK_CELL = 0.7;
/** Light print covers more than this share of its band. Such a band must not be removed. */
const LIGHT_PRINT = 0.03;

const sizeOf = ({ width, height }: Box): number => Math.max(width, height);
const isShape = (tint: Tint): boolean => tint.area < MAX_FILL * tint.width * tint.height;
const isLong = ({ width, height }: Box): boolean => width > 2 * height;
const shadeOf = ({ tone, paper }: Tint): number => tone / paper;

/** Finds a watermark's letters: large shapes of one tone, with print running across them. */
function findWatermark(tints: readonly Tint[], glyphSize: number): Tint[] {
  const shapes = tints.filter((tint) => isShape(tint) && sizeOf(tint) >= SMALLEST_LETTER * glyphSize);
  const [most] = shapes.toSorted((a, b) => b.marked - a.marked);
  const isAlike = (tint: Tint): boolean => Math.abs(shadeOf(tint) - shadeOf(most!)) < SAME_TONE;
  const letters = shapes.filter(isAlike);
  const whole = enclosingBoxes(letters);
  const marked = letters.reduce((sum, letter) => sum + letter.marked, 0);
  const area = letters.reduce((sum, letter) => sum + letter.area, 0);
  if (marked < glyphSize ** 2 / 4 || area < MIN_AREA * glyphSize ** 2 || sizeOf(whole) < MIN_SPAN * glyphSize)
    return [];
  // Also take solid tints nearby, such as an upright I or pieces cut off by bold print, but not long bands.
  const isPiece = (tint: Tint): boolean => !isLong(tint) && areNear(whole, tint, sizeOf(most!));
  return tints.filter((tint) => isAlike(tint) && (letters.includes(tint) || isPiece(tint)));
}

/** The tints behind dark print that are dark enough for the threshold to mistake their edges for ink. */
function findBackdrops({ tints, glyphSize, image }: BinarisedScan): Tint[] {
  const bands = tints.underLight.filter((tint) => isLong(tint) && tint.marked > LIGHT_PRINT * tint.area);
  const isBand = (tint: Tint): boolean =>
    bands.some((band) => overlapX(band, tint) > 0 && overlapY(band, tint) > tint.height / 2);
  // A tint that reaches the border is a shadow, or the desk on which the page lies.
  const isWithin = (tint: Tint): boolean =>
    tint.x > 0 && tint.y > 0 && right(tint) < image.width - glyphSize && bottom(tint) < image.height - glyphSize;
  const grounds = tints.underDark.filter((tint) => isWithin(tint) && !isBand(tint));
  const isDarkCell = (tint: Tint): boolean =>
    isLong(tint) &&
    shadeOf(tint) < DARK_CELL &&
    tint.area > tint.width * glyphSize &&
    tint.marked >= 2 * glyphSize ** 2;
  return [...new Set([...findWatermark(grounds, glyphSize), ...grounds.filter(isDarkCell)])];
}

/** The darkest tone of the usual glyph. */
function printTone({ blobs, image: { width, pixels } }: BinarisedScan): number {
  const darkest = glyphsOf(blobs).map((glyph) => {
    let tone = 255;
    glyph.runs().forEach((row, start, end) => (tone = Math.min(tone, pixels[row * width + ((start + end) >> 1)]!)));
    return tone;
  });
  return median(darkest);
}

/** Removes a tint from a box: divides each pixel by its background, estimated by a morphological closing. */
function removeTint(
  source: GrayImage,
  target: Uint8Array,
  box: Box,
  { tone, paper }: Tint,
  reach: number,
  print: number,
): void {
  // A closing is wrong near the edges of its input, so it gets a margin that is not written back.
  const margin = 3 * reach;
  const [left, top] = [Math.max(0, Math.floor(box.x - margin)), Math.max(0, Math.floor(box.y - margin))];
  const width = Math.min(source.width, Math.ceil(right(box) + margin)) - left;
  const height = Math.min(source.height, Math.ceil(bottom(box) + margin)) - top;
  const part = cropped(source, { x: left, y: top, width, height });
  const start = (y: number): number => (top + y) * source.width + left;

  const ground = darkestNear(lightestNear(part, reach), reach);
  const nearGround = darkestNear(ground, 2 * reach).pixels;
  const nearPrint = darkestNear(part, Math.ceil(reach / 3)).pixels;
  // Closing leaves the tips of the letters, which would pass for decimal points. Print is darker, unless it is faint.
  const palestPrint = print < DARK_PRINT * tone ? ((1 + DARK_PRINT) / 2) * tone : paper;
  for (let y = margin; y < height - margin; y++) {
    for (let x = margin, at = y * width + x; x < width - margin; x++, at++) {
      if (nearGround[at]! > (tone + paper) / 2) continue;
      const lifted = (part.pixels[at]! * paper) / Math.max(tone, ground.pixels[at]!);
      target[start(y) + x] = nearPrint[at]! < palestPrint ? Math.min(paper, lifted) : paper;
    }
  }
}

/** The source of an unturned scan without the watermark or dark shading behind its print. Undefined if it has none. */
export function withoutWatermark(scan: BinarisedScan): GrayImage | undefined {
  const backdrops = findBackdrops(scan);
  if (backdrops.length === 0) return undefined;
  const { source, toSource, glyphSize } = scan;
  const pixels = new Uint8Array(source.pixels);
  const [reach, room] = [Math.ceil(STROKE_REACH * glyphSize * toSource[0]), HAIRLINE_REACH * glyphSize];
  const print = printTone(scan);
  for (const tint of backdrops)
    removeTint(source, pixels, transformed(padded(tint, room), toSource), tint, reach, print);
  return { ...source, pixels };
}
