import type { Box } from '../../domain/box.js';
import { flattened } from '../flattened.js';
import { findColumns } from './columns.js';
import { type Fragment, type TableContents } from './cuts.js';
import { scoreJoins } from './joins.js';
import type { Classifier } from './classifier.js';
import { findRows } from './rows.js';
import { joinSharedFigures } from './shared-figures.js';
import { type Axis, fillSlots } from './grid-slots.js';
import { sum } from '../statistics.js';

/** A block of slots that holds text. Its ends are exclusive. */
export interface GridCell {
  row: number;
  rowEnd: number;
  column: number;
  columnEnd: number;
  fragments: Fragment[];
  /** Between its borders, in the page's upright frame. */
  box: Box;
}

export interface Grid {
  box: Box;
  rows: number;
  columns: number;
  /** By row and then column. */
  cells: GridCell[];
}

/** A grid with more slots than this for each text is a graph's or a drawing's. */
const MAX_SLOTS_PER_FRAGMENT = 12;

type Block = Omit<GridCell, 'box'>;

/** The runs of slots in each row that are joined across and hold text. */
function joinAcross({ lanes }: Axis, joins: number[][]): (Block | undefined)[][] {
  return lanes.map((slots, row) => {
    const owners: (Block | undefined)[] = [];
    for (let column = 0, columnEnd = 1; column < slots.length; column = columnEnd++) {
      while (joins[row]![columnEnd]! > 0) columnEnd++;
      const fragments = slots[column]!.fragments.slice();
      for (let next = column + 1; next < columnEnd; next++)
        for (const fragment of slots[next]!.fragments) fragments.push(fragment);
      const block = fragments.length ? { row, rowEnd: row + 1, column, columnEnd, fragments } : undefined;
      while (owners.length < columnEnd) owners.push(block);
    }
    return owners;
  });
}

/** Grows each block down and up, over empty slots and over blocks that are no wider. */
function joinDown(owners: (Block | undefined)[][], joins: number[][]): Block[] {
  const blocks = new Set(flattened(owners).filter((block) => block !== undefined));
  const grow = (block: Block, row: number, cut: number): boolean => {
    const { column, columnEnd } = block;
    let score = 0;
    for (let lane = column; lane < columnEnd; lane++) score += joins[lane]![cut]!;
    if (score <= 0) return false;
    const others = new Set(owners[row]!.slice(column, columnEnd).filter((other) => other !== undefined));
    for (const other of others)
      if (other.column < column || other.columnEnd > columnEnd || other.rowEnd - other.row > 1) return false;
    for (const other of others) {
      for (const fragment of other.fragments) block.fragments.push(fragment);
      blocks.delete(other);
    }
    owners[row]!.fill(block, column, columnEnd);
    return true;
  };
  // The widest go first, so that a heading's longest line decides which columns it spans.
  for (const block of [...blocks].sort((a, b) => b.columnEnd - b.column - (a.columnEnd - a.column))) {
    if (!blocks.has(block)) continue;
    while (grow(block, block.rowEnd, block.rowEnd)) block.rowEnd++;
    while (grow(block, block.row - 1, block.row)) block.row--;
  }
  return [...blocks];
}

/** Maps each cut to its index after unneeded rows or columns are dropped. Every cell keeps at least one. */
function renumbering(blocks: readonly Block[], axis: 'row' | 'column', count: number): number[] {
  const latestStarts = new Array<number>(count + 1).fill(-1);
  blocks.forEach((block) => {
    const end = axis === 'row' ? block.rowEnd : block.columnEnd;
    latestStarts[end] = Math.max(latestStarts[end]!, axis === 'row' ? block.row : block.column);
  });
  const numbers = [0];
  for (let lane = 0, kept = -1; lane < count; lane++) {
    // A lane is kept if a cell ends with it that has no kept lane yet.
    if (latestStarts[lane + 1]! > kept) kept = lane;
    numbers.push(numbers[lane]! + Number(kept === lane));
  }
  return numbers;
}

/** Cuts a region into rows and columns, and joins the slots of merged cells. Undefined where that gives no table. */
export function findGrid(contents: TableContents, classify: Classifier): Grid | undefined {
  const { size, levels } = contents;
  const columnCuts = findColumns(contents, classify);
  const most = MAX_SLOTS_PER_FRAGMENT * sum(levels, (level) => level.length);
  if (columnCuts.length < 3 || (columnCuts.length - 1) * Math.max(levels.length, contents.ruledRows.length - 1) > most)
    return undefined;
  const rowCuts = findRows(contents, columnCuts, classify);
  const { rows, columns } = fillSlots(contents, rowCuts, columnCuts);
  const joins = scoreJoins(columns, rows, false, size, classify);
  joinSharedFigures(rows, columns, joins);
  const across = joinAcross(rows, joins);
  const blocks = joinDown(across, scoreJoins(rows, columns, true, size, classify));

  const rowAt = renumbering(blocks, 'row', rows.lanes.length);
  const columnAt = renumbering(blocks, 'column', columns.lanes.length);
  const boxOf = (row: number, rowEnd: number, column: number, columnEnd: number): Box => {
    const x = columnCuts[column]!.at;
    const y = rowCuts[row]!.at;
    return { x, y, width: columnCuts[columnEnd]!.at - x, height: rowCuts[rowEnd]!.at - y };
  };
  const cells = blocks.map(({ row, rowEnd, column, columnEnd, fragments }) => ({
    row: rowAt[row]!,
    rowEnd: rowAt[rowEnd]!,
    column: columnAt[column]!,
    columnEnd: columnAt[columnEnd]!,
    fragments,
    box: boxOf(row, rowEnd, column, columnEnd),
  }));
  const grid = {
    box: boxOf(0, rows.lanes.length, 0, columns.lanes.length),
    rows: rowAt.at(-1)!,
    columns: columnAt.at(-1)!,
    cells: cells.sort((a, b) => a.row - b.row || a.column - b.column),
  };
  return grid.rows > 1 && grid.columns > 1 ? grid : undefined;
}
