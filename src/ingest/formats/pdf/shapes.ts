// Identifies a glyph by comparing its shape with specimens, which scripts/draw-specimens.mjs draws from PDFium's fonts.
import { readFileSync } from 'node:fs';
import type { Box } from '../../../domain/box.js';
import { groupedBy } from '../../../domain/grouped-by.js';
import { packagePath } from '../../../domain/package-path.js';
import { median, padded } from '../../geometry.js';
import type { GrayImage } from '../../image/gray-image.js';
import type { PageView } from './frame.js';
import { boundsOfPoints, type Outline, spansAt } from './outline.js';
import { render } from './render.js';

/** What a glyph looks like, whatever its size. */
export interface Shape {
  /** The ink of its bounding box on a coarse grid, with unit length. */
  grid: Float32Array;
  /** In ems: its width, and its top and bottom above the baseline. */
  width: number;
  top: number;
  bottom: number;
  /** The number of closed loops, which tells θ from 0. */
  holes: number;
}

export interface Match {
  text: string;
  distance: number;
}

/** Italic and typewriter specimens are used only to test a mapping. In identifying, they would match Greek letters. */
export type MatchPurpose = 'identify' | 'test';

const GRID = 10;
/** Pixels to the em: enough to tell θ from 0. */
const EM = 40;
/** In ems. */
const WIDEST_GLYPH = 4;
const INK = 96;
/** The spread of distances between one letter's forms in different fonts. */
const FONT_VARIATION = 0.05;
const HOLE_MISMATCH_PENALTY = 0.03;

/** A shape further than this from every specimen is none of them. */
export const MAX_MATCH_DISTANCE = 0.09;

export const SPECIMENS = packagePath('models/glyphs/specimens.tsv');

/** What each pattern of two by two pixels adds to four times the Euler number (Gray, 1971). */
const TURNS_BY_PATTERN = [0, 1, 1, 0, 1, 0, -2, -1, 1, -2, 0, -1, 0, -1, -1, 0];

/** The holes are one minus the Euler number. `mask` has a 1 for ink, and a border of paper. */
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
  let [left, top, maxX, maxY] = [width, height, -1, -1];
  // The corners show the paper, which may be dark.
  const paper = median([pixels[0]!, pixels[width - 1]!, pixels.at(-width)!, pixels.at(-1)!]);
  const stride = width + 2;
  const mask = new Uint8Array(stride * (height + 2));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (Math.abs(pixels[y * width + x]! - paper) < INK) continue;
      mask[(y + 1) * stride + x + 1] = 1;
      left = Math.min(left, x);
      maxX = Math.max(maxX, x);
      top = Math.min(top, y);
      maxY = y;
    }
  }
  if (maxX < 0) return undefined;

  const grid = new Float32Array(GRID * GRID);
  const [across, down] = [maxX - left + 1, maxY - top + 1];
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
    bottom: (baseline - maxY - 1) / EM,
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
  const region = padded(ink, margin);
  if (Math.max(region.width, region.height) > WIDEST_GLYPH * size) return undefined;
  return measure(render(view, region, EM / size), ((baseline - region.y) * EM) / size);
}

/** The shape of a glyph from its outline, in ems from its origin with y downwards. */
export function shapeOfOutline(outline: Outline): Shape | undefined {
  const { x: left, y: top, ...size } = boundsOfPoints(outline.flat());
  if (!(Math.max(size.width, size.height) < WIDEST_GLYPH)) return undefined;
  // A pixel of paper is left on each side.
  const [width, height] = [Math.ceil(size.width * EM) + 3, Math.ceil(size.height * EM) + 2];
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
  isForTestsOnly: boolean;
  shape: Shape | undefined;
}

/** Loads the specimens by their text. A row is parsed only when it is first needed, and most never are. */
function loadSpecimens(): Map<string, Specimen[]> {
  const rows = readFileSync(SPECIMENS, 'utf8').trim().split(/\r?\n/);
  const all = rows.map((row): Specimen => ({ row, isForTestsOnly: row.endsWith('\ttest'), shape: undefined }));
  return groupedBy(all, ({ row }) => row.slice(0, row.indexOf('\t')));
}

let specimens: Map<string, Specimen[]> | undefined;

/** Returns Infinity as soon as the distance exceeds `limit`. For most specimens, size and position alone do that. */
function distance(a: Shape, b: Shape, limit: number): number {
  const misplaced = (a.top - b.top) ** 2 + (a.bottom - b.bottom) ** 2 + (a.width - b.width) ** 2 / 2;
  if (misplaced > limit) return Infinity;
  // For unit vectors, half the squared difference is the cosine distance. Summed this way it allows an early exit.
  let apart = misplaced + (a.holes === b.holes ? 0 : HOLE_MISMATCH_PENALTY);
  for (let cell = 0; cell < GRID * GRID; cell++) {
    const difference = a.grid[cell]! - b.grid[cell]!;
    apart += (difference * difference) / 2;
    if (apart > limit) return Infinity;
  }
  return apart;
}

/** The distance from a shape to the closest specimen of a text. */
function distanceTo(shape: Shape, text: string, limit: number, use: MatchPurpose): number {
  let least = Infinity;
  for (const specimen of (specimens ??= loadSpecimens()).get(text) ?? []) {
    if (use === 'identify' && specimen.isForTestsOnly) continue;
    least = Math.min(least, distance(shape, (specimen.shape ??= parseSpecimen(specimen.row)), Math.min(least, limit)));
  }
  return least;
}

/** Whether a shape is so close to a text's specimens that no other can fit it much better. */
export const clearlyMatches = (shape: Shape, text: string): boolean =>
  distanceTo(shape, text, FONT_VARIATION, 'test') < FONT_VARIATION;

/** The characters of PDFium's built-in fonts that fit a shape about as well as any, the closest first. */
export function matchShape(shape: Shape, use: MatchPurpose): Match[] {
  const matches: Match[] = [];
  let limit = Infinity;
  for (const text of (specimens ??= loadSpecimens()).keys()) {
    const apart = distanceTo(shape, text, limit, use);
    if (apart >= limit) continue;
    matches.push({ text, distance: apart });
    limit = Math.min(limit, apart + FONT_VARIATION);
  }
  return matches.filter((match) => match.distance < limit).sort((a, b) => a.distance - b.distance);
}
