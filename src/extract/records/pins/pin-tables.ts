import type { LaidOutCell, LaidOutTable } from '../../../domain/table.js';
import { pinNumbers } from '../../../values/pin.js';
import { joinLines } from '../../../values/text.js';
import { distinct, printedText, slotsOf } from '../grid.js';
import { isBlank } from '../printed-figure.js';
import type { PinWords } from './headers.js';

export type Cells = (LaidOutCell | undefined)[];

/** Some rows of a table that may list pins, and the headers that hold for them. */
export interface PinTable {
  table: LaidOutTable;
  title: string;
  /** Per column, from the top. */
  headers: string[][];
  rows: Cells[];
  /** It goes on from the page before. */
  goesOn?: boolean;
}

export const textOf = (cell: LaidOutCell | undefined): string => (cell ? joinLines(cell.lines.map(printedText)) : '');

export const isEmpty = (text: string): boolean => !text || isBlank(text) || /^(?:无|n\/?a|none|[/\\_一])$/i.test(text);

/** The pins of a cell. Its lines are parted by spaces, since a range may break after its dash. */
export const numbersIn = (cell: LaidOutCell | undefined): string[] | undefined =>
  cell && cell.text.length < 400
    ? pinNumbers(
        cell.lines
          .map(printedText)
          .join(' ')
          .replace(/(?<=.)(?:\((?:note ?)?\d\)|\[\d\])$/i, ''),
      )
    : undefined;

const isNumbered = (cell: LaidOutCell): boolean => /^\d/.test(numbersIn(cell)?.[0] ?? '');

/** Headers take at most so many rows: "PIN", "NO.", a part, a package. */
const DEEPEST_HEADER = 4;

/** The row after the header that begins at `top`. */
function headerEnd(slots: readonly Cells[], top: number, words: PinWords): number {
  for (let row = top + 1; row < Math.min(slots.length, top + DEEPEST_HEADER); row++) {
    const own = distinct(slots[row]!).filter((cell) => cell.row === row);
    const hasRole = own.some(
      (cell) => ['name', 'number'].includes(words.roleOf(textOf(cell))!) && cell.text.length < 16,
    );
    const isBody = own.some(
      (cell) => isNumbered(cell) || /^(?:EP|TAB)$/i.test(cell.text) || (!hasRole && cell.text.length > 30),
    );
    const goesOn = hasRole || !slots[row]![0] || slots[row]!.some((cell) => cell?.row === top);
    if (isBody || !goesOn) return row;
  }
  return Math.min(slots.length, top + DEEPEST_HEADER);
}

function opensHeader(cells: Cells, words: PinWords): boolean {
  const own = distinct(cells);
  if (own.length < 2) return false;
  const named = own.filter((cell) => cell.text.length < 40 && words.roleOf(textOf(cell)));
  return named.length >= 2 && !own.some(isNumbered) && named.length > own.length / 4;
}

const headersIn = (rows: readonly Cells[]): string[][] =>
  rows[0]!.map((_, column) =>
    distinct(rows.map((cells) => cells[column])).map(({ lines }) => lines.map(printedText).join(' ')),
  );

/**
 * A table under each header that it has. Layout's count of header rows is no guide here: a drawing often stands in the
 * table's frame, and rows of short words look like headers.
 */
function partsOf(table: LaidOutTable, words: PinWords, before: PinTable | undefined): PinTable[] {
  const slots = slotsOf(table);
  const width = slots[0]?.length ?? 0;
  const title = [table.title, table.subtitle].filter(Boolean).join(' ');
  const follows = before && table.page - before.table.page <= 1 && before.headers.length === width;
  const goesOn = slots[0]?.some((cell, column) => numbersIn(cell) && numbersIn(before?.rows.at(-1)?.[column]));
  const inherits = follows && (table.continued || (goesOn && table.page > before.table.page));
  const parts: PinTable[] = [{ table, title, headers: Array.from({ length: width }, () => []), rows: [] }];
  if (inherits) parts[0] = { ...before, table, rows: [], goesOn: true };
  for (let row = 0; row < slots.length;) {
    const cells = slots[row]!;
    const own = distinct(cells);
    // Under a header of pins, only its own words open another: "Thermal pad | Ground pin" does not.
    const known = parts.at(-1)!.headers.flat();
    const opens =
      known.filter((header) => words.roleOf(header)).length >= 2 && row > 0
        ? own.filter((cell) => known.includes(textOf(cell))).length >= 2
        : opensHeader(cells, words) || (row === 0 && !inherits && table.headerRows > 0 && !own.some(numbersIn));
    if (!opens) {
      parts.at(-1)!.rows.push(slots[row++]!);
      continue;
    }
    const end = headerEnd(slots, row, words);
    // A row of packages or parts may stand over the one with the header's words.
    const upper = row === 1 && !inherits && parts.length === 1 ? parts[0]!.rows.splice(0) : [];
    const headers = headersIn([...upper, ...slots.slice(row, end)]);
    parts.push({ table, title: title || (inherits ? before.title : ''), headers, rows: [], goesOn: table.continued });
    row = end;
  }
  return parts.filter(({ rows }) => rows.length > 0);
}

export function pinTablesOf(tables: readonly LaidOutTable[], words: PinWords): PinTable[] {
  const parts: PinTable[] = [];
  for (const table of tables) parts.push(...partsOf(table, words, parts.at(-1)));
  return parts;
}
