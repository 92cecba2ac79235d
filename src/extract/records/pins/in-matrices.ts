import type { LaidOutCell, LaidOutTable } from '../../../domain/table.js';
import { type Cells, slotsOf } from '../grid.js';
import { lowestConfidence } from '../record-fields.js';
import { type PinWords, saysPin } from './headers.js';
import { isEmpty, numbersIn, textOf } from './pin-tables.js';
import { narrowest, type ScopeReader } from './scope.js';
import { type PinListing, tidyName, TYPICAL_PIN_NAME } from './pin-listing.js';

const PROBABILITY = 0.95;
const LONGEST_NAME = 20;

/** A transistor's electrodes are often single letters. */
const isTypicalName = (name: string): boolean => TYPICAL_PIN_NAME.test(name) || /^[EGK]$/.test(name);

/** The columns that are headed 1, 2, 3 and so on, or "Pin 1", "Pin 2". */
function numberedColumns(cells: Cells): number[] {
  const first = cells.findIndex((cell) => numbersIn(cell)?.join() === '1');
  const columns: number[] = [];
  while (first >= 0 && numbersIn(cells[first + columns.length])?.join() === String(columns.length + 1))
    columns.push(first + columns.length);
  return columns.length >= 2 ? columns : [];
}

/** The columns that are headed by names, one of which only a pin can have, and that hold nothing but numbers. */
function namedColumns(cells: Cells, body: readonly Cells[], words: PinWords): number[] {
  const columns = cells.flatMap((cell, column) =>
    cell && !words.roleOf(cell.text) && body.every((row) => numbersIn(row[column]) ?? isEmpty(textOf(row[column])))
      ? column
      : [],
  );
  return columns.length >= 3 && columns.some((column) => TYPICAL_PIN_NAME.test(textOf(cells[column]))) ? columns : [];
}

/** The pins of a BGA's ball map: letters along one edge and numbers along the other. Undefined for other tables. */
export function pinsInBallMap(table: LaidOutTable, words: PinWords, scopes: ScopeReader): PinListing[] | undefined {
  if (!words.isTitle(table.title ?? '')) return undefined;
  const [top = [], ...body] = slotsOf(table);
  const edges = [top.slice(1), body.map(([first]) => first)].map((cells) => cells.map(textOf));
  const lettered = edges.findIndex((texts) => texts.length > 1 && texts.every((text) => /^[A-Z]$/.test(text)));
  if (lettered < 0 || !edges[1 - lettered]!.every((text) => /^\d+$/.test(text))) return undefined;
  const scope = scopes.of(table.title!);
  return table.cells
    .filter(({ row, column, text }) => row > 0 && column > 0 && !isEmpty(text))
    .map((cell) => {
      const place = [edges[0]![cell.column - 1], edges[1]![cell.row - 1]];
      const number = `${place[lettered]}${place[1 - lettered]}`;
      const name = tidyName(textOf(cell));
      return {
        ...scope,
        numbers: [number],
        name,
        probability: PROBABILITY,
        ocrConfidence: lowestConfidence(cell.lines),
        text: `${number} ${name}`,
        page: table.page,
        box: cell.box,
      };
    });
}

/** The pins of a table that has a row for each package or part, and a column for each pin. */
export function pinsInMatrix(table: LaidOutTable, words: PinWords, scopes: ScopeReader): PinListing[] {
  const slots = slotsOf(table);
  for (const [top, header] of slots.slice(0, 3).entries()) {
    const body = slots.slice(top + 1);
    const numbered = numberedColumns(header);
    const columns = numbered.length ? numbered : namedColumns(header, body, words);
    const above = slots.slice(0, top + 1).flatMap((cells) => [cells[0], cells[columns[0]!]].map(textOf));
    const isNamed = body.some((cells) => columns.some((column) => isTypicalName(textOf(cells[column]))));
    if (!columns.length || !(words.isTitle(table.title ?? '') || (numbered.length && above.some(saysPin) && isNamed)))
      continue;
    return body.flatMap((cells) => {
      const labels = cells.filter((_, column) => !columns.includes(column)).map(textOf);
      const named = narrowest(...[...labels, table.title ?? ''].map((label) => scopes.of(label)));
      // An order number, as in an ordering table, is not a part.
      const scope = { ...named, parts: named.parts.filter((part) => !/-\w+-/.test(part)) };
      return columns.flatMap((column): PinListing | [] => {
        const pair = [header[column], cells[column]] as LaidOutCell[];
        const [numberCell, nameCell] = numbered.length ? pair : pair.toReversed();
        const [numbers, name] = [numbersIn(numberCell), tidyName(textOf(nameCell))];
        if (!numbers || !/\p{L}/u.test(name) || name.length > LONGEST_NAME || pair[1]!.columnSpan > 1) return [];
        return {
          ...scope,
          numbers,
          name,
          probability: PROBABILITY,
          ocrConfidence: lowestConfidence(pair.flatMap(({ lines }) => lines)),
          text: [...labels, ...pair.map(textOf)].join(' ').trim(),
          page: table.page,
          box: pair[1]!.box,
        };
      });
    });
  }
  return [];
}
