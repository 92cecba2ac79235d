import { type Box, enclosing } from '../../domain/box.js';
import { groupedBy } from '../../domain/grouped-by.js';
import type { PlacedInk } from '../../ml/handwriting/ink.js';
import { blobsOf } from '../image/blobs.js';
import { packed, type Run, unpacked } from '../image/runs.js';
import type { PageInk } from './page-ink.js';

/** A connected component of ink: a letter, a few joined letters, or a dot. */
export interface Component {
  runs: Run[];
  box: Box;
  area: number;
  /** Its centre of mass. */
  x: number;
  y: number;
}

/** `runs` must be in order from the top. */
function componentOf(runs: Run[]): Component {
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

/** Splits runs into one component for each key. */
export const componentsBy = <Key>(runs: readonly Run[], keyOf: (run: Run) => Key): Map<Key, Component> =>
  new Map([...groupedBy(runs, keyOf)].map(([key, own]) => [key, componentOf(own)]));

export const findComponents = (runs: readonly Run[]): Component[] =>
  blobsOf(packed(runs)).map((blob) => componentOf(unpacked(blob.runs())));

/** An image of these components alone, with the soft edges that binarising cut off. */
export function imageOf(page: PageInk, components: readonly Component[]): PlacedInk {
  const inner = enclosing(components);
  const box = { x: inner.x - 1, y: inner.y - 1, width: inner.width + 2, height: inner.height + 2 };
  const pixels = new Uint8Array(box.width * box.height);
  for (const { runs } of components) {
    for (const run of runs) {
      const [from, to] = [Math.max(0, run.start - 1), Math.min(page.width, run.end + 1)];
      for (let y = Math.max(0, run.row - 1); y < Math.min(page.height, run.row + 2); y++) {
        for (let x = from; x < to; x++) pixels[(y - box.y) * box.width + x - box.x] = page.pixels[y * page.width + x]!;
      }
    }
  }
  return { ink: { width: box.width, height: box.height, pixels }, box };
}
