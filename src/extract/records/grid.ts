import { memoizedByObject } from '../../domain/memoize.js';
import type { CellLine, LaidOutCell, LaidOutTable } from '../../domain/table.js';
import { parseUnit } from '../../values/unit.js';
import { besidesParts, findPartNames } from '../candidates/datasheet/part-names.js';
import { isPlaceholder, printedFigure } from './printed-figure.js';

/** A row's cells by column. A merged cell appears in every column and row that it covers. */
export type Cells = (LaidOutCell | undefined)[];

/** One row of a table's body. */
export interface Row {
  cells: Cells;
  /** The nearest heading above it that runs across the table, such as "OFF CHARACTERISTICS". */
  group?: string;
  /** That heading's cell, for the first row under it. */
  heading?: LaidOutCell;
}

/** A table by rows and columns, with the headers and the title that hold for it. */
export interface Grid {
  table: LaidOutTable;
  /** Per column, its headers from the top. */
  headers: string[][];
  /** Per column, a title printed across it and its neighbours, such as "Maximum ratings". It is not a header. */
  banners: (string | undefined)[];
  rows: Row[];
  title: string;
  subtitle: string;
  /** The lines over its title, the nearest first. */
  above: string[];
  /** A heading in its last row. It is really the title of the next table. */
  trailing?: string;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** A line's text without footnote marks, and without the space that a subscript leaves before a comma or a bracket. */
export const printedText = ({ text, unmarked = text }: CellLine): string => unmarked.replace(/ (?=[,;)])/g, '');

export const cellText = ({ lines }: LaidOutCell): string => lines.map(printedText).join(' ');

/** The cells that a column has in the body, each once. */
export const cellsOf = ({ rows }: Grid, column: number): LaidOutCell[] =>
  distinct(rows.map(({ cells }) => cells[column]));

/** Per row and column, the cell that covers it. */
export const slotsOf = memoizedByObject(({ cells }: LaidOutTable): readonly Cells[] => {
  const width = cells.reduce((most, cell) => Math.max(most, cell.column + cell.columnSpan), 0);
  const emptyRow = (): Cells => new Array<undefined>(width).fill(undefined);
  const slots: Cells[] = [];
  for (const cell of cells) {
    for (let row = cell.row; row < cell.row + cell.rowSpan; row++)
      (slots[row] ??= emptyRow()).fill(cell, cell.column, cell.column + cell.columnSpan);
  }
  return Array.from(slots, (row) => row ?? emptyRow());
});

export const distinct = (cells: Cells): LaidOutCell[] => [...new Set(cells)].filter((cell) => cell !== undefined);

const TITLE = /ratings|characteristics|specifications|operating conditions/i;

function namesOnlyParts(text: string): boolean {
  const parts = findPartNames(text);
  return parts.length > 0 && !besidesParts(text, parts);
}

/** The cell that makes a row a heading: it is alone, and spans most of the table, is in capitals or is a title. */
function headingIn(cells: Cells): LaidOutCell | undefined {
  const [only, other] = distinct(cells);
  if (!only || other || only.rowSpan > 1 || /^\(|^\p{Ll}+ .*[\d)]/u.test(only.text)) return undefined;
  return only.columnSpan > cells.length / 2 || /^\P{Ll}*\p{Lu}{6}/u.test(only.text) || TITLE.test(only.text)
    ? only
    : undefined;
}

/** A part number alone in the first column is a heading too, unless that column lists parts. */
function partHeadingIn(cells: Cells): LaidOutCell | undefined {
  const [only, other] = distinct(cells);
  return only?.column === 0 && !other && namesOnlyParts(only.text) ? only : undefined;
}

const LIMIT_HEADER = /^(?:min|typ|max|nom)(?:imum|ical|inal)?\.?$/i;

/** Whether a row in the body is a header. Long tables repeat theirs, and two tables that touch each have one. */
function isHeader(cells: Cells, first: Cells | undefined): boolean {
  const own = distinct(cells);
  const same = own.filter(({ column, text }) => /\p{L}{3}/u.test(text) && first?.[column]?.text === text);
  return (
    (same.length >= 2 && same.length >= own.length / 2) || own.filter(({ text }) => LIMIT_HEADER.test(text)).length >= 2
  );
}

function headOf(rows: Cells[], width: number): Pick<Grid, 'headers' | 'banners'> {
  const columns = Array.from({ length: width }, (_, column) => distinct(rows.map((cells) => cells[column])));
  const isBanner = (cell: LaidOutCell, place: number, own: LaidOutCell[]): boolean =>
    place === 0 && own.length > 1 && cell.columnSpan > 1 && TITLE.test(cell.text);
  return {
    headers: columns.map((own) => own.filter((cell, place) => !isBanner(cell, place, own)).map(cellText)),
    banners: columns.map((own) => own.filter(isBanner).map(cellText)[0]),
  };
}

/** How many columns at the right end hold figures followed by a unit. 0 if the table does not end like that. */
function trailingFigureColumns(rows: readonly Cells[]): number {
  const width = rows[0]?.length ?? 0;
  const share = (column: number, test: (text: string) => unknown): number => {
    const texts = distinct(rows.map((cells) => cells[column])).flatMap(({ lines }) => lines.map(({ text }) => text));
    return texts.filter((text) => isPlaceholder(text) || test(text)).length / texts.length;
  };
  if (!(share(width - 1, parseUnit) >= 0.5)) return 0;
  let count = 1;
  while (count < width && share(width - 1 - count, printedFigure) >= 0.5) count++;
  return count > 1 ? count : 0;
}

/** Some makers rule each section as a table of its own, and print the headers over the first alone. */
function inheritedHeaders(table: LaidOutTable, slots: readonly Cells[], before: Grid): string[][] | undefined {
  const width = slots[0]?.length ?? 0;
  if (table.continued && before.headers.length === width) return before.headers;
  const count = table.page === before.table.page ? trailingFigureColumns(slots) : 0;
  if (!count || count !== trailingFigureColumns(before.rows.map(({ cells }) => cells))) return undefined;
  return Array.from({ length: width }, (_, column) =>
    width - column > count ? [] : before.headers.at(column - width)!,
  );
}

function gridsOfTable(table: LaidOutTable, before: Grid | undefined): Grid[] {
  const slots = slotsOf(table);
  const width = slots[0]?.length ?? 0;
  const top = slots.slice(0, table.headerRows);
  const header = top.filter((cells) => !headingIn(cells));
  const inherited = before && !header.length ? inheritedHeaders(table, slots, before) : undefined;
  const earlier = table.continued || inherited ? before : undefined;
  const ownTitle = [table.title, ...top.flatMap((cells) => headingIn(cells) ?? []).map(cellText)]
    .filter(Boolean)
    .join(' ');
  const grids: Grid[] = [
    {
      table,
      ...(inherited ? { headers: inherited, banners: [] } : headOf(header, width)),
      rows: [],
      title: ownTitle || (earlier?.title ?? ''),
      above:
        earlier && !ownTitle
          ? earlier.above
          : [...(table.linesAbove ?? []), ...(before?.trailing ? [before.trailing] : [])],
      // A section with its own title still inherits the conditions in the title of the whole table.
      subtitle: table.subtitle ?? [earlier?.subtitle, ownTitle && earlier?.title].filter(Boolean).join(' '),
    },
  ];
  // A heading that names a part still holds on the next page.
  const lastGroup = table.continued ? before?.rows.at(-1)!.group : undefined;
  let group = lastGroup && namesOnlyParts(lastGroup) ? lastGroup : undefined;
  let opening: LaidOutCell | undefined;
  const listsParts = slots.some((cells) => !partHeadingIn(cells) && cells[0] && namesOnlyParts(cells[0].text));
  for (const cells of slots.slice(table.headerRows)) {
    const heading = headingIn(cells) ?? (listsParts ? undefined : partHeadingIn(cells));
    if (heading) [group, opening] = [cellText(heading), heading];
    else if (isHeader(cells, header.at(-1))) {
      // The row before is part of the header where a cell covers both.
      const { rows } = grids.at(-1)!;
      const upper = cells.some((cell) => cell && rows.at(-1)?.cells.includes(cell)) ? [rows.pop()!] : [];
      // A title between two tables that touch is the lower one's.
      const title = (upper[0]?.heading ?? opening) && TITLE.test(group!) ? group : undefined;
      if (title) group = opening = undefined;
      grids.push({
        ...grids[0]!,
        ...(!header.length && { title: '', subtitle: '' }),
        ...(title && { title, subtitle: '' }),
        ...headOf([...upper.map((row) => row.cells), cells], width),
        rows: [],
      });
    } else {
      grids.at(-1)!.rows.push({ cells, group, heading: opening });
      opening = undefined;
    }
  }
  if (opening) grids.at(-1)!.trailing = group;
  return grids.filter(({ rows }) => rows.length > 0);
}

/** A document's tables as grids. A continued table without a title or headers inherits them from the previous page. */
export const gridsOf = memoizedByObject((tables: readonly LaidOutTable[]): readonly Grid[] => {
  const grids: Grid[] = [];
  for (const table of tables) grids.push(...gridsOfTable(table, grids.at(-1)));
  return grids;
});
