import { type Box, overlapX, overlapY } from '../../domain/box.js';
import { BoxGrid } from '../image/box-grid.js';
import { separateRules, withoutBarcodes } from '../image/rules.js';
import type { Sheet } from '../image/sheet.js';
import { findLines, type PrintedLine } from './find-lines.js';
import { findNegativeLines } from './negative-lines.js';

/** A line this much taller than any of its glyphs is steep, or is no line. */
const HEAP = 2;

/** Lines of print lie apart, but those found in a photograph or in grain lie across each other. */
function withoutTangles(lines: readonly PrintedLine[], glyphSize: number): PrintedLine[] {
  const grid = new BoxGrid(
    lines.filter((line) => line.kind === 'level').map((line) => line.box),
    4 * glyphSize,
  );
  const crosses = (a: Box, b: Box): boolean =>
    a !== b && overlapX(a, b) > Math.min(a.width, b.width) / 2 && overlapY(a, b) > Math.min(a.height, b.height) / 2;
  return lines.filter(({ box, glyphs, kind }) => {
    const tallest = glyphs.reduce((most, glyph) => Math.max(most, glyph.height), 0);
    const isHeap = kind === 'level' && box.height > HEAP * tallest;
    return !isHeap || !grid.near(box, 0, 0).some((other) => crosses(box, other));
  });
}

/** The lines of print and the ruling lines of an upright sheet. */
export function findPrint(sheet: Sheet): { lines: PrintedLine[]; rules: Box[] } {
  const { glyphSize } = sheet;
  const negative = findNegativeLines(sheet);
  const grid = new BoxGrid(
    negative.map((line) => line.box),
    4 * glyphSize,
  );
  // The dark ground of light print, and the insides of its letters, are no glyphs.
  const isGround = (blob: Box): boolean =>
    grid
      .near(blob, 0, 0)
      .some((line) => overlapX(line, blob) > 0 && overlapY(line, blob) > Math.min(line.height, blob.height) / 2);
  const { rules, rest } = separateRules(withoutBarcodes(sheet.blobs, glyphSize), glyphSize);
  const found = findLines(
    rest.filter((blob) => !isGround(blob)),
    rules,
    glyphSize,
  );
  const lines = withoutTangles(found, glyphSize);
  return { lines: [...lines, ...negative].sort((a, b) => a.box.y - b.box.y), rules };
}
