import { right } from '../../domain/box.js';
import type { GrayImage } from '../image/gray-image.js';
import { type Blot, blotsBy, findBlots } from './blots.js';
import { eraseRules } from './erase-rules.js';
import { type PageInk, pageInk } from './page-ink.js';
import { findRidges, type Ridge, slopeOf } from './ridges.js';

export interface InkLines {
  page: PageInk;
  /** From the top, and each from the left. */
  lines: Blot[][];
}

interface Scope {
  /** The longer side of the page, in pixels, where the image is only a part of it. */
  side?: number;
  /** Ink to leave out, by its centre. */
  without?(x: number, y: number): boolean;
}

/** Nothing lower than this, in pixels, can be read. */
const SMALLEST_SIZE = 6;
// In heights of a typical blot:
/** A taller blot is a picture, a frame or a scanner's shadow. */
const TALLEST = 7;
/** How far from its line's crest a blot's centre may lie. */
const FARTHEST = 2.2;
/** A wider gap parts two columns. */
const WIDEST_GAP = 7;
/** The side of a square of dust. */
const DUST = 0.06;

/** The height that half of the ink's length lies in blots lower than. No one blot has much say. */
function typicalHeight(blots: readonly Blot[]): number {
  const sized = blots.filter(({ box }) => box.height >= SMALLEST_SIZE).sort((a, b) => a.box.height - b.box.height);
  const say = ({ box }: Blot): number => Math.min(box.width, 3 * box.height, 200);
  let left = sized.reduce((sum, blot) => sum + say(blot), 0) / 2;
  return sized.find((blot) => (left -= say(blot)) <= 0)?.box.height ?? SMALLEST_SIZE;
}

/** The line that a blot is on. Where a tail has run into a letter of the next line, each line takes its part. */
function shareOut(blot: Blot, ridges: readonly Ridge[], size: number): Map<Ridge, Blot> {
  const near = ridges
    .map((ridge) => ({ ridge, y: ridge.at(blot.x) ?? Infinity }))
    .filter(({ y }) => Math.abs(y - blot.y) < Math.max(FARTHEST * size, blot.box.height));
  const nearest = (among: typeof near, y: number): Ridge =>
    among.reduce((a, b) => (Math.abs(b.y - y) < Math.abs(a.y - y) ? b : a)).ridge;
  const inkAround = (y: number): number =>
    blot.runs.reduce((sum, run) => sum + (Math.abs(run.row - y) < size / 3 ? run.end - run.start : 0), 0);
  const crossed = near.filter(({ y }) => y > blot.box.y && y < blot.box.y + blot.box.height);
  const shared = crossed.length > 1 ? crossed.filter(({ y }) => inkAround(y) > blot.area / 10) : [];
  if (shared.length > 1 && shared.some(({ y }) => Math.abs(y - shared[0]!.y) > size)) {
    return blotsBy(blot.runs, (run) => nearest(shared, run.row));
  }
  return new Map(near.length ? [[nearest(near, blot.y), blot]] : []);
}

function atWideGaps(blots: Blot[], size: number): Blot[][] {
  const parts: Blot[][] = [];
  let reached = -Infinity;
  for (const blot of blots.sort((a, b) => a.box.x - b.box.x)) {
    if (blot.box.x - reached > WIDEST_GAP * size) parts.push([]);
    parts.at(-1)!.push(blot);
    reached = Math.max(reached, right(blot.box));
  }
  return parts;
}

/** Finds the lines of a page, written or printed, on plain or ruled paper. */
export function findLines(
  image: GrayImage,
  { side = Math.max(image.width, image.height), without }: Scope = {},
): InkLines {
  const page = eraseRules(pageInk(image), side);
  const all = findBlots(page.runs).filter(({ x, y }) => !without?.(x, y));
  const size = typicalHeight(all);
  const blots = all.filter(({ area, box }) => area > (DUST * size) ** 2 && box.height < TALLEST * size);
  if (!blots.length) return { page, lines: [] };
  const slope = slopeOf(blots, size);
  const ridges = findRidges(blots, size, slope);
  const byRidge = new Map(ridges.map((ridge): [Ridge, Blot[]] => [ridge, []]));
  for (const blot of blots) for (const [ridge, part] of shareOut(blot, ridges, size)) byRidge.get(ridge)!.push(part);

  const level = (line: Blot[]): number =>
    line.reduce((sum, { x, y, area }) => sum + (y - slope * x) * area, 0) /
    line.reduce((sum, { area }) => sum + area, 0);
  const lines = [...byRidge.values()]
    .flatMap((own) => atWideGaps(own, size))
    .filter((line) => line.some(({ box }) => box.height > size / 3))
    .map((line) => ({ line, level: level(line) }))
    .sort((a, b) => a.level - b.level);
  return { page, lines: lines.map(({ line }) => line) };
}
