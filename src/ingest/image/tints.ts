import type { Box } from '../../domain/box.js';
import { blank, type GrayImage } from './gray-image.js';
import { tonesAt } from './tones.js';

/** A flat, sharp-edged area that is darker than the paper: a band, a table cell, or a watermark's letter. */
export interface Tint extends Box {
  tone: number;
  /** The tone of the paper around it. */
  paper: number;
  /** In pixels, like `marked`. */
  area: number;
  /** The area of it that has print on it. */
  marked: number;
}

type Tones = Pick<Tint, 'tone' | 'paper'>;

/** The side of a sampling cell, in glyph heights, and its minimum in pixels. Strokes of print are thinner. */
const [CELL, SMALLEST_CELL] = [0.3, 3];
/** A tint is darker than this share of the paper's tone. */
const PALEST = 0.92;
/** Neighbouring cells of one tint differ by no more, even in a noisy scan. */
const SIMILAR_TONE = 12;
/** The share of a tint's cells that must be of one flat tone. Print and photographs have fewer. */
const MIN_FLAT = 0.35;
/** A shadow fades into the paper along more than this share of its outline. */
const MAX_SOFT_OUTLINE = 0.25;
/** Print on a tint is darker than this share of its tone. */
export const DARK_PRINT = 0.7;

/** The threshold above which a pixel on a tint counts as light print. */
export const lightPrintOn = ({ tone, paper }: Tones): number => tone + 0.45 * (paper - tone);

/** Writes the lightest and the darkest corner of a row of cells, where they are not all white. */
function measureRow(
  { width, pixels }: GrayImage,
  side: number,
  row: number,
  lightest: GrayImage,
  darkest: Uint8Array,
): void {
  const below = (side - 1) * width;
  const end = (row + 1) * lightest.width;
  for (let at = row * side * width, cell = row * lightest.width; cell < end; cell++, at += side) {
    const a = pixels[at]!;
    const b = pixels[at + side - 1]!;
    const c = pixels[at + below]!;
    const d = pixels[at + below + side - 1]!;
    if ((a & b & c & d) === 255) continue;
    lightest.pixels[cell] = Math.max(a, b, c, d);
    darkest[cell] = Math.min(a, b, c, d);
  }
}

/** Each cell's lightest and darkest corner. The first image hides thin dark print, and the second light print. */
function cellsOf(image: GrayImage, side: number): [GrayImage, GrayImage] {
  const [columns, rows] = [Math.floor(image.width / side), Math.floor(image.height / side)];
  const [lightest, darkest] = [blank(columns, rows), blank(columns, rows)];
  for (let row = 0; row < rows; row++) measureRow(image, side, row, lightest, darkest.pixels);
  return [lightest, darkest];
}

/** An image in cells. */
interface Grid {
  side: number;
  /** The darkest and the palest tone that a tint can have. */
  range: [number, number];
  isFlat: (cell: number) => boolean;
}

/** The first cell from `from` on whose tone lies in a range, or else the number of cells. */
function nextBetween(tones: Uint8Array, from: number, darkest: number, palest: number): number {
  while (from < tones.length && (tones[from]! > palest || tones[from]! < darkest)) from++;
  return from;
}

/** The cells that a flood fill reached, and how many steps out of them lead to a similar cell or a far lighter one. */
interface Flood {
  members: number[];
  soft: number;
  sharp: number;
  /** The sum of the tones beyond the sharp steps. */
  papers: number;
}

/** Flood-fills from the cell `first`. `steps` are the index offsets of a cell's neighbours. */
function flood(tones: Uint8Array, steps: readonly number[], seen: Uint8Array, first: number, palest: number): Flood {
  const found = { members: [first], soft: 0, sharp: 0, papers: 0 };
  const { members } = found;
  seen[first] = 1;
  for (let next = 0; next < members.length; next++) {
    const cell = members[next]!;
    for (let way = 0; way < steps.length; way++) {
      const other = cell + steps[way]!;
      if (other < 0 || other >= tones.length || seen[other]) continue;
      const isAlike = Math.abs(tones[other]! - tones[cell]!) <= SIMILAR_TONE;
      if (isAlike && tones[other]! <= palest) {
        seen[other] = 1;
        members.push(other);
      } else if (isAlike) found.soft++;
      else if (tones[other]! > tones[cell]!) {
        found.sharp++;
        // The next cell may still lie partly on the tint.
        found.papers += Math.max(tones[other]!, tones[other + steps[way]!] ?? 0);
      }
    }
  }
  return found;
}

/** Finds the tints in an image of cell tones. `isMarked` tells whether a cell of a tint has print on it. */
function tintsIn(
  { width, height, pixels }: GrayImage,
  { side, range: [darkest, palest], isFlat }: Grid,
  minArea: number,
  isMarked: (cell: number, tint: Tones) => boolean,
): Tint[] {
  const steps = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
  const seen = new Uint8Array(pixels.length);
  const tints: Tint[] = [];
  for (let first = 0; (first = nextBetween(pixels, first, darkest, palest)) < pixels.length; first++) {
    if (seen[first] || !isFlat(first)) continue;
    const { members, soft, sharp, papers } = flood(pixels, steps, seen, first, palest);
    const count = members.length;
    if (count * side ** 2 < minArea || sharp === 0 || soft > MAX_SOFT_OUTLINE * (soft + sharp)) continue;

    if (members.filter(isFlat).length < MIN_FLAT * count) continue;
    const tones = Uint8Array.from(members, (cell) => pixels[cell]!);
    const tint = { tone: tonesAt(tones, [0.5])[0]!, paper: papers / sharp };
    let [left, maxX, top, maxY, marked] = [width, 0, height, 0, 0];
    for (const cell of members) {
      left = Math.min(left, cell % width);
      maxX = Math.max(maxX, (cell % width) + 1);
      top = Math.min(top, Math.floor(cell / width));
      maxY = Math.max(maxY, Math.floor(cell / width) + 1);
      if (isMarked(cell, tint)) marked++;
    }
    if (maxX - left === width && maxY - top === height) continue;
    // The tint's outline lies within the cells around it.
    const [x, y] = [Math.max(0, left - 1) * side, Math.max(0, top - 1) * side];
    const box = { x, y, width: Math.min(width, maxX + 1) * side - x, height: Math.min(height, maxY + 1) * side - y };
    tints.push({ ...box, ...tint, area: count * side ** 2, marked: marked * side ** 2 });
  }
  return tints;
}

/** Finds an image's tints twice: as backgrounds of dark print, and as backgrounds of light print. */
export function findTints(image: GrayImage, glyphSize: number): { underDark: Tint[]; underLight: Tint[] } {
  const side = Math.max(SMALLEST_CELL, Math.round(CELL * glyphSize));
  const [lightest, darkest] = cellsOf(image, side);
  const paper = tonesAt(lightest.pixels, [0.85])[0]!;
  // Anything darker is ink. Print does not show on it, and light print on it is found among the blobs.
  const range: [number, number] = [Math.ceil(0.2 * paper), Math.floor(PALEST * paper)];
  const grid = {
    side,
    range,
    isFlat: (cell: number) => lightest.pixels[cell]! - darkest.pixels[cell]! <= 2 * SIMILAR_TONE,
  };
  const { width } = darkest;
  const isInside = (cell: number, tone: number): boolean =>
    [-1, 1, -width, width].every((step) => darkest.pixels[cell + step]! <= tone + SIMILAR_TONE);
  const hasDarkPrint = (cell: number, { tone }: Tones): boolean => darkest.pixels[cell]! < DARK_PRINT * tone;
  // A cell on a tint's outline has a corner on the paper, which is not print.
  const hasLightPrint = (cell: number, tint: Tones): boolean =>
    lightest.pixels[cell]! > lightPrintOn(tint) && isInside(cell, tint.tone);
  return {
    underDark: tintsIn(lightest, grid, glyphSize ** 2, hasDarkPrint),
    underLight: tintsIn(darkest, grid, 3 * glyphSize ** 2, hasLightPrint),
  };
}
