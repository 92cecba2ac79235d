import { type Box, overlapX, overlapY } from '../../domain/box.js';
import type { BinarisedScan } from '../image/binarised-scan.js';
import { BoxGrid } from '../image/box-grid.js';
import { separateRules, withoutBarcodes } from '../image/rules.js';
import { findLines, type PrintedLine } from './find-lines.js';
import { findNegativeLines } from './negative-lines.js';

/** A scan in one orientation, with the lines of print and the rules that were found in it. */
export interface ScanLayout {
  scan: BinarisedScan;
  lines: PrintedLine[];
  rules: Box[];
}

/** A line this many times taller than any of its glyphs is steep, or is not a line. */
const MAX_LINE_HEIGHT = 2;

/** Drops the false lines of photographs and grain, which cross each other as lines of print never do. */
function withoutCrossingLines(lines: readonly PrintedLine[], glyphSize: number): PrintedLine[] {
  const boxes = lines.filter((line) => line.kind === 'level').map((line) => line.box);
  const grid = new BoxGrid(boxes, 4 * glyphSize);
  const crosses = (a: Box, b: Box): boolean =>
    a !== b && overlapX(a, b) > Math.min(a.width, b.width) / 2 && overlapY(a, b) > Math.min(a.height, b.height) / 2;
  return lines.filter(({ box, glyphs, kind }) => {
    const tallest = glyphs.reduce((most, glyph) => Math.max(most, glyph.height), 0);
    const isTooTall = kind === 'level' && box.height > MAX_LINE_HEIGHT * tallest;
    return !isTooTall || !grid.near(box, 0, 0).some((other) => crosses(box, other));
  });
}

/** Finds the lines of print and the ruling lines of an upright scan. */
export function findPrint(scan: BinarisedScan): ScanLayout {
  const { glyphSize } = scan;
  const negative = findNegativeLines(scan);
  const negativeBoxes = negative.map((line) => line.box);
  const grid = new BoxGrid(negativeBoxes, 4 * glyphSize);
  // The dark background of light print, and the insides of its letters, are not glyphs.
  const isGround = (blob: Box): boolean =>
    grid
      .near(blob, 0, 0)
      .some((line) => overlapX(line, blob) > 0 && overlapY(line, blob) > Math.min(line.height, blob.height) / 2);
  const { rules, rest } = separateRules(withoutBarcodes(scan.blobs, glyphSize), glyphSize);
  const print = rest.filter((blob) => !isGround(blob));
  const lines = withoutCrossingLines(findLines(print, rules, glyphSize), glyphSize);
  return { scan, lines: [...lines, ...negative].sort((a, b) => a.box.y - b.box.y), rules };
}
