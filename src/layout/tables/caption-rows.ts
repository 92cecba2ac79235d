import { bottom } from '../../domain/box.js';
import type { Grid, GridCell } from './grid.js';
import { sum } from '../statistics.js';
import { Caption } from './text-shape.js';

/** In characters. A longer text across the top of a table is its title or its conditions, and not a header. */
const LONGEST_HEADING = 45;
/** So is one whose type is this much larger than the table's. */
const TITLE_SIZE = 1.15;

/** Removes a title in a table's first rows and notes in its last. Some makers print them inside the frame. */
export function withoutCaptionRows(grid: Grid, size: number): Grid {
  let { cells } = grid;
  const isAcross = (cell: GridCell): boolean => cell.columnEnd - cell.column === grid.columns;
  const isTitle = ({ fragments }: GridCell): boolean =>
    sum(fragments, ({ phrase }) => phrase.length) > LONGEST_HEADING ||
    fragments.some(({ source }) => source.caption || source.equation || source.box.height > TITLE_SIZE * size);
  let [first, end] = [0, grid.rows];
  while (end - cells[0]!.rowEnd > 1 && isAcross(cells[0]!) && isTitle(cells[0]!))
    [first, cells] = [cells[0]!.rowEnd, cells.slice(1)];
  const last = cells.at(-1)!;
  if (last.row - first > 1 && isAcross(last) && last.fragments[0]!.source.caption === Caption.Note)
    [end, cells] = [last.row, cells.slice(0, -1)];
  if (cells === grid.cells) return grid;
  const top = first ? cells[0]!.box.y : grid.box.y;
  const foot = end < grid.rows ? last.box.y : bottom(grid.box);
  return {
    box: { ...grid.box, y: top, height: foot - top },
    rows: end - first,
    columns: grid.columns,
    cells: cells.map((cell) => ({ ...cell, row: cell.row - first, rowEnd: cell.rowEnd - first })),
  };
}
