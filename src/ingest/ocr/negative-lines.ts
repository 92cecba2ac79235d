import { type Box, bottom, right } from '../../domain/box.js';
import type { Bitmap } from '../image/binarise.js';
import { type Blob, blobsOf, type Run } from '../image/blobs.js';
import type { Sheet } from '../image/sheet.js';
import { findLines, type PrintedLine } from './find-lines.js';

/** The share of ink just above and below light print, and among its letters. The cells of a table have far less inside. */
const DARK_AROUND = 0.85;
const DARK_AMONG = 0.4;

function inkShare({ width, height, ink }: Bitmap, box: Box): number {
  let sum = 0;
  const [left, far] = [Math.max(0, Math.round(box.x)), Math.min(width, right(box))];
  for (let y = Math.max(0, Math.round(box.y)); y < Math.min(height, bottom(box)); y++) {
    for (let x = left; x < far; x++) sum += ink[y * width + x]!;
  }
  return sum / (box.width * box.height);
}

/** The paper between a blob's runs, as far as it could be the strokes of letters. */
function holesOf({ runs }: Blob, glyphSize: number): Blob[] {
  const gaps: Run[] = [];
  runs.forEach(({ row, start }, at) => {
    const before = runs[at - 1];
    if (before?.row === row) gaps.push({ row, start: before.end, end: start });
  });
  return blobsOf(gaps).filter(
    (hole) => hole.height < 8 * glyphSize && hole.width < 8 * Math.max(hole.height, glyphSize),
  );
}

/** Light print on dark bands, as in the heads of tables and in logos. */
export function findNegativeLines({ bitmap, blobs, glyphSize }: Sheet): PrintedLine[] {
  const isGround = (blob: Blob): boolean =>
    blob.height > glyphSize &&
    blob.area > 3 * glyphSize ** 2 &&
    blob.runs.filter((run) => run.end - run.start > 2.5 * glyphSize).length > 3;
  const holes = blobs.filter(isGround).flatMap((blob) => holesOf(blob, glyphSize));
  return findLines(holes, [], glyphSize)
    .filter(({ box, glyphs, kind }) => {
      if (kind !== 'level' || (glyphs.length < 2 && box.width < 2 * box.height)) return false;
      const edges = [box.y - 2, bottom(box)].map((y) => inkShare(bitmap, { ...box, y, height: 2 }));
      return Math.min(...edges) > DARK_AROUND && inkShare(bitmap, box) > DARK_AMONG;
    })
    .map((line) => ({ ...line, kind: 'negative' }));
}
