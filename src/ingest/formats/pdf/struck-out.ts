import { enclosing, type Transform } from '../../../domain/box.js';
import type { Drawing, Stroke } from './drawing.js';
import { inverted, type PageView } from './frame.js';
import type { Glyph } from './glyphs.js';
import { withoutText } from './hidden-text.js';
import { moved, type Point } from './outline.js';
import type { PlacedText } from './placed-text.js';
import { differ, renderColour } from './render.js';

// Heights above the baseline, in ems.
/** A strike passes through the small letters. An underline lies below them, and the bar over a pin's name above. */
const [LOWEST_STRIKE, HIGHEST_STRIKE] = [0.14, 0.55];
/** It also takes the subscripts among them, and a slanted one starts and ends at the corners of the text. */
const [LOWEST_CROSSED, HIGHEST_CROSSED] = [-0.2, 0.9];
/** A strike ends with its text, within so many ems or this share of its length. A graph's grid line runs on. */
const [OVERSHOOT, OVERSHOOT_SHARE] = [1.5, 0.12];
/** A line is looked for at so many places over its text, and must show at this share of them. */
const [PROBES, SHOWING_SHARE] = [12, 0.9];
/** In points from a line's middle: past the edge of the thickest rule. */
const BESIDE = 2;
/** Pixels a point. */
const SCALE = 2;
const LETTER = /[\p{L}\d]/u;

const middle = (glyph: Glyph): number => (glyph.start + glyph.end) / 2;

interface Strike {
  glyphs: Glyph[];
  /** Points of the line that lie over them. */
  points: Point[];
}

/** What a line strikes out, of some glyphs that are turned alike. */
function strike(line: Stroke, glyphs: readonly Glyph[], toFrame: Transform): Strike | undefined {
  const ends = [line.from, line.to].map((point) => moved(point, inverted(toFrame))).sort((a, b) => a[0] - b[0]);
  const [[left, leftY], [far, farY]] = ends as [Point, Point];
  const levelAt = (x: number): number => leftY + ((farY - leftY) * (x - left)) / (far - left);
  const height = (glyph: Glyph): number => (glyph.baseline - levelAt(middle(glyph))) / glyph.style.size;
  const crossed = glyphs
    .filter((glyph) => middle(glyph) > left && middle(glyph) < far)
    .filter((glyph) => height(glyph) > LOWEST_CROSSED && height(glyph) < HIGHEST_CROSSED)
    .sort((a, b) => a.start - b.start);
  if (!crossed.some(({ character }) => character.code < 0x10000 && LETTER.test(String.fromCharCode(character.code))))
    return;

  const heights = crossed.map(height).sort((a, b) => a - b);
  const usual = (heights[heights.length >> 1]! + heights[(heights.length - 1) >> 1]!) / 2;
  const [{ start, style }, { end }] = [crossed[0]!, crossed.at(-1)!];
  const overshoot = Math.max(OVERSHOOT * style.size, OVERSHOOT_SHARE * (far - left));
  if (usual < LOWEST_STRIKE || usual > HIGHEST_STRIKE || Math.max(start - left, far - end) > overshoot) return;
  // A line that is steeper than the text's diagonal only passes by, as a pointer to a curve does.
  if (Math.abs(farY - leftY) > 1.5 * style.size) return;
  const xs = Array.from({ length: PROBES }, (_, i) => start + ((i + 0.5) / PROBES) * (end - start));
  return { glyphs: crossed, points: xs.map((x) => moved([x, levelAt(x)], toFrame)) };
}

/** A line is often drawn through a label's place and then covered, or clipped, for the label's sake. */
function showsAt(view: PageView, { box, wavy }: Stroke, points: readonly Point[]): boolean {
  // A wavy line lies anywhere within its box.
  const wave = wavy ? Math.min(box.width, box.height) / 2 : 0;
  const beside = BESIDE + wave;
  const around = points.map(([x, y]) => ({
    box: { x: x - beside, y: y - beside, width: 2 * beside, height: 2 * beside },
  }));
  const region = enclosing(around);
  const { width, height, pixels } = renderColour(view, region, SCALE);
  const at = (x: number, y: number): number =>
    pixels[
      Math.min(height - 1, Math.floor((y - region.y) * SCALE)) * width +
        Math.min(width - 1, Math.floor((x - region.x) * SCALE))
    ]!;
  const [across, down] = region.width > region.height ? [0, 1] : [1, 0];
  const steps = Math.floor(wave * SCALE) + 1;
  const offsets = Array.from({ length: 2 * steps }, (_, i) => (i + 0.5 - steps) / SCALE);
  const showing = points.filter(([x, y]) => {
    const off = (by: number): number => at(x + by * across, y + by * down);
    return offsets.some((by) => differ(off(by), off(-beside)) || differ(off(by), off(beside)));
  });
  return showing.length >= SHOWING_SHARE * points.length;
}

/** Each line that strikes text out, with the glyphs that it takes back. */
export function findStrikes(view: PageView, drawing: Drawing, placed: PlacedText): Map<Stroke, Glyph[]> {
  const found: (Strike & { line: Stroke })[] = [];
  for (const line of drawing.lines) {
    const near = placed.near(line.box);
    if (near.length === 0) continue;
    for (let turns = 0; turns < 4; turns++) {
      const toFrame = placed.toFrame[turns]!;
      // Only a line that runs the way of the text can strike it.
      if (line.box.width > line.box.height !== Math.abs(toFrame[0]) > 0.5) continue;
      const alike = near.filter(({ glyphs: [first] }) => first!.style.turns === turns && !first!.style.diagonal);
      const struck =
        alike.length > 0 &&
        strike(
          line,
          alike.flatMap(({ glyphs }) => glyphs),
          toFrame,
        );
      if (struck) found.push({ line, ...struck });
    }
  }
  if (found.length === 0) return new Map();
  const seen = withoutText(view, drawing, () => found.filter(({ line, points }) => showsAt(view, line, points)));
  return new Map(seen.map(({ line, glyphs }) => [line, glyphs]));
}
