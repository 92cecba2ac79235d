import type { Box } from '../../domain/box.js';
import type { Bitmap } from './binarise.js';

/** Pixels of one row, from `start` up to but not including `end`. */
export interface Run {
  row: number;
  start: number;
  end: number;
}

/** A connected patch of ink. */
export interface Blob extends Box {
  area: number;
  runs: Run[];
}

/** The runs of ink, row by row from the left. */
export function runsOf({ width, height, ink }: Bitmap): Run[] {
  const runs: Run[] = [];
  let [row, rowStart] = [0, 0];
  // Buffer's indexOf is memchr, which crosses blank paper far faster than a loop.
  const bytes = Buffer.from(ink.buffer, ink.byteOffset, width * height);
  for (let at = bytes.indexOf(1); at >= 0;) {
    while (at >= rowStart + width) [row, rowStart] = [row + 1, rowStart + width];
    const start = at;
    while (at < rowStart + width && ink[at] === 1) at++;
    runs.push({ row, start: start - rowStart, end: at - rowStart });
    const near = Math.min(bytes.length, at + 32);
    while (at < near && ink[at] === 0) at++;
    if (at === near) at = bytes.indexOf(1, at);
  }
  return runs;
}

/** Joins runs, given row by row from the left, that touch at an edge or a corner. */
export function blobsOf(runs: readonly Run[]): Blob[] {
  const parents = new Int32Array(runs.length);
  const root = (index: number): number => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
    return index;
  };
  for (let index = 0, above = 0; index < runs.length; index++) {
    const { row, start, end } = runs[index]!;
    parents[index] = index;
    while (runs[above]!.row < row - 1 || (runs[above]!.row === row - 1 && runs[above]!.end < start)) above++;
    for (let other = above; runs[other]!.row === row - 1 && runs[other]!.start <= end; other++) {
      const a = root(index);
      const b = root(other);
      parents[Math.max(a, b)] = Math.min(a, b);
    }
  }
  const blobs: Blob[] = [];
  const numbers = new Int32Array(runs.length);
  runs.forEach((run, index) => {
    const first = root(index);
    if (first === index) {
      numbers[index] = blobs.push({ x: run.start, y: run.row, width: 0, height: 0, area: 0, runs: [] }) - 1;
    }
    const blob = blobs[numbers[first]!]!;
    const far = Math.max(blob.x + blob.width, run.end);
    blob.x = Math.min(blob.x, run.start);
    blob.width = far - blob.x;
    blob.height = run.row + 1 - blob.y;
    blob.area += run.end - run.start;
    blob.runs.push(run);
  });
  return blobs;
}

/** The share of its box that a blob covers. */
export const fill = (blob: Blob): number => blob.area / (blob.width * blob.height);
