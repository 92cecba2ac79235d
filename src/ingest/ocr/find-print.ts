import { type Box, overlapX, overlapY } from '../../domain/box.js';
import { BoxGrid } from '../image/box-grid.js';
import { separateRules, withoutBarcodes } from '../image/rules.js';
import type { Sheet } from '../image/sheet.js';
import { findLines, type PrintedLine } from './find-lines.js';
import { findNegativeLines } from './negative-lines.js';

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
  const lines = findLines(
    rest.filter((blob) => !isGround(blob)),
    rules,
    glyphSize,
  );
  return { lines: [...lines, ...negative].sort((a, b) => a.box.y - b.box.y), rules };
}
