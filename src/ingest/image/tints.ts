import type { Box } from '../../domain/box.js';
import { blank, type GrayImage } from './gray-image.js';
import { tonesAt } from './tones.js';

/** An area of one flat tone that is darker than the paper and has sharp edges: a band, a cell, or a watermark's letter. */
export interface Tint extends Box {
  tone: number;
  /** The tone of the paper around it. */
  paper: number;
  /** In pixels, like `marked`. */
  area: number;
  /** How much of it is printed on. */
  marked: number;
}

/** The side of the cells in which tones are taken, in glyph heights and at least in pixels. Strokes of print are thinner. */
const [CELL, SMALLEST_CELL] = [0.3, 3];
/** A tint is darker than this share of the paper's tone. */
const PALEST = 0.92;
/** Neighbouring cells of one tint differ by no more, even in a noisy scan. */
const ALIKE = 12;
/** Print and photographs have alike cells too, but fewer than this share of them are of one tone throughout. */
const LEAST_FLAT = 0.35;
/** A shadow fades into the paper along more than this share of its outline. */
const MOST_SOFT_OUTLINE = 0.25;
/** Print on a tint is darker than this share of its tone. */
export const DARK_PRINT = 0.7;

/** The tone between a tint's and the paper's from which a pixel is light print. */
export const lightPrintOn = ({ tone, paper }: Pick<Tint, 'tone' | 'paper'>): number => tone + 0.45 * (paper - tone);

/** Writes the lightest and the darkest corner of a row of cells, where they are not all white. */
function measureRow(
  { width, pixels }: GrayImage,
  side: number,
  row: number,
  lightest: GrayImage,
  darkest: Uint8Array,
): void {
  const below = (side - 1) * width;
  for (
    let at = row * side * width, cell = row * lightest.width, end = cell + lightest.width;
    cell < end;
    cell++, at += side
  ) {
    const a = pixels[at]!;
    const b = pixels[at + side - 1]!;
    const c = pixels[at + below]!;
    const d = pixels[at + below + side - 1]!;
    if ((a & b & c & d) === 255) continue;
    lightest.pixels[cell] = Math.max(a, b, c, d);
    darkest[cell] = Math.min(a, b, c, d);
  }
}

/** The lightest and the darkest corner of each cell. The first shows no thin dark print, and the second no light print. */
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

/** Cells that hang together, and the steps out of them that lead to an alike cell or to a far lighter one. */
interface Flood {
  members: number[];
  soft: number;
  sharp: number;
  /** The sum of the tones beyond the sharp steps. */
  papers: number;
}

/** `steps` lead to a cell's neighbours. */
function flood(tones: Uint8Array, steps: readonly number[], seen: Uint8Array, first: number, palest: number): Flood {
  const found = { members: [first], soft: 0, sharp: 0, papers: 0 };
  const { members } = found;
  seen[first] = 1;
  for (let next = 0; next < members.length; next++) {
    const cell = members[next]!;
    for (let way = 0; way < steps.length; way++) {
      const other = cell + steps[way]!;
      if (other < 0 || other >= tones.length || seen[other]) continue;
      const isAlike = Math.abs(tones[other]! - tones[cell]!) <= ALIKE;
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

/** Floods the cells of `ground` that are alike. `isMarked` tells whether a cell of a tint is printed on. */
function flooded(
  { width, height, pixels }: GrayImage,
  { side, range: [darkest, palest], isFlat }: Grid,
  leastArea: number,
  isMarked: (cell: number, tint: Pick<Tint, 'tone' | 'paper'>) => boolean,
): Tint[] {
  const steps = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
  const seen = new Uint8Array(pixels.length);
  const tints: Tint[] = [];
  for (let first = 0; (first = nextBetween(pixels, first, darkest, palest)) < pixels.length; first++) {
    if (seen[first] || !isFlat(first)) continue;
    const { members, soft, sharp, papers } = flood(pixels, steps, seen, first, palest);
    const count = members.length;
    if (count * side ** 2 < leastArea || sharp === 0 || soft > MOST_SOFT_OUTLINE * (soft + sharp)) continue;

    if (members.filter(isFlat).length < LEAST_FLAT * count) continue;
    const tones = Uint8Array.from(members, (cell) => pixels[cell]!);
    const tint = { tone: tonesAt({ width: count, height: 1, pixels: tones }, [0.5])[0]!, paper: papers / sharp };
    let [left, far, top, low, marked] = [width, 0, height, 0, 0];
    for (const cell of members) {
      left = Math.min(left, cell % width);
      far = Math.max(far, (cell % width) + 1);
      top = Math.min(top, Math.floor(cell / width));
      low = Math.max(low, Math.floor(cell / width) + 1);
      if (isMarked(cell, tint)) marked++;
    }
    if (far - left === width && low - top === height) continue;
    // The tint's outline lies within the cells around it.
    const [x, y] = [Math.max(0, left - 1) * side, Math.max(0, top - 1) * side];
    const box = { x, y, width: Math.min(width, far + 1) * side - x, height: Math.min(height, low + 1) * side - y };
    tints.push({ ...box, ...tint, area: count * side ** 2, marked: marked * side ** 2 });
  }
  return tints;
}

/** The tints of an image twice over: as the grounds of dark print, and of light print. */
export function findTints(image: GrayImage, glyphSize: number): { underDark: Tint[]; underLight: Tint[] } {
  const side = Math.max(SMALLEST_CELL, Math.round(CELL * glyphSize));
  const [lightest, darkest] = cellsOf(image, side);
  const paper = tonesAt(lightest, [0.85])[0]!;
  // Anything darker is ink. Print does not show on it, and light print on it is found among the blobs.
  const range: [number, number] = [Math.ceil(0.2 * paper), Math.floor(PALEST * paper)];
  const grid = { side, range, isFlat: (cell: number) => lightest.pixels[cell]! - darkest.pixels[cell]! <= 2 * ALIKE };
  const { width } = darkest;
  const isInside = (cell: number, tone: number): boolean =>
    [-1, 1, -width, width].every((step) => darkest.pixels[cell + step]! <= tone + ALIKE);
  return {
    underDark: flooded(lightest, grid, glyphSize ** 2, (cell, { tone }) => darkest.pixels[cell]! < DARK_PRINT * tone),
    // A cell on a tint's outline has a corner on the paper, which is no print.
    underLight: flooded(
      darkest,
      grid,
      3 * glyphSize ** 2,
      (cell, tint) => lightest.pixels[cell]! > lightPrintOn(tint) && isInside(cell, tint.tone),
    ),
  };
}
