import { type Box, bottom, centreX, centreY, enclosing, overlapX, right } from '../../../domain/box.js';
import type { Line, Page } from '../../../domain/page.js';
import { excerpt } from './excerpt.js';
import type { Figure } from './figures.js';
import { findPartNames, partNamesOn } from './part-names.js';
import { onOneRow } from './surroundings.js';

interface PartColumn {
  box: Box;
  parts: string[];
}

/**
 * A narrow header breaks its part number in two, BC over 237, or gives only the piece that differs from the title's:
 * 4004 for 1N4004, SPA for SPA17N80.
 */
function completed(header: Line, headers: readonly Line[], page: Page): string | undefined {
  const { text, box } = header;
  if (/^[A-Z]{3,4}$/.test(text)) {
    const distinct = page.cells.every((other) => other.box === box || other.text !== text || !onOneRow(other.box, box));
    return distinct ? partNamesOn(page).find((name) => name.startsWith(text)) : undefined;
  }
  if (!/^\d+[A-Z]*$/.test(text)) return undefined;
  const over = headers.findLast(
    (other) =>
      /^(?!VALUE|MIN|TYP|MAX)\d?[A-Z]{1,5}\d?$/.test(other.text) &&
      bottom(other.box) < centreY(box) &&
      overlapX(other.box, box) > 0,
  );
  if (over) return over.text + text;
  const first = page.cells.find((other) => onOneRow(other.box, box) && /^\d+[A-Z]*$/.test(other.text))?.text ?? text;
  const whole = partNamesOn(page).find((name) => name.length > first.length && name.endsWith(first));
  return whole && whole.slice(0, -first.length) + text;
}

function partsOfHeaders(headers: readonly Line[], page: Page): PartColumn[] {
  return headers.flatMap((header) => {
    const whole = completed(header, headers, page);
    if (whole) return [{ box: header.box, parts: [whole] }];
    const names = findPartNames(header.text);
    // Names that only spaces part are the headers of columns that touch.
    const listed = names.some((name, i) => i > 0 && header.text.slice(names[i - 1]!.end, name.start).trim() !== '');
    if (listed) return [{ box: header.box, parts: names.map(({ name }) => name) }];
    return names.map((name) => ({ box: enclosing(excerpt(header, name).words), parts: [name.name] }));
  });
}

const known = new WeakMap<Line, PartColumn[]>();

/** All the part columns of the table that these headers belong to, from left to right. */
function columnsBeside(page: Page, headers: readonly Line[]): PartColumn[] {
  if (!headers.length) return [];
  if (known.has(headers.at(-1)!)) return known.get(headers.at(-1)!)!;
  const own = partsOfHeaders(headers, page);
  known.set(headers.at(-1)!, []);
  if (!own.length) return [];
  const band = enclosing(own);
  const slack = own[0]!.box.height;
  const row = page.cells.filter(
    ({ box }) => centreY(box) > band.y - 1.4 * slack && centreY(box) < bottom(band) + slack / 2,
  );
  const columns: PartColumn[] = [];
  for (const { box, parts } of partsOfHeaders(
    row.filter((cell) => cell.words.length < 12),
    page,
  ).sort((a, b) => a.box.x - b.box.x)) {
    const last = columns.at(-1);
    if (last && overlapX(last.box, box) > Math.min(last.box.width, box.width) / 2) last.parts.push(...parts);
    else columns.push({ box, parts: [...parts] });
  }
  known.set(headers.at(-1)!, columns);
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
