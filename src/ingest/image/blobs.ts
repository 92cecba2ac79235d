import type { Box } from '../../domain/box.js';
import { Runs } from './runs.js';

/** A connected component of ink. */
export class Blob implements Box {
  width = 0;
  height = 0;
  area = 0;

  /** Its runs are a linked list within `all`: `first` is the head, and `next` gives each run's successor, or 0. */
  constructor(
    public x: number,
    public y: number,
    private readonly all: Int32Array,
    private readonly next: Int32Array,
    private readonly first: number,
  ) {}

  /** Built anew on each call, since few blobs are ever asked for their runs. */
  runs(): Runs {
    const { all, next } = this;
    const runs = new Runs(2 * this.height);
    let run = this.first;
    do runs.add(all[3 * run]!, all[3 * run + 1]!, all[3 * run + 2]!);
    while ((run = next[run]!) !== 0);
    return runs;
  }
}

/** The "find" of a union-find, with path halving. */
export function rootOf(parents: Int32Array, index: number): number {
  while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
  return index;
}

/** Gives each run a parent in its blob that comes before it. A blob's first run is its own parent. */
function unionRuns(values: Int32Array, parents: Int32Array): void {
  for (let run = 0, above = 0; run < parents.length; run++) {
    const rowAbove = values[3 * run]! - 1;
    const start = values[3 * run + 1]!;
    const end = values[3 * run + 2]!;
    while (values[3 * above]! < rowAbove || (values[3 * above] === rowAbove && values[3 * above + 2]! < start)) above++;
    let root = (parents[run] = run);
    for (let other = above; values[3 * other] === rowAbove && values[3 * other + 1]! <= end; other++) {
      const otherRoot = rootOf(parents, other);
      const later = Math.max(root, otherRoot);
      parents[later] = root = Math.min(root, otherRoot);
    }
  }
}

/** Creates the blobs, and replaces each run's parent in `links` with its blob's index. */
function createBlobs(values: Int32Array, links: Int32Array, blobs: Blob[]): void {
  for (let run = 0; run < links.length; run++) {
    const row = values[3 * run]!;
    const start = values[3 * run + 1]!;
    const end = values[3 * run + 2]!;
    const parent = links[run]!;
    const number = parent === run ? blobs.push(new Blob(start, row, values, links, run)) - 1 : links[parent]!;
    links[run] = number;
    const blob = blobs[number]!;
    const maxX = Math.max(blob.x + blob.width, end);
    blob.x = Math.min(blob.x, start);
    blob.width = maxX - blob.x;
    blob.height = row + 1 - blob.y;
    blob.area += end - start;
  }
}

/** Replaces each run's blob index in `links` with the next run of the same blob. */
function linkRuns(links: Int32Array, following: Int32Array): void {
  for (let run = links.length - 1; run >= 0; run--) {
    const number = links[run]!;
    links[run] = following[number]!;
    following[number] = run;
  }
}

/** Finds the 8-connected components of some runs. */
export function blobsOf({ values, count }: Runs): Blob[] {
  const links = new Int32Array(count);
  const blobs: Blob[] = [];
  unionRuns(values, links);
  createBlobs(values, links, blobs);
  linkRuns(links, new Int32Array(blobs.length));
  return blobs;
}

/** The share of its box that a blob covers. */
export const fillRatio = (blob: Blob): number => blob.area / (blob.width * blob.height);
