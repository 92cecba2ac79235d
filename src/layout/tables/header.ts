import { bottom, centreX } from '../../domain/box.js';
import { isRuledAt, type TableContents } from './cuts.js';
import type { Grid, GridCell } from './grid.js';
import type { Classifier } from './classifier.js';
import { sum } from '../statistics.js';
import { isYear } from './text-shape.js';

const MAX_HEADER_ROWS = 6;
/** The rows from the top that show what the table's body looks like. */
const ROWS_COMPARED = 16;

const isFigure = ({ fragments }: GridCell): boolean => fragments.every(({ phrase }) => phrase.figure);

function addRow(features: number[], cells: GridCell[], { columns }: Grid, { ruledRows }: TableContents): void {
  let [covered, figures, years, bold, headings, units, equations] = [0, 0, 0, 0, 0, 0, 0];
  let [capitals, digits, length, led, wide, tall, ruledUnder] = [0, 0, 0, 0, 0, 0, 0];
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i]!;
    const { phrase } = cell.fragments[0]!;
    const floor = bottom(cell.box);
    covered += cell.columnEnd - cell.column;
    figures += +isFigure(cell);
    years += +isYear(phrase.text);
    bold += +phrase.bold;
    headings += +phrase.heading;
    units += +phrase.unit;
    equations += +phrase.equation;
    capitals += phrase.capitals;
    digits += phrase.digits;
    length += phrase.length;
    led += +cell.fragments.some(({ source }) => source.leader);
    wide += +(cell.columnEnd - cell.column > 1);
    tall += +(cell.rowEnd - cell.row > 1);
    ruledUnder += +ruledRows.some((cut) => cut.at === floor && isRuledAt(cut, centreX(cell.box)));
  }
  const count = cells.length || 1;
  features.push(cells.length, covered / columns, cells[0]?.column ?? -1, figures / count, years / count, bold / count);
  features.push(headings / count, units / count, equations / count, capitals / count, digits / count, length / count);
  features.push(led / count, wide, tall / count, ruledUnder / count);
}

/** How many rows, from the first, head the columns. */
export function countHeaderRows(grid: Grid, contents: TableContents, classify: Classifier): number {
  const top = grid.cells.filter(({ row }) => row < ROWS_COMPARED);
  const cellsOf = (index: number): GridCell[] => top.filter(({ row }) => row === index);
  let count = 0;
  for (; count < Math.min(MAX_HEADER_ROWS, grid.rows - 1); count++) {
    const cells = cellsOf(count);
    // A figure that is followed by its unit is a value, whatever the row looks like.
    if (cells.some((cell, i) => isFigure(cell) && cells[i + 1]?.fragments.every(({ phrase }) => phrase.unit))) break;
    const features = [count, grid.rows, grid.columns, sum(top, ({ row, rowEnd }) => row < count && rowEnd > count)];
    for (const others of [cellsOf(count - 1), cells, cellsOf(count + 1), top.filter(({ row }) => row > count)])
      addRow(features, others, grid, contents);
    const own = cells.find(({ rowEnd }) => rowEnd === count + 1) ?? cells[0];
    if (own && classify('heads-columns', features, own.fragments[0]!.phrase.box) <= 0) break;
  }
  return count;
}
