import { repeated, total } from '../../generate/wording.js';
import type { TableDraft, DraftCell } from './draft.js';
import type { PageBuilder } from './page-builder.js';
import type { TableStyle } from './table-style.js';

export interface FittedCell extends DraftCell {
  rowEnd: number;
  columnEnd: number;
  lines: string[];
}

/** A table whose texts are broken into lines. Its borders count from its top left corner. */
export interface FittedTable {
  xs: number[];
  ys: number[];
  cells: FittedCell[];
}

const borders = (lengths: number[]): number[] => repeated(lengths.length + 1, (i) => total(lengths.slice(0, i)));

/** A text of more letters than this may be broken. Figures and short names never are. */
const LONGEST_UNBROKEN = 16;

function columnWidths(
  page: PageBuilder,
  draft: TableDraft,
  style: TableStyle,
  size: number,
  width: number,
): number[] | undefined {
  const { random } = page;
  const [least, most] = [draft.columns.map(() => size), draft.columns.map(() => size)];
  const breaksHeadings = random.chance(0.55);
  for (const { row, column, text, columnSpan = 1, indent = 0 } of draft.cells.toSorted(
    (a, b) => (a.columnSpan ?? 1) - (b.columnSpan ?? 1),
  )) {
    const widest = (parts: string[]): number =>
      Math.max(...parts.map((part) => page.measure(part, size))) + indent * size;
    const [whole, heading] = [widest(text.split('\n')), row < draft.headerRows];
    const narrowest =
      heading || text.length > LONGEST_UNBROKEN ? widest(text.split(/\s/)) + style.hanging * size : whole;
    const floor = heading ? narrowest : Math.max(narrowest, Math.min(whole, 7 * size));
    for (const [widths, needed] of [
      [least, floor],
      [most, heading && breaksHeadings ? Math.max(floor, whole / 3) : Math.max(floor, whole)],
    ] as const) {
      const lacking = (needed - total(widths.slice(column, column + columnSpan))) / columnSpan;
      for (let i = column; lacking > 0 && i < column + columnSpan; i++) widths[i]! += lacking;
    }
  }
  const padding = 2 * style.paddingX * size + 0.01;
  const room = (width - padding * least.length) * random.pick([1, 1, 1, 0.85]);
  if (total(least) > room) return undefined;
  // As a browser does: each column gets its least width, and a share of the rest by how much more it could use.
  const share = Math.min(1, (room - total(least)) / Math.max(1, total(most) - total(least)));
  const weights = draft.columns.map((_, column) =>
    column === 0 ? random.pick([0.3, 1, 1, 4, 15]) : random.between(0.8, 1.2),
  );
  const spare = Math.max(0, room - total(most)) * style.stretch;
  return least.map(
    (floor, i) => floor + share * Math.max(0, most[i]! - floor) + padding + (spare * weights[i]!) / total(weights),
  );
}

/** Fits a table into a width and a height, leaving off its last groups of rows if it must. */
export function fitTable(
  page: PageBuilder,
  draft: TableDraft,
  style: TableStyle,
  size: number,
  width: number,
  height: number,
): FittedTable | undefined {
  const widths = columnWidths(page, draft, style, size, width);
  if (!widths) return undefined;
  const xs = borders(widths);
  const cells = draft.cells.map((cell): FittedCell => {
    const [rowEnd, columnEnd] = [cell.row + (cell.rowSpan ?? 1), cell.column + (cell.columnSpan ?? 1)];
    const inset = 2 * style.paddingX + (cell.indent ?? 0);
    const room = xs[columnEnd]! - xs[cell.column]! - inset * size;
    const fits = !cell.text.includes('\n') && page.measure(cell.text, size) <= room;
    return {
      ...cell,
      rowEnd,
      columnEnd,
      lines: fits ? [cell.text] : page.wrap(cell.text, room - style.hanging * size, { size }),
    };
  });
  const needed = (lines: number): number => (lines * style.leading + 2 * style.paddingY) * size;
  const gap = (row: number): number => (draft.groups.has(row) || row === draft.headerRows ? style.groupGap * size : 0);
  const heights = repeated(draft.rows, (row) => needed(1) + gap(row));
  for (const { row, rowEnd, lines } of cells.toSorted((a, b) => a.rowEnd - a.row - (b.rowEnd - b.row))) {
    const lacking = (needed(lines.length) + gap(row) - total(heights.slice(row, rowEnd))) / (rowEnd - row);
    for (let i = row; lacking > 0 && i < rowEnd; i++) heights[i]! += lacking;
  }
  const ys = borders(heights);
  let rows = draft.rows;
  const isEnd = (end: number): boolean =>
    cells.every(({ row, rowEnd, section }) => (section ? rowEnd !== end : row >= end || rowEnd <= end));
  while (rows > 0 && (ys[rows]! > height || !isEnd(rows))) rows--;
  if (rows < (draft.headerRows ? draft.headerRows + 1 : 3)) return undefined;
  return { xs, ys: ys.slice(0, rows + 1), cells: cells.filter(({ row }) => row < rows) };
}
