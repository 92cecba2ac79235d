import { bisectFirst } from '../../domain/bisect.js';
import { type FigureRow, LEVEL } from './figure-rows.js';
import { coversRow, type SideColumn, sideColumnsOf, type SideLine } from './side-columns.js';
import { INDENT, type Landmarks, landmarksOf, lineCues, type LineView } from './line-cues.js';
import type { ParameterTable } from './parameter-table.js';

/** A line that may describe a row of figures: its parameter's name, a condition, a part, a symbol or a unit. */
export interface RowLine {
  line: SideLine;
  /** Its features. A line that is printed in the row itself has none, because it needs no score. */
  cues?: string[];
}

/** How many lines above and below a row are considered. */
const [MAX_ABOVE, MAX_BELOW] = [24, 6];
/** In a tall cell, this many lines around the row, and this many at the cell's top, are always candidates. */
const [NEAR_IN_CELL, TOP_OF_CELL] = [4, 2];
/** A line cannot describe a row that is this many names away, unless the row is indented under it. */
const MAX_NAMES = 2;

function isOwn({ owner, printed, kind }: SideLine, row: FigureRow, isTransposed: boolean): boolean {
  if (!coversRow(owner, row)) return false;
  if (isTransposed && owner.lines.length === 1) return true;
  if (!owner.role && !['part', 'equation', 'package'].includes(kind)) return false;
  return Math.abs(printed.level - row.level) < LEVEL || (owner.levels.length === 1 && owner.lines.length === 1);
}

/** Whether a nearer line says the same kind of thing, so that this one is another row's. */
function isOverridden(line: SideLine, nearer: readonly SideLine[]): boolean {
  if (line.owner.role === 'unit' || line.owner.role === 'symbol') return nearer.length > 0;
  if (line.kind === 'equation') return line.sets.every((symbol) => nearer.some(({ sets }) => sets.includes(symbol)));
  return nearer.some(({ kind, printed }) => kind === line.kind && printed.start < line.printed.start + INDENT);
}

/** Walks a column up (-1) or down (1) from a row, and collects the lines that could still apply to it. */
function candidateLines(
  column: SideColumn,
  from: number,
  step: 1 | -1,
  own: SideLine[],
  row: FigureRow,
  landmarks: Landmarks,
): LineView[] {
  const views: LineView[] = [];
  const nearer = [...own];
  for (let i = from; column.lines[i] && Math.abs(i - from) < (step < 0 ? MAX_ABOVE : MAX_BELOW); i += step) {
    const line = column.lines[i]!;
    if (own.includes(line)) continue;
    const { owner, printed } = line;
    if (step > 0 && owner.role === 'heading') break;
    const covers = coversRow(owner, row);
    const names = landmarks.between('names', printed.level, row.level);
    const isOutdented = nearer.length > 0 && nearer.every((other) => other.printed.start > printed.start + INDENT);
    // A line without figures may be the start of the text under it, or the end of that above it.
    const wraps = !line.hasFigures && (nearer.length === own.length || views.at(-1)?.line === nearer.at(-1));
    const isInParameter =
      !line.sets.every((symbol) => nearer.some(({ sets }) => sets.includes(symbol))) &&
      landmarks.areTogether(printed.level, row.level);
    const isInCell = covers && (Math.abs(i - from) < NEAR_IN_CELL || owner.lines.indexOf(line) < TOP_OF_CELL);
    const isOpen =
      step < 0
        ? isOutdented || (names < MAX_NAMES && (!isOverridden(line, nearer) || (wraps && views.length < MAX_NAMES)))
        : names === 0 && (own.length ? wraps && !views.length : !nearer.length);
    if (isInCell || isInParameter || isOpen || (covers && !isOverridden(line, nearer)))
      views.push({ line, column, own, nearer: [...nearer] });
    if (owner.role === 'heading') break;
    nearer.push(line);
  }
  return views;
}

/**
 * Whether a condition is the only difference between an earlier row and this one. It is then not inherited, since the
 * table would give two figures for the same case.
 */
function distinguishesOtherRow(
  { owner, hasFigures }: SideLine,
  columns: readonly SideColumn[],
  row: FigureRow,
): boolean {
  if (owner.role !== 'conditions' || !hasFigures || owner.last >= row.first) return false;
  const beside = columns.flatMap(({ cells }) => cells.slice(row.first, row.last + 1).flatMap((cell) => cell ?? []));
  return (
    beside.some(({ role }) => role === 'name') &&
    beside.every(({ first, role }) => first <= owner.first || role === 'unit')
  );
}

function linesOfRow(
  table: ParameterTable,
  columns: readonly SideColumn[],
  row: FigureRow,
  landmarks: Landmarks,
): RowLine[] {
  const found = new Map<SideLine, RowLine>();
  for (const column of columns) {
    const cells = new Set(column.cells.slice(row.first, row.last + 1));
    const own = [...cells].flatMap((cell) => cell?.lines.filter((line) => isOwn(line, row, table.isTransposed)) ?? []);
    for (const line of own) found.set(line, { line });
    if (table.isTransposed && own.length && [...cells].every((cell) => (cell?.lines.length ?? 0) <= 1)) continue;
    // Where the row's own cell names parts, those of the cell before or after are other rows'.
    const hasParts = [...cells].some((cell) => cell?.lines.some(({ kind }) => kind === 'part'));
    const isOthers = ({ kind, owner }: SideLine): boolean =>
      hasParts && kind === 'part' && !cells.has(owner) && owner.role !== 'heading' && owner.levels.length > 0;
    const from = bisectFirst(column.lowest, (level) => level > row.level + LEVEL);
    for (const view of [
      ...candidateLines(column, from - 1, -1, own, row, landmarks),
      ...candidateLines(column, from, 1, own, row, landmarks),
    ])
      if (!found.has(view.line) && !isOthers(view.line) && !distinguishesOtherRow(view.line, columns, row))
        found.set(view.line, { line: view.line, cues: lineCues(view, row, landmarks) });
  }
  return [...found.values()].sort(
    ({ line: a }, { line: b }) => a.owner.column - b.owner.column || a.printed.level - b.printed.level,
  );
}

/** The candidate lines of each row of figures, by column and then from the top. Rows on one level share one list. */
export function rowLinesOf(table: ParameterTable): Map<FigureRow, RowLine[]> {
  const columns = sideColumnsOf(table);
  const landmarks = landmarksOf(table, [...columns.values()]);
  const shared = new Map<string, RowLine[]>();
  return new Map(
    table.rows.map((row) => {
      const indexes = table.beside.get(row.groups[0]!)!;
      const place = [row.first, row.last, Math.round(row.level / LEVEL), ...indexes].join();
      const own = indexes.map((index) => columns.get(index)!);
      if (!shared.has(place)) shared.set(place, linesOfRow(table, own, row, landmarks));
      return [row, shared.get(place)!];
    }),
  );
}
