import { asColumns, columnsSpanned, onHeaderRows } from '../../../domain/headed-columns.js';
import { type Cell, type Line, lineOf, type Page } from '../../../domain/page.js';
import { inOneColumn, onOneRow, rowsBelow } from '../../../domain/placement.js';
import { excerpt } from './excerpt.js';
import type { Figure } from './figures.js';
import { findPartNames, partNamesOn } from './part-names.js';

type PartColumn = Line & { parts: string[] };

/**
 * A narrow header breaks its part number in two, BC over 237, or gives only the piece that differs from the title's:
 * 4004 for 1N4004, SPA for SPA17N80.
 */
function wholePartNumber(header: Line, headers: readonly Line[], page: Page): string | undefined {
  const { text, words } = header;
  if (/^[A-Z]{3,4}$/.test(text)) {
    const distinct = page.cells.every(
      (other) => other.words === words || other.text !== text || !onOneRow(other, header),
    );
    return distinct ? partNamesOn(page).find((name) => name.startsWith(text)) : undefined;
  }
  if (!/^\d+[A-Z]*$/.test(text)) return undefined;
  const over = headers.findLast(
    (other) =>
      /^(?!VALUE|MIN|TYP|MAX)\d?[A-Z]{1,5}\d?$/.test(other.text) &&
      rowsBelow(other, header) > 1 / 2 &&
      inOneColumn(other, header),
  );
  if (over) return over.text + text;
  // A series may change its letters, as "SS12 - S100" does. So the leftmost header's prefix is only a fallback.
  const [first = text] = page.cells
    .filter((other) => onOneRow(other, header) && /^\d+[A-Z]*$/.test(other.text))
    .sort((a, b) => a.box.x - b.box.x)
    .map((other) => other.text);
  const ending = (piece: string): string | undefined =>
    partNamesOn(page).find((name) => name.length > piece.length && name.endsWith(piece));
  const own = ending(text);
  return own && /\D$/.test(own.slice(0, -text.length)) ? own : ending(first)?.slice(0, -first.length).concat(text);
}

function partsOfHeaders(headers: readonly Line[], page: Page): PartColumn[] {
  const wholes = headers.map((header) => wholePartNumber(header, headers, page));
  return headers.flatMap((header, i) => {
    if (wholes[i]) return [{ ...header, parts: [wholes[i]] }];
    // The upper half of a broken number is no part, even where it has a part's form, as SB3 over 20 has.
    if (headers.some(({ text }, other) => wholes[other] === header.text + text)) return [];
    const names = findPartNames(header.text);
    // Names with only spaces between them are the headers of columns that touch.
    const listed = names.some((name, i) => i > 0 && header.text.slice(names[i - 1]!.end, name.start).trim() !== '');
    if (listed) return [{ ...header, parts: names.map(({ name }) => name) }];
    return names.map((name) => ({ ...lineOf([...excerpt(header, name).words]), parts: [name.name] }));
  });
}

/** A row of marking codes may stand right under the parts. */
const isMarking = (cell: Cell): boolean =>
  cell.before.some((line) => /marking/i.test(line.text) && onOneRow(line, cell));

/** All the part columns of the table that these headers belong to, from left to right. */
function findColumns(page: Page, headers: readonly Line[]): PartColumn[] {
  const own = partsOfHeaders(headers, page);
  if (!own.length) return [];
  const row = onHeaderRows(page.cells, own).filter((cell) => cell.words.length < 12 && !isMarking(cell));
  return asColumns(partsOfHeaders(row, page)).map((column) => ({
    ...column[0]!,
    parts: column.flatMap(({ parts }) => parts),
  }));
}

/** Keyed by a column's lowest header, which all its cells share. */
const cache = new WeakMap<Line, PartColumn[]>();

/** The parts whose columns a figure spans, or none if it applies to all. */
export function columnParts({ cell, page }: Figure): string[] {
  const header = cell.above.at(-1);
  if (!header) return [];
  if (!cache.has(header)) cache.set(header, findColumns(page, cell.above));
  const columns = cache.get(header)!;
  if (columns.length < 2) return [];
  const spanned = columnsSpanned(columns, cell, ({ text }) => !/\p{L}{3}/u.test(text) && /[\d–—−-]/.test(text));
  return spanned.length < columns.length ? spanned.flatMap(({ parts }) => parts) : [];
}
