import { type Ink, inkAt, type PlacedInk, trimmed, type UprightInk } from './ink.js';
import type { LineGeometry } from './line-geometry.js';

/** A straightened image has this many pixels for each of the network's, so that distorting it does not blur it. */
export const OVERSAMPLING = 1.5;
/** In input pixels. At this spread, ascenders and descenders just fit the input's 48 rows. */
const SPREAD = 5.6;
/** In input pixels. It gives a letter about three of the network's frames, however cramped the hand. */
const PITCH = 7.4;
/** Rows kept above and below the middle: more than the input shows, for distortions that shrink. */
const HALF_HEIGHT = 46;
/** Below this share of a full stroke, a pixel is paper. */
const PAPER = 0.18;

/** Straightened pixels for each page pixel. */
export function scalesOf({ spread, pitch }: LineGeometry): { across: number; down: number } {
  const down = (SPREAD * OVERSAMPLING) / spread;
  return { down, across: Math.min(1.7 * down, Math.max(0.5 * down, (PITCH * OVERSAMPLING) / pitch)) };
}

/** Where a point of the page lies in the straightened line. */
export function uprightPoint(geometry: LineGeometry, x: number, y: number): [number, number] {
  const { across, down } = scalesOf(geometry);
  const below = y - geometry.middle(x);
  return [(x + geometry.slant * below) * across, below * down];
}

/** Which cells of side `reach` have ink in or beside them, with a border of one cell. */
function inkedCells({ width, height, pixels }: Ink, reach: number): { cells: Uint8Array; columns: number } {
  const columns = Math.ceil(width / reach) + 2;
  const cells = new Uint8Array(columns * (Math.ceil(height / reach) + 2));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!pixels[y * width + x]) continue;
      const column = (x / reach) | 0;
      for (let at = ((y / reach) | 0) * columns + column, rows = 3; rows--; at += columns) {
        cells[at] = cells[at + 1] = cells[at + 2] = 1;
      }
      x = (column + 1) * reach - 1;
    }
  }
  return { cells, columns };
}

/** Removes the slope, slant, size and ink colour that set one hand apart from another. */
export function straighten({ ink, box }: PlacedInk, geometry: LineGeometry): UprightInk {
  const { across, down } = scalesOf(geometry);
  const corners = [0, 0.5, 1].flatMap((along) =>
    [0, 1].map((side) => uprightPoint(geometry, box.x + along * box.width, box.y + side * box.height)),
  );
  const left = Math.floor(Math.min(...corners.map(([x]) => x))) - 1;
  const width = Math.ceil(Math.max(...corners.map(([x]) => x))) + 1 - left;
  const top = Math.max(-HALF_HEIGHT, Math.floor(Math.min(...corners.map(([, y]) => y))) - 1);
  const height = Math.max(0, Math.min(HALF_HEIGHT, Math.ceil(Math.max(...corners.map(([, y]) => y))) + 1) - top);

  const [perX, perY] = [ink.width / box.width, ink.height / box.height];
  const samples = Math.max(1, Math.round(Math.max(perX / across, perY / down)));
  // A point of the result comes from x = firstX + column × xStep + row × xLean, and y = tops[x] + row × yStep.
  const [xStep, xLean, yStep] = [perX / across, (-geometry.slant * perX) / down, perY / down];
  const [firstX, lastColumn] = [left * xStep + top * xLean - box.x * perX, ink.width - 1];
  const tops = new Float64Array(ink.width).map(
    (_, x) => (geometry.middle(box.x + (x + 0.5) / perX) - box.y) * perY + top * yStep,
  );
  const reach = samples + 2;
  const { cells, columns } = inkedCells(ink, reach);
  const full = geometry.darkness * samples ** 2;
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const centreX = firstX + (column + 0.5) * xStep + (row + 0.5) * xLean;
      const centreY = tops[Math.min(lastColumn, Math.max(0, centreX | 0))]! + (row + 0.5) * yStep;
      // Most of a line is paper, and needs no sampling.
      if (centreY < -reach || !cells[((centreY / reach + 1) | 0) * columns + ((centreX / reach + 1) | 0)]) continue;
      let sum = 0;
      for (let v = row + 0.5 / samples; v < row + 1; v += 1 / samples) {
        for (let u = column + 0.5 / samples; u < column + 1; u += 1 / samples) {
          const x = firstX + u * xStep + v * xLean;
          sum += inkAt(ink, x - 0.5, tops[Math.min(lastColumn, Math.max(0, x | 0))]! + v * yStep - 0.5);
        }
      }
      pixels[row * width + column] = 255 * Math.min(1, Math.max(0, sum / full - PAPER) / (1 - PAPER));
    }
  }
  return trimmed({ width, height, pixels, left, top });
}
