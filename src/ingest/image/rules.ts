import { type Box, centreY, overlapY, right, transposed } from '../../domain/box.js';
import { Bitmap } from './bitmap.js';
import { type Blob, blobsOf, fillRatio } from './blobs.js';
import { BoxGrid } from './box-grid.js';
import { packed, type Run, type Runs } from './runs.js';

/** Lengths are in glyph heights. */
const SHORTEST_ACROSS = 3.5;
const SHORTEST_DOWN = 1.7;
const SHORTEST_DOWN_ALONE = 3.5;
const THICKEST = 0.7;
/** A rule is this many times longer than it is thick, which the strokes of large letters are not. */
const SLENDERNESS = 14;
/** So many bars side by side are a barcode. */
const BARS_IN_A_CODE = 6;
const DASHES_IN_A_RULE = 7;

const byPlace = (a: Run, b: Run): number => a.row - b.row || a.start - b.start;
const thickness = (bar: Blob): number => bar.area / bar.width;

/** Converts horizontal runs to vertical ones of at least `shortest` pixels, with rows and columns swapped. */
function verticalRuns(runs: Runs, { x, width }: Box, shortest: number): Runs {
  const [starts, ends] = [new Int32Array(width), new Int32Array(width)];
  const columns: Run[] = [];
  const close = (at: number): void => {
    if (ends[at]! - starts[at]! >= shortest) columns.push({ row: x + at, start: starts[at]!, end: ends[at]! });
  };
  runs.forEach((row, start, end) => {
    for (let at = start - x; at < end - x; at++) {
      if (ends[at] !== row) {
        close(at);
        starts[at] = row;
      }
      ends[at] = row + 1;
    }
  });
  for (let at = 0; at < width; at++) close(at);
  return packed(columns.sort(byPlace));
}

/** What is left of a blob without these horizontal and (transposed) vertical bars. */
function withoutBars(blob: Blob, across: readonly Blob[], down: readonly Blob[]): Blob[] {
  const { x, y } = blob;
  const ink = new Bitmap(blob.width, blob.height);
  blob.runs().forEach((row, start, end) => ink.paint(row - y, start - x, end - x, true));
  // Each cut takes a pixel more on both sides, for a rule's ragged edge.
  for (const bar of across) {
    bar.runs().forEach((row, start, end) => {
      for (let near = row - 1; near <= row + 1; near++) ink.paint(near - y, start - 1 - x, end + 1 - x, false);
    });
  }
  for (const bar of down) {
    bar.runs().forEach((column, start, end) => {
      for (let row = start; row < end; row++) ink.paint(row - y, column - 1 - x, column + 2 - x, false);
    });
  }
  return blobsOf(ink.runs(x, y));
}

function barsOf(blob: Blob, glyphSize: number): { across: Blob[]; down: Blob[] } {
  const isThin = (bar: Blob): boolean => thickness(bar) <= THICKEST * glyphSize;
  const isOpen = fillRatio(blob) < 0.2 && blob.height > 2 * glyphSize;
  // The letters of a heavy word run together into what looks like a stack of bars.
  const isWord = blob.height > THICKEST * glyphSize && fillRatio(blob) > 0.45 && blob.width < 20 * blob.height;
  const runs = blob.runs();
  const long = isWord ? [] : blobsOf(runs.filter((_, start, end) => end - start >= SHORTEST_ACROSS * glyphSize));
  const across = long.filter(
    (bar) =>
      isThin(bar) &&
      bar.width >= SLENDERNESS * thickness(bar) &&
      (isOpen || bar.width > 3 * blob.height || bar.width > 12 * glyphSize),
  );
  const isBar = blob.height >= SHORTEST_DOWN_ALONE * glyphSize && blob.height ** 2 >= 1.5 * SLENDERNESS * blob.area;
  if (across.length === 0 && !isBar && !(isOpen && blob.height > 8 * glyphSize)) return { across, down: [] };

  // A solid band would join all the vertical rules that meet it into one.
  const solid = new Set<number>();
  for (const bar of long.filter((bar) => !isThin(bar)))
    bar.runs().forEach((row, start) => solid.add(row * blob.width + start));
  const open = solid.size === 0 ? runs : runs.filter((row, start) => !solid.has(row * blob.width + start));
  const columns = verticalRuns(open, blob, SHORTEST_DOWN * glyphSize);
  const down = blobsOf(columns).filter((bar) => isThin(bar) && bar.width >= (SLENDERNESS / 2) * thickness(bar));
  return { across, down };
}

/** Upright bars that stand in a row with many like them. */
function barcodeBars<T extends Box>(bars: readonly T[], glyphSize: number): T[] {
  const grid = new BoxGrid(bars, 4 * glyphSize);
  const alike = (a: Box, b: Box): boolean => overlapY(a, b) > 0.9 * Math.max(a.height, b.height);
  const rows = bars.map((bar) =>
    grid.near(bar, Math.min(bar.height, 3 * glyphSize), 0).filter((other) => alike(bar, other)),
  );
  return rows.filter((row) => row.length > BARS_IN_A_CODE).flat();
}

export function withoutBarcodes(blobs: readonly Blob[], glyphSize: number): Blob[] {
  const isBar = (box: Box): boolean => box.height > 1.6 * glyphSize && box.height > 2.5 * box.width;
  const solid = blobs.filter((blob) => fillRatio(blob) > 0.75);
  const lying = solid.map((blob) => ({ ...transposed(blob), blob })).filter(isBar);
  const bars = new Set([
    ...barcodeBars(solid.filter(isBar), glyphSize),
    ...barcodeBars(lying, glyphSize).map(({ blob }) => blob),
  ]);
  return blobs.filter((blob) => !bars.has(blob));
}

/** A bar along its middle, as thick as its ink and not as its slant. */
function straightened(bar: Blob): Box {
  const height = thickness(bar);
  return { x: bar.x, y: bar.y + (bar.height - height) / 2, width: bar.width, height };
}

/** Rows of dashes, such as receipts and typewriters rule with. */
function dashedRules(blobs: readonly Blob[], glyphSize: number): Blob[][] {
  const dashes = blobs.filter(({ width, height }) => width >= 1.5 * height && width > 3 && height < 0.35 * glyphSize);
  dashes.sort((a, b) => a.x - b.x);
  const grid = new BoxGrid(dashes, 3 * glyphSize);
  const rows = new Map<Blob, Blob[]>();
  for (const dash of dashes) {
    const before = grid.near(dash, 0.6 * glyphSize, 0).find((other) => rows.get(other)?.at(-1) === other);
    const row = before ? rows.get(before)! : [];
    row.push(dash);
    rows.set(dash, row);
  }
  return [...new Set(rows.values())].filter((row) => row.length >= DASHES_IN_A_RULE);
}

/** Separates ruling lines from the rest of the ink, and frees the glyphs that touch them. */
export function separateRules(blobs: readonly Blob[], glyphSize: number): { rules: Box[]; rest: Blob[] } {
  const rules: Box[] = [];
  const rest = blobs.flatMap((blob) => {
    if (Math.max(blob.width, blob.height) < SHORTEST_ACROSS * glyphSize) return blob;
    const { across, down } = barsOf(blob, glyphSize);
    if (across.length + down.length === 0) return blob;
    for (const bar of across) rules.push(straightened(bar));
    for (const bar of down) rules.push(transposed(straightened(bar)));
    // Large leftovers belong to the drawing or the frame.
    return withoutBars(blob, across, down).filter((piece) => piece.height < 2.5 * glyphSize || fillRatio(piece) > 0.3);
  });
  const dashed = dashedRules(rest, glyphSize);
  for (const row of dashed) {
    const [first, last] = [row[0]!, row.at(-1)!];
    const middle = (centreY(first) + centreY(last)) / 2;
    rules.push({ x: first.x, y: middle - first.height / 2, width: right(last) - first.x, height: first.height });
  }
  const dashes = new Set(dashed.flat());
  return { rules, rest: rest.filter((blob) => !dashes.has(blob)) };
}
