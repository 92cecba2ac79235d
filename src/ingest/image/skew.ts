import { bottom, type Box, centreX, overlapX, overlapY, transposed } from '../../domain/box.js';
import { BoxGrid } from './box-grid.js';

const DEGREE = Math.PI / 180;
const STEEPEST = 20 * DEGREE;
/** Fewer glyphs than this line up by accident at some angle. */
const MIN_GLYPHS = 16;
const MAX_GLYPHS = 800;
/** How much better than 0° an angle must align the glyphs. Few glyphs need more, since they align by accident. */
const MIN_GAIN = 1.05;
const RANDOM_GAIN = 4;

/** Scores an angle by the projection profile of glyph tops and bottoms. `places` has each one's x, y and height. */
function sharpnessOf(places: Float64Array, counts: Float32Array, extent: number, band: number, angle: number): number {
  const sin = Math.sin(angle);
  const cos = Math.cos(angle);
  counts.fill(0);
  for (let at = 0; at < places.length; at += 3) {
    const top = extent + places[at + 1]! * cos - places[at]! * sin;
    for (let edge = 0; edge < 2; edge++) {
      const place = (top + edge * places[at + 2]!) / band;
      const lower = place | 0;
      counts[lower]! += 1 - (place - lower);
      counts[lower + 1]! += place - lower;
    }
  }
  let sum = 0;
  for (let at = 1; at < counts.length; at++) {
    const pair = counts[at]! + counts[at - 1]!;
    sum += pair * pair;
  }
  return sum;
}

/** The angle, clockwise in radians, at which the tops and feet of the glyphs line up best. */
export function skewOf(glyphs: readonly Box[], glyphSize: number): number {
  if (glyphs.length < MIN_GLYPHS) return 0;
  const step = Math.ceil(glyphs.length / MAX_GLYPHS);
  glyphs = glyphs.filter((_, at) => at % step === 0);
  const places = new Float64Array(glyphs.flatMap((glyph) => [centreX(glyph), glyph.y, glyph.height]));
  const extent = glyphs.reduce((most, glyph) => Math.max(most, centreX(glyph), bottom(glyph)), 0);
  const band = glyphSize / 6;
  const counts = new Float32Array(Math.ceil((3 * extent) / band) + 2);
  const sharpness = (angle: number): number => sharpnessOf(places, counts, extent, band, angle);
  const level = sharpness(0);
  let [best, sharpest] = [0, level];
  for (const [reach, turn] of [
    [STEEPEST, 0.5 * DEGREE],
    [0.4 * DEGREE, 0.05 * DEGREE],
  ] as const) {
    for (let angle = best - reach, last = best + reach; angle <= last; angle += turn) {
      const score = sharpness(angle);
      if (score > sharpest) [best, sharpest] = [angle, score];
    }
  }
  return sharpest > (MIN_GAIN + RANDOM_GAIN / glyphs.length) * level ? best : 0;
}

function closeNeighbours(glyphs: readonly Box[], glyphSize: number): number {
  const grid = new BoxGrid(glyphs, 3 * glyphSize);
  const follows = (a: Box, b: Box): boolean =>
    b.x > a.x && overlapY(a, b) > a.height / 2 && overlapX(a, b) < a.width / 2;
  return glyphs.filter((glyph) => grid.near(glyph, glyphSize / 3, 0).some((other) => follows(glyph, other))).length;
}

/** Whether the text runs vertically. Letters are closer to each other along a line than across lines. */
export function isVerticalText(glyphs: readonly Box[], glyphSize: number): boolean {
  const needed = 1.5 * closeNeighbours(glyphs, glyphSize) + 2;
  return glyphs.length > needed && closeNeighbours(glyphs.map(transposed), glyphSize) > needed;
}
