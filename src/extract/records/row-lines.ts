import { firstWhere } from '../../domain/first-where.js';
import { type FigureRow, LEVEL } from './figure-rows.js';
import { type Lane, lanesOf, type SideLine } from './lanes.js';
import { INDENT, lineCues, type Outline, outlineOf, type View } from './line-cues.js';
import type { ParameterTable } from './parameter-table.js';

/** A line that may be about a row of figures: its parameter's name, a condition, a part, a symbol or a unit. */
export interface RowLine {
  line: SideLine;
  /** What the network is told of it. One that is printed in the row itself has none, and needs no score. */
  cues?: string[];
}

/** So many lines above a row, and below it, are looked at. */
const [MOST_ABOVE, MOST_BELOW] = [24, 6];
/** Of a long cell, so many lines around a row are candidates whatever they say, and so many at its top. */
const [NEAR_IN_CELL, TOP_OF_CELL] = [4, 2];
/** A line is not about a row that lies beyond so many further names, unless the row is indented under it. */
const MOST_NAMES = 2;

function isOwn({ owner, printed, kind }: SideLine, row: FigureRow, isTransposed: boolean): boolean {
  if (owner.first > row.last || owner.last < row.first) return false;
  if (isTransposed && owner.lines.length === 1) return true;
  if (!owner.role && !['part', 'equation', 'package'].includes(kind)) return false;
  return Math.abs(printed.level - row.level) < LEVEL || (owner.levels.length === 1 && owner.lines.length === 1);
}

/** Whether a nearer line says the same kind of thing, so that this one is another row's. */
function isHidden(line: SideLine, nearer: readonly SideLine[]): boolean {
  if (line.owner.role === 'unit' || line.owner.role === 'symbol') return nearer.length > 0;
  if (line.kind === 'equation') return line.sets.every((symbol) => nearer.some(({ sets }) => sets.includes(symbol)));
  return nearer.some(({ kind, printed }) => kind === line.kind && printed.start < line.printed.start + INDENT);
}

/** Walks a lane away from a row, and gives the lines that can be seen from it. */
function visible(lane: Lane, from: number, step: 1 | -1, own: SideLine[], row: FigureRow, outline: Outline): View[] {
  const views: View[] = [];
  const nearer = [...own];
  for (let i = from; lane.lines[i] && Math.abs(i - from) < (step < 0 ? MOST_ABOVE : MOST_BELOW); i += step) {
    const line = lane.lines[i]!;
    if (own.includes(line)) continue;
    const { owner, printed } = line;
    if (step > 0 && owner.role === 'heading') break;
    const covers = owner.first <= row.last && owner.last >= row.first;
    const names = outline.between('names', printed.level, row.level);
    const isOutdented = nearer.length > 0 && nearer.every((other) => other.printed.start > printed.start + INDENT);
    // A line without figures may be the start of the text under it, or the end of that above it.
    const wraps = !line.hasFigures && (nearer.length === own.length || views.at(-1)?.line === nearer.at(-1));
    const isInParameter =
      !line.sets.every((symbol) => nearer.some(({ sets }) => sets.includes(symbol))) &&
      outline.areTogether(printed.level, row.level);
    const isInCell = covers && (Math.abs(i - from) < NEAR_IN_CELL || owner.lines.indexOf(line) < TOP_OF_CELL);
    const isOpen =
      step < 0
        ? isOutdented || (names < MOST_NAMES && (!isHidden(line, nearer) || (wraps && views.length < MOST_NAMES)))
        : names === 0 && (own.length ? wraps && !views.length : !nearer.length);
    if (isInCell || isInParameter || isOpen || (covers && !isHidden(line, nearer)))
      views.push({ line, lane, own, nearer: [...nearer] });
    if (owner.role === 'heading') break;
    nearer.push(line);
  }
  return views;
}

/**
 * Whether a condition is all that tells other figures of the same parameter from a row's. The row then has none: with
 * that one, the table would give two figures for one case.
 */
function tellsApart({ owner, hasFigures }: SideLine, lanes: readonly Lane[], row: FigureRow): boolean {
  if (owner.role !== 'conditions' || !hasFigures || owner.last >= row.first) return false;
  const beside = lanes.flatMap(({ cells }) =>
    cells.slice(row.first, row.last + 1).filter((cell) => cell !== undefined),
  );
  return (
    beside.some(({ role }) => role === 'name') &&
    beside.every(({ first, role }) => first <= owner.first || role === 'unit')
  );
}

function linesOfRow(table: ParameterTable, lanes: readonly Lane[], row: FigureRow, outline: Outline): RowLine[] {
  const found = new Map<SideLine, RowLine>();
  for (const lane of lanes) {
    const cells = new Set(lane.cells.slice(row.first, row.last + 1));
    const own = [...cells].flatMap((cell) => cell?.lines.filter((line) => isOwn(line, row, table.isTransposed)) ?? []);
    for (const line of own) found.set(line, { line });
    if (table.isTransposed && own.length && [...cells].every((cell) => (cell?.lines.length ?? 0) <= 1)) continue;
    // Where the row's own cell names parts, those of the cell before or after are other rows'.
    const hasParts = [...cells].some((cell) => cell?.lines.some(({ kind }) => kind === 'part'));
    const isOthers = ({ kind, owner }: SideLine): boolean =>
      hasParts && kind === 'part' && !cells.has(owner) && owner.role !== 'heading' && owner.levels.length > 0;
    const from = firstWhere(lane.lowest, (level) => level > row.level + LEVEL);
    for (const view of [
      ...visible(lane, from - 1, -1, own, row, outline),
      ...visible(lane, from, 1, own, row, outline),
    ])
      if (!found.has(view.line) && !isOthers(view.line) && !tellsApart(view.line, lanes, row))
        found.set(view.line, { line: view.line, cues: lineCues(view, row, outline) });
  }
  return [...found.values()].sort(
    ({ line: a }, { line: b }) => a.owner.column - b.owner.column || a.printed.level - b.printed.level,
  );
}

/** Per row of figures, the lines that may be about it, by column and then from the top. Rows on one level share theirs. */
export function rowLinesOf(table: ParameterTable): Map<FigureRow, RowLine[]> {
  const lanes = lanesOf(table);
  const outline = outlineOf(table, [...lanes.values()]);
  const shared = new Map<string, RowLine[]>();
  return new Map(
    table.rows.map((row) => {
      const columns = table.beside.get(row.groups[0]!)!;
      const place = [row.first, row.last, Math.round(row.level / LEVEL), ...columns].join();
      const own = columns.map((column) => lanes.get(column)!);
      if (!shared.has(place)) shared.set(place, linesOfRow(table, own, row, outline));
      return [row, shared.get(place)!];
    }),
  );
}
