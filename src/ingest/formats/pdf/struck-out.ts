import { enclosing, type Transform } from '../../../domain/box.js';
import { inverted, padded } from '../../geometry.js';
import type { PageView } from './frame.js';
import { type Glyph, middleOf } from './glyphs.js';
import type { PageGraphics, Stroke } from './graphics.js';
import { withoutText } from './hidden-text.js';
import { moved, type Point } from './outline.js';
import type { PlacedText } from './placed-text.js';
import { differ, pixelAt, renderColour } from './render.js';

// Heights above the baseline, in ems.
/** A strike passes through the small letters. An underline lies below them, and the bar over a pin's name above. */
const [LOWEST_STRIKE, HIGHEST_STRIKE] = [0.14, 0.55];
/** A strike also crosses subscripts, and a slanted one starts and ends at the corners of the text. */
const [LOWEST_CROSSED, HIGHEST_CROSSED] = [-0.2, 0.9];
/** A strike ends with its text, within so many ems or this share of its length. A graph's grid line runs on. */
const [OVERSHOOT, OVERSHOOT_SHARE] = [1.5, 0.12];
/** A line is probed at this many points over its text, and must be visible at this share of them. */
const [PROBES, SHOWING_SHARE] = [12, 0.9];
/** In points from a line's middle: past the edge of the thickest rule. */
const BESIDE = 2;
/** Pixels a point. */
const SCALE = 2;
const LETTER = /[\p{L}\d]/u;

interface Strike {
  glyphs: Glyph[];
  /** Points of the line that lie over them. */
  points: Point[];
}

/** What a line strikes out, if anything, among glyphs of one orientation. */
function strikeOf(line: Stroke, glyphs: readonly Glyph[], toFrame: Transform): Strike | undefined {
  const ends = [line.from, line.to].map((point) => moved(point, inverted(toFrame))).sort((a, b) => a[0] - b[0]);
  const [[left, leftY], [endX, endY]] = ends as [Point, Point];
  const levelAt = (x: number): number => leftY + ((endY - leftY) * (x - left)) / (endX - left);
  const height = (glyph: Glyph): number => (glyph.baseline - levelAt(middleOf(glyph))) / glyph.style.size;
  const crossed = glyphs
    .filter((glyph) => middleOf(glyph) > left && middleOf(glyph) < endX)
    .filter((glyph) => height(glyph) > LOWEST_CROSSED && height(glyph) < HIGHEST_CROSSED)
    .sort((a, b) => a.start - b.start);
  if (!crossed.some(({ character }) => character.code < 0x10000 && LETTER.test(String.fromCharCode(character.code))))
    return;

  const heights = crossed.map(height).sort((a, b) => a - b);
  const usual = (heights[heights.length >> 1]! + heights[(heights.length - 1) >> 1]!) / 2;
  const [{ start, style }, { end }] = [crossed[0]!, crossed.at(-1)!];
  const overshoot = Math.max(OVERSHOOT * style.size, OVERSHOOT_SHARE * (endX - left));
  if (usual < LOWEST_STRIKE || usual > HIGHEST_STRIKE || Math.max(start - left, endX - end) > overshoot) return;
  // A line that is steeper than the text's diagonal only passes by, as a pointer to a curve does.
  if (Math.abs(endY - leftY) > 1.5 * style.size) return;
  const xs = Array.from({ length: PROBES }, (_, i) => start + ((i + 0.5) / PROBES) * (end - start));
  return { glyphs: crossed, points: xs.map((x) => moved([x, levelAt(x)], toFrame)) };
}

/** Whether a line is visible at these points. One that runs through a label is often covered or clipped there. */
function showsAt(view: PageView, { box, wavy }: Stroke, points: readonly Point[]): boolean {
  // A wavy line lies anywhere within its box.
  const wave = wavy ? Math.min(box.width, box.height) / 2 : 0;
  const beside = BESIDE + wave;
  const region = enclosing(points.map(([x, y]) => ({ box: padded({ x, y, width: 0, height: 0 }, beside) })));
  const image = renderColour(view, region, SCALE);
  const at = (x: number, y: number): number => pixelAt(image, (x - region.x) * SCALE, (y - region.y) * SCALE);
  const [across, down] = region.width > region.height ? [0, 1] : [1, 0];
  const steps = Math.floor(wave * SCALE) + 1;
  const offsets = Array.from({ length: 2 * steps }, (_, i) => (i + 0.5 - steps) / SCALE);
  const showing = points.filter(([x, y]) => {
    const off = (by: number): number => at(x + by * across, y + by * down);
    return offsets.some((by) => differ(off(by), off(-beside)) || differ(off(by), off(beside)));
  });
  return showing.length >= SHOWING_SHARE * points.length;
}

/** Finds each line that strikes text out, with the glyphs that it strikes. */
export function findStrikes(view: PageView, graphics: PageGraphics, placed: PlacedText): Map<Stroke, Glyph[]> {
  const found: (Strike & { line: Stroke })[] = [];
  for (const line of graphics.lines) {
    const near = placed.near(line.box);
    if (near.length === 0) continue;
    for (let turns = 0; turns < 4; turns++) {
      const toFrame = placed.toFrame[turns]!;
      // Only a line that runs the way of the text can strike it.
      if (line.box.width > line.box.height !== Math.abs(toFrame[0]) > 0.5) continue;
      const alike = near.filter(({ glyphs: [first] }) => first!.style.turns === turns && !first!.style.diagonal);
      if (alike.length === 0) continue;
      const glyphs = alike.flatMap((span) => span.glyphs);
      const struck = strikeOf(line, glyphs, toFrame);
      if (struck) found.push({ line, ...struck });
    }
  }
  if (found.length === 0) return new Map();
  const seen = withoutText(view, graphics, () => found.filter(({ line, points }) => showsAt(view, line, points)));
  return new Map(seen.map(({ line, glyphs }) => [line, glyphs]));
}
