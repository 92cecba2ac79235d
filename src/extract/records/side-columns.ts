import type { CellLine, LaidOutCell } from '../../domain/table.js';
import { type FigureRow, LEVEL } from './figure-rows.js';
import { printedText } from './grid.js';
import { contentOf, type LineContent } from './line-content.js';
import type { ParameterColumn } from './parameter-columns.js';
import type { ParameterTable } from './parameter-table.js';
import { isPlaceholder } from './printed-figure.js';

/** A cell beside the figures. */
export interface SideCell {
  cell: LaidOutCell;
  /** Its first and last row in the grid. */
  first: number;
  last: number;
  column: number;
  /** A `heading` runs across the table. A cell without a role is in a column that has none. */
  role: ParameterColumn | 'heading' | undefined;
  /** The levels at which its rows have figures. */
  levels: number[];
  /** The level of the highest line in its first row. A vertically centred text applies from there on. */
  top: number;
  lines: SideLine[];
}

export interface SideLine extends LineContent {
  printed: CellLine;
  text: string;
  owner: SideCell;
  /** There are figures on its level. */
  hasFigures: boolean;
}

/** The lines of one column, from the top. */
export interface SideColumn {
  lines: SideLine[];
  /** Per line, the lowest level so far. This keeps the list sorted for bisection even where lines are centred. */
  lowest: number[];
  /** Where its least indented line starts. */
  margin: number;
  /** Per row of the grid. */
  cells: (SideCell | undefined)[];
}

/** Whether a cell lies in, or is merged across, the grid rows of a row of figures. */
export const coversRow = ({ first, last }: SideCell, row: FigureRow): boolean => first <= row.last && last >= row.first;

export const distinctLevels = (levels: readonly number[]): number[] =>
  levels.toSorted((a, b) => a - b).filter((level, i, sorted) => !i || level - sorted[i - 1]! >= LEVEL);

/** The columns beside a table's figures, by index. Headings across the table are put in the column of names. */
export function sideColumnsOf({ grid, roles, rows, beside }: ParameterTable): Map<number, SideColumn> {
  const levelsOfRow = grid.rows.map((): number[] => []);
  for (const { first, last, level } of rows) for (let row = first; row <= last; row++) levelsOfRow[row]!.push(level);
  const known = new Map<LaidOutCell, SideCell>();
  const figureCells = new Set(rows.flatMap(({ figures }) => figures.map(({ cell }) => cell)));

  function sideCell(cell: LaidOutCell, first: number, last: number, column: number, role: SideCell['role']): SideCell {
    const levels = distinctLevels(levelsOfRow.slice(first, last + 1).flat());
    const beside = last < first ? [] : grid.rows[first]!.cells.filter((other) => other?.row === cell.row);
    const top = Math.min(...[cell, ...beside].map((other) => other!.lines[0]!.level));
    const owner: SideCell = { cell, first, last, column, role, levels, top, lines: [] };
    owner.lines = cell.lines.flatMap((printed) => {
      const text = printedText(printed);
      const hasFigures = levels.some((level) => Math.abs(level - printed.level) < LEVEL);
      return isPlaceholder(text) ? [] : { printed, text, owner, hasFigures, ...contentOf(text) };
    });
    return owner;
  }

  function sideColumnOf(column: number): SideColumn {
    const owners = new Set<SideCell>();
    const cells = grid.rows.map(({ cells, heading }, first) => {
      if (heading && column === roles.indexOf('name'))
        owners.add(sideCell(heading, first, first - 1, column, 'heading'));
      const cell = cells[column];
      if (!cell || figureCells.has(cell)) return undefined;
      if (!known.has(cell)) {
        let last = first;
        while (grid.rows[last + 1]?.cells[column] === cell) last++;
        const covered = roles.slice(cell.column, cell.column + cell.columnSpan);
        known.set(cell, sideCell(cell, first, last, column, covered.includes('name') ? 'name' : covered.find(Boolean)));
      }
      owners.add(known.get(cell)!);
      return known.get(cell);
    });
    const lines = [...owners].flatMap((owner) => owner.lines);
    const starts = lines.flatMap(({ owner, printed }) => (owner.role === 'heading' ? [] : printed.start));
    let level = -Infinity;
    const lowest = lines.map(({ printed }) => (level = Math.max(level, printed.level)));
    return { lines, lowest, cells, margin: starts.reduce((least, start) => Math.min(least, start), Infinity) };
  }

  const columns = [...new Set([...beside.values()].flat())].sort((a, b) => a - b);
  return new Map(columns.map((column) => [column, sideColumnOf(column)]));
}
