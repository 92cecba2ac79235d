import { readFileSync } from 'node:fs';
import type { Box } from '../../../domain/box.js';
import { packagePath } from '../../../domain/package-path.js';
import type { GrayImage } from '../../image/gray-image.js';
import type { PageView } from './frame.js';
import { type Outline, spansAt } from './outline.js';
import { render } from './render.js';

/** What a glyph looks like, whatever its size. */
export interface Shape {
  /** The ink of its bounding box on a coarse grid, with unit length. */
  grid: Float32Array;
  /** In ems: its width, and its top and bottom above the baseline. */
  width: number;
  top: number;
  bottom: number;
  /** The loops that it closes, which tell θ from 0. */
  holes: number;
}

export interface Match {
  text: string;
  distance: number;
}

/** Slanted and typewriter specimens serve to test what a glyph claims to be, but would be taken for Greek letters. */
export type Use = 'identify' | 'test';

const GRID = 10;
/** Pixels to the em: enough to tell θ from 0. */
const EM = 40;
/** In ems. */
const WIDEST_GLYPH = 4;
const INK = 96;
/** The spread of distances between one letter's forms in different fonts. */
const AS_GOOD = 0.05;
const OTHER_TOPOLOGY = 0.03;

/** A shape further than this from every specimen is none of them. */
export const RESEMBLES = 0.09;

export const SPECIMENS = packagePath('models/glyphs/specimens.tsv');

/** What each pattern of two by two pixels adds to four times the Euler number (Gray, 1971). */
const TURNS_BY_PATTERN = [0, 1, 1, 0, 1, 0, -2, -1, 1, -2, 0, -1, 0, -1, -1, 0];

/** One less the Euler number. `mask` has a 1 for ink, and a border of paper. */
function countHoles(mask: Uint8Array, stride: number): number {
  let turns = 0;
  for (let at = stride + 1; at < mask.length; at++) {
    const above = mask[at - stride - 1]! | (mask[at - stride]! << 1);
    turns += TURNS_BY_PATTERN[above | (mask[at - 1]! << 2) | (mask[at]! << 3)]!;
  }
  return Math.max(0, 1 - turns / 4);
}

/** Undefined where nothing is printed. `baseline` is a row of the image. */
function measure({ width, height, pixels }: GrayImage, baseline: number): Shape | undefined {
  let [left, top, far, low] = [width, height, -1, -1];
  // The corners show the paper, which may be dark.
  const paper = [pixels[0]!, pixels[width - 1]!, pixels.at(-width)!, pixels.at(-1)!].sort((a, b) => a - b)[2]!;
  const stride = width + 2;
  const mask = new Uint8Array(stride * (height + 2));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (Math.abs(pixels[y * width + x]! - paper) < INK) continue;
      mask[(y + 1) * stride + x + 1] = 1;
      left = Math.min(left, x);
      far = Math.max(far, x);
      top = Math.min(top, y);
      low = y;
    }
  }
  if (far < 0) return undefined;

  const grid = new Float32Array(GRID * GRID);
  const [across, down] = [far - left + 1, low - top + 1];
  const samples = 3 * GRID;
  const places = Array.from({ length: samples }, (_, column) => Math.floor(((column + 0.5) * across) / samples));
  for (let row = 0; row < samples; row++) {
    const line = (top + Math.floor(((row + 0.5) * down) / samples)) * width + left;
    const cells = Math.floor(row / 3) * GRID;
    for (let column = 0; column < samples; column++)
      grid[cells + ((column / 3) | 0)]! += Math.abs(pixels[line + places[column]!]! - paper);
  }
  return {
    grid: unitLength(blurred(grid)),
    width: across / EM,
    top: (baseline - top) / EM,
    bottom: (baseline - low - 1) / EM,
    holes: countHoles(mask, stride),
  };
}

function unitLength(grid: Float32Array): Float32Array {
  let squares = 0;
  for (let cell = 0; cell < grid.length; cell++) squares += grid[cell]! ** 2;
  const length = Math.sqrt(squares) || 1;
  for (let cell = 0; cell < grid.length; cell++) grid[cell]! /= length;
  return grid;
}

/** Spreads ink to neighbouring cells, so that weight and serifs matter less than form. */
function blurred(grid: Float32Array): Float32Array {
  const spread = new Float32Array(grid.length);
  for (let cell = 0; cell < grid.length; cell++) {
    const column = cell % GRID;
    const beside = grid[column > 0 ? cell - 1 : cell]! + grid[column < GRID - 1 ? cell + 1 : cell]!;
    const above = grid[cell >= GRID ? cell - GRID : cell]!;
    spread[cell] = 3 * grid[cell]! + beside + above + grid[cell + GRID < grid.length ? cell + GRID : cell]!;
  }
  return spread;
}

/** The shape of the glyph whose ink lies in `ink`, drawn with the page's own font. */
export function shapeAt(view: PageView, ink: Box, baseline: number, size: number): Shape | undefined {
  const margin = size / EM;
  const region = {
    x: ink.x - margin,
    y: ink.y - margin,
    width: ink.width + 2 * margin,
    height: ink.height + 2 * margin,
  };
  if (Math.max(region.width, region.height) > WIDEST_GLYPH * size) return undefined;
  return measure(render(view, region, EM / size), ((baseline - region.y) * EM) / size);
}

/** The shape of a glyph from its outline, in ems from its origin with y downwards. */
export function shapeOfOutline(outline: Outline): Shape | undefined {
  let [left, top, far, low] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const part of outline) {
    for (const { 0: x, 1: y } of part) {
      left = Math.min(left, x);
      far = Math.max(far, x);
      top = Math.min(top, y);
      low = Math.max(low, y);
    }
  }
  if (!(Math.max(far - left, low - top) < WIDEST_GLYPH)) return undefined;
  // A pixel of paper is left on each side.
  const [width, height] = [Math.ceil((far - left) * EM) + 3, Math.ceil((low - top) * EM) + 2];
  const pixels = new Uint8Array(width * height);
  const spans = spansAt(outline, { first: top + 0.5 / EM, step: 1 / EM, count: height - 2 }, false);
  for (let row = 1; row < height - 1; row++) {
    const ends = spans[row - 1]!;
    for (let i = 0; i < ends.length; i += 2) {
      const from = Math.round((ends[i]! - left) * EM);
      const to = Math.max(from + 1, Math.round((ends[i + 1]! - left) * EM));
      pixels.fill(255, row * width + 1 + from, row * width + 1 + to);
    }
  }
  return measure({ width, height, pixels }, 1 - top * EM);
}

function parseSpecimen(row: string): Shape {
  const [, width, top, bottom, holes, levels] = row.split('\t');
  const grid = unitLength(new Float32Array(Buffer.from(levels!, 'base64')));
  return { grid, width: Number(width), top: Number(top), bottom: Number(bottom), holes: Number(holes) };
}

interface Specimen {
  row: string;
  onlyTests: boolean;
  shape: Shape | undefined;
}

/** By their text. A row is parsed when it is first needed, which for most is never. */
function loadSpecimens(): Map<string, Specimen[]> {
  const byText = new Map<string, Specimen[]>();
  for (const row of readFileSync(SPECIMENS, 'utf8').trim().split(/\r?\n/)) {
    const text = row.slice(0, row.indexOf('\t'));
    (byText.get(text) ?? byText.set(text, []).get(text)!).push({
      row,
      onlyTests: row.endsWith('\ttest'),
      shape: undefined,
    });
  }
  return byText;
}

let specimens: ReturnType<typeof loadSpecimens> | undefined;

/** No more than `limit` is worked out: most specimens lie beyond it by their size and place alone. */
function distance(a: Shape, b: Shape, limit: number): number {
  const misplaced = (a.top - b.top) ** 2 + (a.bottom - b.bottom) ** 2 + (a.width - b.width) ** 2 / 2;
  if (misplaced > limit) return Infinity;
  // For grids of unit length, half the squared difference is one less their product, and it only grows.
  let apart = misplaced + (a.holes === b.holes ? 0 : OTHER_TOPOLOGY);
  for (let cell = 0; cell < GRID * GRID; cell++) {
    const difference = a.grid[cell]! - b.grid[cell]!;
    apart += (difference * difference) / 2;
    if (apart > limit) return Infinity;
  }
  return apart;
}

/** From a shape to the closest specimen of a text. */
function distanceTo(shape: Shape, text: string, limit: number, use: Use): number {
  let least = Infinity;
  for (const specimen of (specimens ??= loadSpecimens()).get(text) ?? []) {
    if (use === 'identify' && specimen.onlyTests) continue;
    least = Math.min(least, distance(shape, (specimen.shape ??= parseSpecimen(specimen.row)), Math.min(least, limit)));
  }
  return least;
}

/** Whether a shape is so close to a text's specimens that no other can fit it much better. */
export const isClearly = (shape: Shape, text: string): boolean => distanceTo(shape, text, AS_GOOD, 'test') < AS_GOOD;

/** The characters of PDFium's built-in fonts that fit a shape about as well as any, the closest first. */
export function matchShape(shape: Shape, use: Use): Match[] {
  const matches: Match[] = [];
  let limit = Infinity;
  for (const text of (specimens ??= loadSpecimens()).keys()) {
    const apart = distanceTo(shape, text, limit, use);
    if (apart >= limit) continue;
    matches.push({ text, distance: apart });
    limit = Math.min(limit, apart + AS_GOOD);
  }
  return matches.filter((match) => match.distance < limit).sort((a, b) => a.distance - b.distance);
}
