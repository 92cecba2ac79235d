import { rememberedWith } from '../../domain/remembered.js';
import type { CellLine, LaidOutCell, LaidOutTable } from '../../domain/table.js';
import { parseUnit } from '../../values/unit.js';
import { besidesParts, findPartNames } from '../candidates/datasheet/part-names.js';
import { isBlank, printedFigure } from './printed-figure.js';

/** One row of a table's body. */
export interface Row {
  /** By column. A merged cell stands in each column and row that it covers. */
  cells: (LaidOutCell | undefined)[];
  /** The last row before it that runs across the table, such as "OFF CHARACTERISTICS". */
  group?: string;
  /** That heading's cell, for the first row under it. */
  heading?: LaidOutCell;
}

/** A table by rows and columns, with the headers and the title that hold for it. */
export interface Grid {
  table: LaidOutTable;
  /** Per column, its headers from the top. */
  headers: string[][];
  /** Per column, a title that is printed over it and its neighbours, such as "Maximum ratings". It is none of its headers. */
  banners: (string | undefined)[];
  rows: Row[];
  title: string;
  subtitle: string;
  /** The lines over its title, the nearest first. */
  above: string[];
  /** A heading in its last row, which is the title of the table under it. */
  trailing?: string;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** A line's text without footnote marks, and without the space that a subscript leaves before a comma or a bracket. */
export const printedText = ({ text, unmarked = text }: CellLine): string => unmarked.replace(/ (?=[,;)])/g, '');

const cellText = ({ lines }: LaidOutCell): string => lines.map(printedText).join(' ');

/** The cells that a column has in the body, each once. */
export const cellsOf = ({ rows }: Grid, column: number): LaidOutCell[] =>
  distinct(rows.map(({ cells }) => cells[column]));

/** Per row and column, the cell that covers it. */
export const slotsOf = rememberedWith(({ cells }: LaidOutTable): readonly Row['cells'][] => {
  const width = cells.reduce((most, cell) => Math.max(most, cell.column + cell.columnSpan), 0);
  const emptyRow = (): Row['cells'] => new Array<undefined>(width).fill(undefined);
  const slots: Row['cells'][] = [];
  for (const cell of cells) {
    for (let row = cell.row; row < cell.row + cell.rowSpan; row++)
      (slots[row] ??= emptyRow()).fill(cell, cell.column, cell.column + cell.columnSpan);
  }
  return Array.from(slots, (row) => row ?? emptyRow());
});

export const distinct = (cells: Row['cells']): LaidOutCell[] =>
  [...new Set(cells)].filter((cell) => cell !== undefined);

const TITLE = /ratings|characteristics|specifications|operating conditions/i;

function namesOnlyParts(text: string): boolean {
  const parts = findPartNames(text);
  return parts.length > 0 && !besidesParts(text, parts);
}

/** A row of one cell that runs across most of the table, is set in capitals or is a title, heads those after it. */
function headingIn(cells: Row['cells']): LaidOutCell | undefined {
  const [only, other] = distinct(cells);
  if (!only || other || only.rowSpan > 1 || /^\(|^\p{Ll}+ .*[\d)]/u.test(only.text)) return undefined;
  return only.columnSpan > cells.length / 2 || /^\P{Ll}*\p{Lu}{6}/u.test(only.text) || TITLE.test(only.text)
    ? only
    : undefined;
}

/** So does a part number alone in the first column, unless that column lists parts. */
function partHeadingIn(cells: Row['cells']): LaidOutCell | undefined {
  const [only, other] = distinct(cells);
  return only?.column === 0 && !other && namesOnlyParts(only.text) ? only : undefined;
}

const LIMIT_HEADER = /^(?:min|typ|max|nom)(?:imum|ical|inal)?\.?$/i;

/** A long table prints its headers again, and two tables that touch each have their own. */
function isHeader(cells: Row['cells'], first: Row['cells'] | undefined): boolean {
  const own = distinct(cells);
  const same = own.filter(({ column, text }) => /\p{L}{3}/u.test(text) && first?.[column]?.text === text);
  return (
    (same.length >= 2 && same.length >= own.length / 2) || own.filter(({ text }) => LIMIT_HEADER.test(text)).length >= 2
  );
}

function headOf(rows: Row['cells'][], width: number): Pick<Grid, 'headers' | 'banners'> {
  const columns = Array.from({ length: width }, (_, column) => distinct(rows.map((cells) => cells[column])));
  const isBanner = (cell: LaidOutCell, place: number, own: LaidOutCell[]): boolean =>
    place === 0 && own.length > 1 && cell.columnSpan > 1 && TITLE.test(cell.text);
  return {
    headers: columns.map((own) => own.filter((cell, place) => !isBanner(cell, place, own)).map(cellText)),
    banners: columns.map((own) => own.filter(isBanner).map(cellText)[0]),
  };
}

/** From the right, the last columns of a table of parameters: its unit, and the figures before that. */
function figureEnd(rows: readonly Row['cells'][]): number {
  const width = rows[0]?.length ?? 0;
  const share = (column: number, test: (text: string) => unknown): number => {
    const texts = distinct(rows.map((cells) => cells[column])).flatMap(({ lines }) => lines.map(({ text }) => text));
    return texts.filter((text) => isBlank(text) || test(text)).length / texts.length;
  };
  if (!(share(width - 1, parseUnit) >= 0.5)) return 0;
  let count = 1;
  while (count < width && share(width - 1 - count, printedFigure) >= 0.5) count++;
  return count > 1 ? count : 0;
}

/** Some makers rule each section as a table of its own, and print the headers over the first alone. */
function inheritedHeaders(table: LaidOutTable, slots: readonly Row['cells'][], before: Grid): string[][] | undefined {
  const width = slots[0]?.length ?? 0;
  if (table.continued && before.headers.length === width) return before.headers;
  const count = table.page === before.table.page ? figureEnd(slots) : 0;
  if (!count || count !== figureEnd(before.rows.map(({ cells }) => cells))) return undefined;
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
      // A section's own title does not end the conditions in the title of the whole.
      subtitle: table.subtitle ?? [earlier?.subtitle, ownTitle && earlier?.title].filter(Boolean).join(' '),
    },
  ];
  // Rows that are listed part by part go on for the same part on the next page.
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

/** A document's tables as grids. One that goes on from the page before has that page's title and headers, if none of its own. */
export const gridsOf = rememberedWith((tables: readonly LaidOutTable[]): readonly Grid[] => {
  const grids: Grid[] = [];
  for (const table of tables) grids.push(...gridsOfTable(table, grids.at(-1)));
  return grids;
});
