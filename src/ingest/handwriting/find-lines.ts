import { right } from '../../domain/box.js';
import type { GrayImage } from '../image/gray-image.js';
import { type Component, componentsBy, findComponents } from './components.js';
import { eraseRules } from './erase-rules.js';
import { type PageInk, pageInk } from './page-ink.js';
import { findRidges, type Ridge, slopeOf } from './ridges.js';

export interface InkLines {
  page: PageInk;
  /** From the top, and each from the left. */
  lines: Component[][];
}

interface FindLinesOptions {
  /** The longer side of the page, in pixels, where the image is only a part of it. */
  side?: number;
  /** Ink to leave out, by its centre. */
  without?(x: number, y: number): boolean;
}

/** Writing that is less tall than this, in pixels, cannot be read. */
const MIN_HEIGHT = 6;
// In heights of a typical component:
/** A taller component is a picture, a frame or a scanner's shadow. */
const MAX_HEIGHT = 7;
/** How far a component's centre may lie from its line's ridge. */
const MAX_DISTANCE = 2.2;
/** A wider gap separates two columns. */
const MAX_GAP = 7;
/** The side of a square of dust. */
const DUST = 0.06;

/** The median height of the components, weighted by their widths. The weights are capped, so that none dominates. */
function typicalHeight(components: readonly Component[]): number {
  const sized = components.filter(({ box }) => box.height >= MIN_HEIGHT).sort((a, b) => a.box.height - b.box.height);
  const weightOf = ({ box }: Component): number => Math.min(box.width, 3 * box.height, 200);
  let left = sized.reduce((sum, component) => sum + weightOf(component), 0) / 2;
  return sized.find((component) => (left -= weightOf(component)) <= 0)?.box.height ?? MIN_HEIGHT;
}

/** Assigns a component to its line. Where a descender touches the next line, each line gets its part. */
function assignToRidges(component: Component, ridges: readonly Ridge[], size: number): Map<Ridge, Component> {
  const near = ridges
    .map((ridge) => ({ ridge, y: ridge.at(component.x) ?? Infinity }))
    .filter(({ y }) => Math.abs(y - component.y) < Math.max(MAX_DISTANCE * size, component.box.height));
  const nearest = (among: typeof near, y: number): Ridge =>
    among.reduce((a, b) => (Math.abs(b.y - y) < Math.abs(a.y - y) ? b : a)).ridge;
  const inkAround = (y: number): number =>
    component.runs.reduce((sum, run) => sum + (Math.abs(run.row - y) < size / 3 ? run.end - run.start : 0), 0);
  const crossed = near.filter(({ y }) => y > component.box.y && y < component.box.y + component.box.height);
  const shared = crossed.length > 1 ? crossed.filter(({ y }) => inkAround(y) > component.area / 10) : [];
  if (shared.length > 1 && shared.some(({ y }) => Math.abs(y - shared[0]!.y) > size)) {
    return componentsBy(component.runs, (run) => nearest(shared, run.row));
  }
  return new Map(near.length ? [[nearest(near, component.y), component]] : []);
}

function splitAtWideGaps(components: Component[], size: number): Component[][] {
  const parts: Component[][] = [];
  let reached = -Infinity;
  for (const component of components.sort((a, b) => a.box.x - b.box.x)) {
    if (component.box.x - reached > MAX_GAP * size) parts.push([]);
    parts.at(-1)!.push(component);
    reached = Math.max(reached, right(component.box));
  }
  return parts;
}

/** Finds the lines of a page, written or printed, on plain or ruled paper. */
export function findLines(
  image: GrayImage,
  { side = Math.max(image.width, image.height), without }: FindLinesOptions = {},
): InkLines {
  const page = eraseRules(pageInk(image), side);
  const all = findComponents(page.runs).filter(({ x, y }) => !without?.(x, y));
  const size = typicalHeight(all);
  const components = all.filter(({ area, box }) => area > (DUST * size) ** 2 && box.height < MAX_HEIGHT * size);
  if (!components.length) return { page, lines: [] };
  const slope = slopeOf(components, size);
  const ridges = findRidges(components, size, slope);
  const byRidge = new Map(ridges.map((ridge): [Ridge, Component[]] => [ridge, []]));
  for (const component of components)
    for (const [ridge, part] of assignToRidges(component, ridges, size)) byRidge.get(ridge)!.push(part);

  const level = (line: Component[]): number =>
    line.reduce((sum, { x, y, area }) => sum + (y - slope * x) * area, 0) /
    line.reduce((sum, { area }) => sum + area, 0);
  const lines = [...byRidge.values()]
    .flatMap((own) => splitAtWideGaps(own, size))
    .filter((line) => line.some(({ box }) => box.height > size / 3))
    .map((line) => ({ line, level: level(line) }))
    .sort((a, b) => a.level - b.level);
  return { page, lines: lines.map(({ line }) => line) };
}
