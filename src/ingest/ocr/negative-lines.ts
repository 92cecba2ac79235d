import { bottom, type Box, overlapX, overlapY, right } from '../../domain/box.js';
import { darkerThan } from '../image/binarise.js';
import type { BinarisedScan } from '../image/binarised-scan.js';
import type { Bitmap } from '../image/bitmap.js';
import { type Blob, blobsOf } from '../image/blobs.js';
import { cropped } from '../image/gray-image.js';
import { Runs } from '../image/runs.js';
import { DARK_PRINT, lightPrintOn, type Tint } from '../image/tints.js';
import { findLines, type PrintedLine } from './find-lines.js';

/** The share of ink just above and below light print, and among its letters. Table cells have far less inside. */
const DARK_AROUND = 0.85;
const DARK_AMONG = 0.4;
/** With a greater share of dark print among them, holes in a tint are the white fields of a form. */
const MAX_DARK_PRINT = 0.01;
/** A hole that is this many times taller than wide is a white rule between cells, and no letter. */
const SLENDEREST = 20;

function inkShare(bitmap: Bitmap, box: Box): number {
  const { width, height } = bitmap;
  let sum = 0;
  const [left, maxX] = [Math.max(0, Math.round(box.x)), Math.min(width, right(box))];
  for (let y = Math.max(0, Math.round(box.y)); y < Math.min(height, bottom(box)); y++) {
    for (let x = left; x < maxX; x++) sum += bitmap.at(x, y);
  }
  return sum / (box.width * box.height);
}

/** The holes in a blob that have the size and shape of light letters. */
function holesOf(blob: Blob, glyphSize: number): Blob[] {
  const gaps = new Runs();
  let [lastRow, lastEnd] = [-1, 0];
  blob.runs().forEach((row, start, end) => {
    if (row === lastRow) gaps.add(row, lastEnd, start);
    lastRow = row;
    lastEnd = end;
  });
  return blobsOf(gaps).filter(
    (hole) =>
      hole.height < Math.min(8 * glyphSize, SLENDEREST * hole.width) &&
      hole.width < 8 * Math.max(hole.height, glyphSize),
  );
}

/** The lines formed by the holes in large blobs. */
function linesOnInk(bitmap: Bitmap, blobs: readonly Blob[], glyphSize: number): PrintedLine[] {
  const isGround = (blob: Blob): boolean =>
    blob.height > glyphSize &&
    blob.area > 3 * glyphSize ** 2 &&
    blob.runs().filter((_, start, end) => end - start > 2.5 * glyphSize).count > 3;
  const holes = blobs.filter(isGround).flatMap((blob) => holesOf(blob, glyphSize));
  return findLines(holes, [], glyphSize)
    .filter(({ box, kind }) => {
      if (kind !== 'level') return false;
      const edges = [box.y - 2, bottom(box)].map((y) => inkShare(bitmap, { ...box, y, height: 2 }));
      return Math.min(...edges) > DARK_AROUND && inkShare(bitmap, box) > DARK_AMONG;
    })
    .map((line) => ({ ...line, kind: 'negative' }));
}

/** The page's threshold treats a grey or coloured band as paper, so each band is thresholded again by itself. */
function linesOnTint({ image, glyphSize }: BinarisedScan, tint: Tint): PrintedLine[] {
  const part = cropped(image, tint);
  const ground = darkerThan(lightPrintOn(tint), part);
  const lines = linesOnInk(ground, blobsOf(ground.runs()), glyphSize);
  const dark = lines.length > 0 ? darkerThan(DARK_PRINT * tint.tone, part) : ground;
  const placed = ({ x, y, width, height }: Box): Box => ({ x: x + tint.x, y: y + tint.y, width, height });
  return lines
    .filter(({ box }) => inkShare(dark, box) < MAX_DARK_PRINT)
    .map((line) => ({ ...line, box: placed(line.box), glyphs: line.glyphs.map(placed) }));
}

/** One hole in a dark shape is seldom a letter. It counts only in a row with words, as a unit does in its cell. */
const isLone = ({ glyphs, box }: PrintedLine): boolean => glyphs.length < 2 && box.width < 2 * box.height;
const isInRow = (lone: Box, row: Box): boolean => overlapY(lone, row) > Math.max(0.8 * lone.height, 0.6 * row.height);

/** Light print on black, grey or coloured bands, as in the heads of tables and in logos. */
export function findNegativeLines(scan: BinarisedScan): PrintedLine[] {
  const { bitmap, blobs, glyphSize, tints } = scan;
  let lines = linesOnInk(bitmap, blobs, glyphSize);
  for (const tint of tints.underLight.filter(({ marked }) => marked >= glyphSize ** 2 / 4)) {
    for (const line of linesOnTint(scan, tint)) {
      // A dark grey is ink only beside the light print, so the page's threshold may have found a part of the line.
      const isSameLine = ({ box }: PrintedLine): boolean =>
        overlapX(box, line.box) > 0 && overlapY(box, line.box) > box.height / 2;
      lines = [...lines.filter((other) => !isSameLine(other)), line];
    }
  }
  const withWords = lines.filter((line) => !isLone(line));
  return lines.filter((line) => !isLone(line) || withWords.some(({ box }) => isInRow(line.box, box)));
}
