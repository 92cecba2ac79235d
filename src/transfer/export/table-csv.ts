import { stringify } from 'csv-stringify/sync';
import type { Table } from '../../domain/table.js';
import { columnCount, headerText } from '../../layout/tables/continued.js';
import { SIGNED_NUMBER_OPTIONS } from './csv-options.js';

/** Groups each table with its continuations on later pages. */
export function groupContinuedTables(tables: readonly Table[]): Table[][] {
  const groups: Table[][] = [];
  for (const table of tables) {
    if (table.continued && groups.length > 0) groups.at(-1)!.push(table);
    else groups.push([table]);
  }
  return groups;
}

/** A merged cell's text is repeated in each cell that it spans, unless it is a heading across the whole table. */
function rowsOf(table: Table): string[][] {
  const columns = columnCount(table);
  const rows: string[][] = [];
  for (const { row, column, rowSpan, columnSpan, text } of table.cells) {
    const end = column + (columnSpan === columns ? 1 : columnSpan);
    while (rows.length < row + rowSpan) rows.push(new Array<string>(columns).fill(''));
    for (const covered of rows.slice(row, row + rowSpan)) covered.fill(text.replaceAll('\n', ' '), column, end);
  }
  return rows;
}

/** The parts of one table as CSV, under a `heading` row if one is given. A repeated header is written once. */
export function tableCsv(parts: readonly Table[], heading?: string): string {
  const rows = parts.flatMap((part, index) => {
    const previous = parts[index - 1];
    const repeats =
      previous && headerText(part) === headerText(previous) && columnCount(part) === columnCount(previous);
    return rowsOf(part).slice(repeats ? part.headerRows : 0);
  });
  return stringify(heading === undefined ? rows : [[heading], ...rows], SIGNED_NUMBER_OPTIONS);
}
