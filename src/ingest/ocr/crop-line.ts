import { bottom, type Box, centreX, composed, type Transform, transposed } from '../../domain/box.js';
import { median } from '../geometry.js';
import type { BinarisedScan } from '../image/binarised-scan.js';
import type { GrayImage } from '../image/gray-image.js';
import { warpSmoothly } from '../image/resample.js';
import { evenlyLit, mapTones, tonesAt } from '../image/tones.js';
import type { PrintedLine } from './find-lines.js';
import { CROP_HEIGHT, FRAME_WIDTH } from './recogniser-format.js';

/** What the recogniser was trained on, in its own pixels. */
const INK_HEIGHT = 24.5;
const MARGIN = 5;
/** The part of the margin that shows the page. The rest is left blank, for a rule may stand there. */
const SHOWN_MARGIN = 3;
/** Tones that differ by less are noise, which must not be stretched into print. */
const MIN_CONTRAST = 40;
/** The glyphs needed to estimate a line's slope and its main band. */
const MANY_GLYPHS = 8;
/** How far accents and subscripts stand out of that band, in its height. */
const REACH = 0.4;

/** A line as the recogniser takes it: `CROP_HEIGHT` rows, in which ink is 255 and paper 0. */
export interface Crop {
  ink: Uint8Array;
  width: number;
  /** The transform from its pixels to those of the binarised scan. */
  toScan: Transform;
}

/** On a photograph or a curled page, each line has a slope of its own. */
export function fittedSlope(glyphs: readonly Box[], box: Box): number {
  if (glyphs.length < MANY_GLYPHS) return 0;
  const ordered = glyphs.toSorted((a, b) => a.x - b.x);
  const half = ordered.length >> 1;
  const slopes = ordered.slice(0, half).map((a, at) => {
    const b = ordered[at + half]!;
    return (bottom(b) - bottom(a)) / Math.max(box.height, centreX(b) - centreX(a));
  });
  return median(slopes);
}

/** The top and bottom of a line's ink, along its slope and without the odd blob that reaches into the next line. */
function extentOf(box: Box, glyphs: readonly Box[], slope: number): [number, number] {
  if (glyphs.length < MANY_GLYPHS) return [box.y, bottom(box)];
  const levelled = (edge: (glyph: Box) => number): Float64Array =>
    Float64Array.from(glyphs, (glyph) => edge(glyph) - slope * (centreX(glyph) - centreX(box))).sort();
  const [tops, bottoms] = [levelled((glyph) => glyph.y), levelled(bottom).reverse()];
  const odd = Math.floor(glyphs.length / 6);
  const reach = REACH * (bottoms[odd]! - tops[odd]!);
  const [top, maxY] = slope === 0 ? [box.y, bottom(box)] : [tops[0]!, bottoms[0]!];
  return [Math.max(top, tops[odd]! - reach), Math.min(maxY, bottoms[odd]! + reach)];
}

/** The transform from a crop's pixels to those of a left-to-right line, and the crop's width. */
function frameOf(box: Box, glyphs: readonly Box[]): { toLine: Transform; width: number } {
  const fitted = fittedSlope(glyphs, box);
  const slope = Math.abs(fitted) * box.width > 0.2 * box.height ? fitted : 0;
  const [top, maxY] = extentOf(box, glyphs, slope);
  const scale = (maxY - top) / INK_HEIGHT;
  const width = Math.ceil((box.width / scale + 2 * MARGIN) / FRAME_WIDTH) * FRAME_WIDTH;
  const [x, y] = [centreX(box) - (scale * width) / 2, (top + maxY) / 2 - (scale * CROP_HEIGHT) / 2];
  return { toLine: [scale, slope * scale, 0, scale, x, y - (slope * scale * width) / 2], width };
}

/** The image's tones stretched so that its paper is 0 and its ink 255. */
function inkOf(line: GrayImage, negative: boolean): Uint8Array {
  const image = negative ? line : evenlyLit(line);
  const [dark, light] = tonesAt(image.pixels, negative ? [0.25, 0.98] : [0.02, 0.75]) as [number, number];
  const range = Math.max(MIN_CONTRAST, light - dark);
  const [paper, gain] = negative ? [dark, 255 / range] : [light, -255 / range];
  const table = new Uint8ClampedArray(256);
  for (let tone = 0; tone < 256; tone++) table[tone] = (tone - paper) * gain;
  return mapTones(image.pixels, new Uint8Array(table.buffer));
}

/** Fills `place` in `target` with a line, dark on white. `toSource` maps the place's own pixels to the source's. */
export function pasteLine(
  target: GrayImage,
  place: Box,
  source: GrayImage,
  toSource: Transform,
  negative: boolean,
): void {
  const { x: left, y: top, width, height } = place;
  const ink = inkOf(warpSmoothly(source, toSource, width, height), negative);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) target.pixels[(top + y) * target.width + left + x] = 255 - ink[y * width + x]!;
  }
}

/** Crops a line from the full-resolution scan. A sideways line gives two crops: read upwards, and read downwards. */
export function cropLine({ source, toSource }: BinarisedScan, { box, glyphs, kind }: PrintedLine): Crop[] {
  const { toLine, width } = frameOf(kind === 'sideways' ? transposed(box) : box, glyphs);
  const swapped = composed(toLine, [0, 1, 1, 0, 0, 0]);
  const views =
    kind === 'sideways'
      ? [composed([-1, 0, 0, 1, width, 0], swapped), composed([1, 0, 0, -1, 0, CROP_HEIGHT], swapped)]
      : [toLine];
  return views.map((toScan) => {
    const ink = inkOf(warpSmoothly(source, composed(toScan, toSource), width, CROP_HEIGHT), kind === 'negative');
    for (let row = 0; row < ink.length; row += width) {
      ink.fill(0, row, row + MARGIN - SHOWN_MARGIN).fill(0, row + width - MARGIN + SHOWN_MARGIN, row + width);
    }
    return { ink, width, toScan };
  });
}
