import { type Box, enclosing } from '../../domain/box.js';
import type { Piece } from '../../ml/handwriting/ink.js';
import { blobsOf } from '../image/blobs.js';
import { packed, type Run, unpacked } from '../image/runs.js';
import type { PageInk } from './page-ink.js';

/** Ink that hangs together: a letter, a few joined letters, or a dot. */
export interface Blot {
  runs: Run[];
  box: Box;
  area: number;
  /** Its centre of mass. */
  x: number;
  y: number;
}

/** `runs` go from the top. */
function blotOf(runs: Run[]): Blot {
  let [left, right, area, x, y] = [Infinity, 0, 0, 0, 0];
  for (const run of runs) {
    const length = run.end - run.start;
    left = Math.min(left, run.start);
    right = Math.max(right, run.end);
    area += length;
    x += (length * (run.start + run.end)) / 2;
    y += length * (run.row + 0.5);
  }
  const box = { x: left, y: runs[0]!.row, width: right - left, height: runs.at(-1)!.row + 1 - runs[0]!.row };
  return { runs, box, area, x: x / area, y: y / area };
}

/** Divides runs by a key of each. */
export function blotsBy<Key>(runs: readonly Run[], keyOf: (run: Run) => Key): Map<Key, Blot> {
  const groups = new Map<Key, Run[]>();
  runs.forEach((run) => {
    const key = keyOf(run);
    if (!groups.get(key)?.push(run)) groups.set(key, [run]);
  });
  return new Map([...groups].map(([key, own]) => [key, blotOf(own)]));
}

export const findBlots = (runs: readonly Run[]): Blot[] =>
  blobsOf(packed(runs)).map((blob) => blotOf(unpacked(blob.runs())));

/** The blots alone on blank paper, with the soft edges that the threshold cut off. */
export function pieceOf(page: PageInk, blots: readonly Blot[]): Piece {
  const inner = enclosing(blots);
  const box = { x: inner.x - 1, y: inner.y - 1, width: inner.width + 2, height: inner.height + 2 };
  const pixels = new Uint8Array(box.width * box.height);
  for (const { runs } of blots) {
    for (const run of runs) {
      const [from, to] = [Math.max(0, run.start - 1), Math.min(page.width, run.end + 1)];
      for (let y = Math.max(0, run.row - 1); y < Math.min(page.height, run.row + 2); y++) {
        for (let x = from; x < to; x++) pixels[(y - box.y) * box.width + x - box.x] = page.pixels[y * page.width + x]!;
      }
    }
  }
  return { ink: { width: box.width, height: box.height, pixels }, box };
}
