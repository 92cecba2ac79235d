import type { Component } from './components.js';

/** The centre of a line of writing: a crest of the blurred ink. */
export interface Ridge {
  /** Its height on the page at `x`, or undefined beyond its ends. */
  at(x: number): number | undefined;
}

// Lengths are in grid cells. A typical component is this many cells high.
const CELLS = 5;
/** Blurred three times by boxes of these radii, a line's words run together and stay apart from the next line. */
const [ALONG, ACROSS] = [10, 1];
/** Of two crests that are closer than this, the weaker is a row of ascenders or descenders. */
const MIN_LINE_DISTANCE = 4;
/** Below this share of inked pixels, a crest is dust. */
const MIN_DENSITY = 0.006;
/** The slopes to try, from level outwards: up to 17° either way. */
const SLOPES = Array.from({ length: 41 }, (_, i) => (i % 2 ? i + 1 : -i) * 0.0075);

/** The slope at which the ink falls into the fewest, fullest rows. */
export function slopeOf(components: readonly Component[], size: number): number {
  const runs = components.flatMap((component) => component.runs);
  const some = runs.filter((_, i) => i % Math.ceil(runs.length / 20_000) === 0);
  const reach = some.reduce((most, { row: y, end }) => Math.max(most, y, end), 0);
  const scores = SLOPES.map((slope) => {
    const rows = new Float64Array(Math.ceil((2 * reach * CELLS) / size) + 1);
    for (const { row: y, start, end } of some)
      rows[Math.floor(((y - slope * start + reach / 2) * CELLS) / size)]! += end - start;
    return rows.reduce((sum, ink) => sum + ink * ink, 0);
  });
  return SLOPES[scores.indexOf(Math.max(...scores))]!;
}

function blurred(grid: Float32Array, step: number, radius: number): Float32Array {
  const result = new Float32Array(grid.length);
  for (let first = 0; first < step; first++) {
    let sum = 0;
    for (let i = first; i < grid.length + radius * step; i += step) {
      if (i < grid.length) sum += grid[i]!;
      if (i >= (2 * radius + 1) * step) sum -= grid[i - (2 * radius + 1) * step]!;
      if (i >= radius * step) result[i - radius * step] = sum / (2 * radius + 1);
    }
  }
  return result;
}

/** Follows the crests of the blurred ink, so that each line may slope and wave in its own way. */
export function findRidges(components: readonly Component[], size: number, slope: number): Ridge[] {
  const cell = size / CELLS;
  const width = components.reduce((most, { box }) => Math.max(most, box.x + box.width), 0);
  const height = components.reduce((most, { box }) => Math.max(most, box.y + box.height), 0);
  // The margins keep one row's blur from running into the next row's start.
  const [left, top] = [3 * ALONG * cell, Math.abs(slope) * width + 2 * size];
  const [columns, rows] = [Math.ceil((width + 2 * left) / cell), Math.ceil((height + 2 * top) / cell)];
  let grid: Float32Array = new Float32Array(columns * rows);
  for (const { runs } of components) {
    for (const { row: y, start, end } of runs) {
      const x = (start + end) / 2;
      // A long run is a crossbar or an underline, and says little of where the line lies.
      const ink = Math.min(end - start, size / 2) / cell ** 2;
      grid[Math.floor((y - slope * x + top) / cell) * columns + Math.floor((x + left) / cell)]! += ink;
    }
  }
  for (let pass = 0; pass < 3; pass++) grid = blurred(blurred(grid, 1, ALONG), columns, ACROSS);

  const isCrest = (at: number): boolean => {
    if (grid[at]! < MIN_DENSITY) return false;
    for (let step = columns; step <= MIN_LINE_DISTANCE * columns; step += columns) {
      if (grid[at - step]! >= grid[at]! || grid[at + step]! > grid[at]!) return false;
    }
    return true;
  };
  const crests: { first: number; rows: number[] }[] = [];
  let open = new Map<number, number[]>();
  for (let column = 0; column < columns; column++) {
    const next = new Map<number, number[]>();
    for (let row = MIN_LINE_DISTANCE; row < rows - MIN_LINE_DISTANCE; row++) {
      if (!isCrest(row * columns + column)) continue;
      const from = [0, -1, 1, -2, 2, -3, 3].map((step) => row + step).find((other) => open.has(other));
      const crest = from === undefined ? [] : open.get(from)!;
      if (from === undefined) crests.push({ first: column, rows: crest });
      else open.delete(from);
      crest.push(row);
      next.set(row, crest);
    }
    open = next;
  }
  return crests
    .filter((crest) => crest.rows.length >= ALONG)
    .map((crest) => ({
      at(x) {
        // A crest ends early beside a stronger one, so it is extended a little.
        const along = Math.floor((x + left) / cell) - crest.first;
        const row = crest.rows[Math.min(crest.rows.length - 1, Math.max(0, along))]!;
        return along < -ALONG || along >= crest.rows.length + ALONG ? undefined : (row + 0.5) * cell - top + slope * x;
      },
    }));
}
