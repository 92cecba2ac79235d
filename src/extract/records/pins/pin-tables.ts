import type { LaidOutCell, LaidOutTable } from '../../../domain/table.js';
import { pinNumbers } from '../../../values/pin.js';
import { joinLines } from '../../../values/text.js';
import { type Cells, cellText, distinct, printedText, slotsOf } from '../grid.js';
import { isPlaceholder } from '../printed-figure.js';
import type { PinWords } from './headers.js';

/** Some rows of a table that may list pins, and the headers that hold for them. */
export interface PinTable {
  table: LaidOutTable;
  title: string;
  /** Per column, from the top. */
  headers: string[][];
  rows: Cells[];
  /** It continues from the page before. */
  continues?: boolean;
}

export const textOf = (cell: LaidOutCell | undefined): string => (cell ? joinLines(cell.lines.map(printedText)) : '');

export const isEmpty = (text: string): boolean =>
  !text || isPlaceholder(text) || /^(?:无|n\/?a|none|[/\\_一])$/i.test(text);

/** The pin numbers in a cell. Its lines are joined with spaces, since a range may break after its dash. */
export const numbersIn = (cell: LaidOutCell | undefined): string[] | undefined =>
  cell && cell.text.length < 400
    ? pinNumbers(cellText(cell).replace(/(?<=.)(?:\((?:note ?)?\d\)|\[\d\])$/i, ''))
    : undefined;

const isNumbered = (cell: LaidOutCell): boolean => /^\d/.test(numbersIn(cell)?.[0] ?? '');

/** Headers take at most this many rows: "PIN", "NO.", a part, a package. */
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
    const continues = hasRole || !slots[row]![0] || slots[row]!.some((cell) => cell?.row === top);
    if (isBody || !continues) return row;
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
  rows[0]!.map((_, column) => distinct(rows.map((cells) => cells[column])).map(cellText));

/**
 * Splits a table at each header. Layout's count of header rows is unreliable here: a drawing often stands inside the
 * table's frame, and rows of short words look like headers.
 */
function splitAtHeaders(table: LaidOutTable, words: PinWords, before: PinTable | undefined): PinTable[] {
  const slots = slotsOf(table);
  const width = slots[0]?.length ?? 0;
  const title = [table.title, table.subtitle].filter(Boolean).join(' ');
  const follows = before && table.page - before.table.page <= 1 && before.headers.length === width;
  const continues = slots[0]?.some((cell, column) => numbersIn(cell) && numbersIn(before?.rows.at(-1)?.[column]));
  const inherits = follows && (table.continued || (continues && table.page > before.table.page));
  const sections: PinTable[] = [{ table, title, headers: Array.from({ length: width }, () => []), rows: [] }];
  if (inherits) sections[0] = { ...before, table, rows: [], continues: true };
  for (let row = 0; row < slots.length;) {
    const cells = slots[row]!;
    const own = distinct(cells);
    // Within a table of pins, only a repeat of its header starts another. "Thermal pad | Ground pin" does not.
    const known = sections.at(-1)!.headers.flat();
    const opens =
      known.filter((header) => words.roleOf(header)).length >= 2 && row > 0
        ? own.filter((cell) => known.includes(textOf(cell))).length >= 2
        : opensHeader(cells, words) || (row === 0 && !inherits && table.headerRows > 0 && !own.some(numbersIn));
    if (!opens) {
      sections.at(-1)!.rows.push(slots[row++]!);
      continue;
    }
    const end = headerEnd(slots, row, words);
    // A row of packages or parts may stand over the one with the header's words.
    const upper = row === 1 && !inherits && sections.length === 1 ? sections[0]!.rows.splice(0) : [];
    const headers = headersIn([...upper, ...slots.slice(row, end)]);
    const ownTitle = title || (inherits ? before.title : '');
    sections.push({ table, title: ownTitle, headers, rows: [], continues: table.continued });
    row = end;
  }
  return sections.filter(({ rows }) => rows.length > 0);
}

export function pinTablesOf(tables: readonly LaidOutTable[], words: PinWords): PinTable[] {
  const sections: PinTable[] = [];
  for (const table of tables) sections.push(...splitAtHeaders(table, words, sections.at(-1)));
  return sections;
}
