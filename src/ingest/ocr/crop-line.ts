import { type Box, bottom, centreX, composed, type Transform, transposed } from '../../domain/box.js';
import type { GrayImage } from '../image/gray-image.js';
import { warpSmoothly } from '../image/resample.js';
import type { Sheet } from '../image/sheet.js';
import { evenlyLit, mapTones, tonesAt } from '../image/tones.js';
import type { PrintedLine } from './find-lines.js';

/** What the recogniser was trained on, in its own pixels. */
export const CROP_HEIGHT = 32;
export const FRAME_WIDTH = 4;
const INK_HEIGHT = 24.5;
const MARGIN = 5;
/** The part of the margin that shows the page. The rest is left blank, for a rule may stand there. */
const SHOWN_MARGIN = 3;
/** Tones that differ by less are noise, which must not be stretched into print. */
const LEAST_CONTRAST = 40;
/** Enough to show a line's slope and the band that most of it keeps to. */
const MANY_GLYPHS = 8;
/** How far accents and subscripts stand out of that band, in its height. */
const REACH = 0.4;

/** A line as the recogniser takes it: `CROP_HEIGHT` rows, in which ink is 255 and paper 0. */
export interface Crop {
  ink: Uint8Array;
  width: number;
  /** From its pixels to the sheet's. */
  toSheet: Transform;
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
  return slopes.sort((a, b) => a - b)[half >> 1]!;
}

/** The top and bottom of a line's ink, along its slope and without the odd blob that reaches into the next line. */
function extentOf(box: Box, glyphs: readonly Box[], slope: number): [number, number] {
  if (glyphs.length < MANY_GLYPHS) return [box.y, bottom(box)];
  const levelled = (edge: (glyph: Box) => number): Float64Array =>
    Float64Array.from(glyphs, (glyph) => edge(glyph) - slope * (centreX(glyph) - centreX(box))).sort();
  const [tops, feet] = [levelled((glyph) => glyph.y), levelled(bottom).reverse()];
  const odd = Math.floor(glyphs.length / 6);
  const reach = REACH * (feet[odd]! - tops[odd]!);
  const [top, low] = slope === 0 ? [box.y, bottom(box)] : [tops[0]!, feet[0]!];
  return [Math.max(top, tops[odd]! - reach), Math.min(low, feet[odd]! + reach)];
}

/** The way from a crop's pixels to those of a line that runs to the right, and the crop's width. */
function frameOf(box: Box, glyphs: readonly Box[]): { toLine: Transform; width: number } {
  const fitted = fittedSlope(glyphs, box);
  const slope = Math.abs(fitted) * box.width > 0.2 * box.height ? fitted : 0;
  const [top, low] = extentOf(box, glyphs, slope);
  const scale = (low - top) / INK_HEIGHT;
  const width = Math.ceil((box.width / scale + 2 * MARGIN) / FRAME_WIDTH) * FRAME_WIDTH;
  const [x, y] = [centreX(box) - (scale * width) / 2, (top + low) / 2 - (scale * CROP_HEIGHT) / 2];
  return { toLine: [scale, slope * scale, 0, scale, x, y - (slope * scale * width) / 2], width };
}

/** The image's tones stretched so that its paper is 0 and its ink 255. */
export function inkOf(line: GrayImage, negative: boolean): Uint8Array {
  const image = negative ? line : evenlyLit(line);
  const [dark, light] = tonesAt(image, negative ? [0.25, 0.98] : [0.02, 0.75]) as [number, number];
  const range = Math.max(LEAST_CONTRAST, light - dark);
  const [paper, gain] = negative ? [dark, 255 / range] : [light, -255 / range];
  const table = new Uint8ClampedArray(256);
  for (let tone = 0; tone < 256; tone++) table[tone] = (tone - paper) * gain;
  return mapTones(image.pixels, new Uint8Array(table.buffer));
}

/** One crop; for a sideways line two, since it may run up or, second, down. They are taken from the scan at its full resolution. */
export function cropLine({ source, toSource }: Sheet, { box, glyphs, kind }: PrintedLine): Crop[] {
  const { toLine, width } = frameOf(kind === 'sideways' ? transposed(box) : box, glyphs);
  const swapped = composed(toLine, [0, 1, 1, 0, 0, 0]);
  const views =
    kind === 'sideways'
      ? [composed([-1, 0, 0, 1, width, 0], swapped), composed([1, 0, 0, -1, 0, CROP_HEIGHT], swapped)]
      : [toLine];
  return views.map((toSheet) => {
    const ink = inkOf(warpSmoothly(source, composed(toSheet, toSource), width, CROP_HEIGHT), kind === 'negative');
    for (let row = 0; row < ink.length; row += width) {
      ink.fill(0, row, row + MARGIN - SHOWN_MARGIN).fill(0, row + width - MARGIN + SHOWN_MARGIN, row + width);
    }
    return { ink, width, toSheet };
  });
}
