import type { LaidOutCell } from '../../../domain/table.js';
import { pinNumbers } from '../../../values/pin.js';
import type { PinWords } from './headers.js';
import type { PinTable } from './pin-tables.js';

/** The name and the numbers of "VOUT 4, 5" or "4, 5 VOUT". */
const NAME_FIRST = /^(.*?[^,\s]) (\d[\d, -]*)$/;
const NUMBERS_FIRST = /^(\d[\d, -]*) (\S.*)$/;

function halvesOf(cell: LaidOutCell, nameFirst: boolean): (LaidOutCell | undefined)[] {
  const found = cell.lines.map(({ text }) => (nameFirst ? NAME_FIRST : NUMBERS_FIRST).exec(text));
  if (!found.every((match) => match && pinNumbers(match[nameFirst ? 2 : 1]!)))
    return nameFirst ? [cell, undefined] : [undefined, cell];
  return [1, 2].map((half) => {
    const lines = cell.lines.map((line, i) => ({
      ...line,
      text: found[i]![half]!,
      unmarked: undefined,
      barred: undefined,
    }));
    return { ...cell, column: cell.column + half - 1, text: lines.map(({ text }) => text).join('\n'), lines };
  });
}

/** Splits a column headed "NAME NO." in two. Layout merges the two where no rule or wide gap separates them. */
export function withColumnsApart(pinTable: PinTable, words: PinWords): PinTable {
  const pairs = pinTable.headers.map((own) => /^(.+) (\S+)$/.exec(own.at(-1) ?? '')?.slice(1) ?? []);
  const roles = pairs.map((pair) => pair.map((header) => words.roleOf(header)).join());
  const at = roles.findIndex((own) => own === 'name,number' || own === 'number,name');
  // "Pin name" is one header, over names alone.
  const splittable = pinTable.rows.filter(
    (cells) => cells[at] && halvesOf(cells[at], roles[at] === 'name,number').every(Boolean),
  );
  if (splittable.length < 0.7 * pinTable.rows.length) return pinTable;
  const moved = new Map<LaidOutCell, LaidOutCell>();
  const shifted = (cell: LaidOutCell): LaidOutCell =>
    moved.get(cell) ?? moved.set(cell, { ...cell, column: cell.column + 1 }).get(cell)!;
  const rows = pinTable.rows.map((cells) =>
    cells.flatMap((cell, column) => {
      if (column === at) return cell ? halvesOf(cell, roles[at] === 'name,number') : [undefined, undefined];
      return [cell && column > at ? shifted(cell) : cell];
    }),
  );
  const halves = pairs[at]!.map((header) => pinTable.headers[at]!.with(-1, header));
  return { ...pinTable, rows, headers: pinTable.headers.toSpliced(at, 1, ...halves) };
}
