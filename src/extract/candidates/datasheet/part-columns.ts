import { type Box, bottom, centreX, centreY, enclosing, overlapX, right } from '../../../domain/box.js';
import type { Line, Page } from '../../../domain/page.js';
import { excerpt } from './excerpt.js';
import type { Figure } from './figures.js';
import { findPartNames } from './part-names.js';

interface PartColumn {
  box: Box;
  parts: string[];
}

/** A narrow header breaks its part number in two: BC over 237. */
function partsOfHeaders(headers: readonly Line[]): PartColumn[] {
  return headers.flatMap((header) => {
    const names = findPartNames(header.text);
    const over = headers.findLast(
      (other) =>
        /^[\dA-Z]{1,6}$/.test(other.text) &&
        bottom(other.box) < centreY(header.box) &&
        overlapX(other.box, header.box) > 0,
    );
    const joined =
      over && /^\d+[A-Z]*$/.test(header.text) && !findPartNames(over.text).length
        ? findPartNames(over.text + header.text)
        : [];
    if (joined.length) return [{ box: header.box, parts: [joined[0]!.name] }];
    // Names that only spaces part are the headers of columns that touch.
    const listed = names.some((name, i) => i > 0 && header.text.slice(names[i - 1]!.end, name.start).trim() !== '');
    if (listed) return [{ box: header.box, parts: names.map(({ name }) => name) }];
    return names.map((name) => ({ box: enclosing(excerpt(header, name).words), parts: [name.name] }));
  });
}

const known = new WeakMap<Line, PartColumn[]>();

/** All the part columns of the table that these headers belong to, from left to right. */
function columnsBeside(page: Page, headers: readonly Line[]): PartColumn[] {
  const own = partsOfHeaders(headers);
  const anchor =
    headers.findLast((header) => own.some(({ box }) => overlapX(box, header.box) > 0 && box.y === header.box.y)) ??
    headers.at(-1);
  if (!own.length || !anchor) return [];
  if (known.has(anchor)) return known.get(anchor)!;
  const band = enclosing(own);
  const slack = anchor.box.height;
  const row = page.cells.filter(
    ({ box }) => centreY(box) > band.y - 1.2 * slack && centreY(box) < bottom(band) + slack / 2,
  );
  const columns: PartColumn[] = [];
  for (const { box, parts } of partsOfHeaders(row.filter((cell) => cell.words.length < 12)).sort(
    (a, b) => a.box.x - b.box.x,
  )) {
    const last = columns.at(-1);
    if (last && overlapX(last.box, box) > Math.min(last.box.width, box.width) / 2) last.parts.push(...parts);
    else columns.push({ box, parts: [...parts] });
  }
  known.set(anchor, columns);
  return columns;
}

/**
 * The parts whose columns a figure stands in, or none if it holds for all. Without ruling lines, a cell that is merged
 * across columns is known by being centred on them.
 */
export function columnParts(figure: Figure): string[] {
  const { cell, page } = figure;
  const columns = columnsBeside(page, cell.above);
  if (columns.length < 2) return [];
  const { frame } = cell;
  let spanned = frame ? columns.filter(({ box }) => centreX(box) > frame.x && centreX(box) < right(frame)) : [];
  const inColumns = ({ box, text }: Line): boolean =>
    !/\p{L}{3}/u.test(text) &&
    /[\d–—−-]/.test(text) &&
    right(box) > columns[0]!.box.x &&
    box.x < right(columns.at(-1)!.box);
  const sharesFrame = (line: Line): boolean => !frame || overlapX(frame, line.box) > 0;
  const [before, after] = [cell.before.filter(inColumns), cell.after.filter(inColumns)];
  if (!spanned.length || (spanned.length > 1 && [...before, ...after].some(sharesFrame)))
    spanned = centredOn(columns, [...before, cell], after.length);
  return spanned.length < columns.length ? spanned.flatMap(({ parts }) => parts) : [];
}

/** The columns of the last of a row's cells, when `later` more cells follow. */
function centredOn(columns: readonly PartColumn[], cells: readonly Line[], later: number): PartColumn[] {
  const offset = (cell: Line, first: number, last: number): number =>
    Math.abs((centreX(columns[first]!.box) + centreX(columns[last]!.box)) / 2 - centreX(cell.box));
  const own = cells.at(-1)!;
  const nearest = columns.reduce((best, _, i) => (offset(own, i, i) < offset(own, best, best) ? i : best), 0);
  if (cells.length + later >= columns.length) return [columns[nearest]!];
  let [first, last] = [0, -1];
  cells.forEach((cell, i) => {
    first = last = last + 1;
    const furthest = columns.length - 1 - later - (cells.length - 1 - i);
    for (let end = first; end <= furthest; end++) if (offset(cell, first, end) < offset(cell, first, last)) last = end;
  });
  return nearest >= first && nearest <= last ? columns.slice(first, last + 1) : [columns[nearest]!];
}
