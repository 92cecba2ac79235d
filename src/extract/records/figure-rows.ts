import type { CellLine, LaidOutCell } from '../../domain/table.js';
import { type Cells, cellsOf, cellText, type Grid, printedText } from './grid.js';
import type { ParameterColumn } from './parameter-columns.js';
import { withoutNotes } from './parameter-wording.js';
import { isPlaceholder, printedFigure, type PrintedFigure } from './printed-figure.js';

export type Roles = readonly (ParameterColumn | undefined)[];

const FIGURE_ROLES = ['min', 'typ', 'max', 'value'] as const;
export type FigureRole = (typeof FIGURE_ROLES)[number];
export const isFigureRole = (role: string | undefined): role is FigureRole => FIGURE_ROLES.includes(role as FigureRole);

/** Lines whose middles are this close, in type heights, are on one level. */
export const LEVEL = 0.6;

/** No cell stacks more figures than this, which bounds the search for a figure's row. */
const MAX_STACKED = 64;

const LIMIT_WORDS =
  /\b(?:min(?:imum)?|typ(?:ical)?|max(?:imum)?|nom(?:inal)?|values?|ratings?|limits?|guaranteed)\b\.?|最[小大]值?|典型值?/giu;

/** Neighbouring columns that give the limits of one figure, for one part or one condition. */
export interface FigureGroup {
  columns: number[];
  /** Their headers without Min, Typ and Max. */
  heading: string;
}

export interface PlacedFigure {
  role: FigureRole;
  figure: PrintedFigure;
  column: number;
  cell: LaidOutCell;
  line: CellLine;
}

/** The figures of one group that are printed on one level. They make one parameter. */
export interface FigureRow {
  /** Several, where its cells are merged across groups. */
  groups: FigureGroup[];
  figures: PlacedFigure[];
  /** The first and the last row of the grid that all its cells cover. */
  first: number;
  last: number;
  level: number;
  /** How many lines on its level could not be read as figures. */
  unread: number;
}

export function figureGroupsOf({ headers }: Grid, roles: Roles): FigureGroup[] {
  const groups: FigureGroup[] = [];
  const above = (column: number): string => headers[column]!.slice(0, -1).join(' ').replace(LIMIT_WORDS, '').trim();
  const named = (column: number): string | undefined =>
    withoutNotes(headers[column]!.at(-1) ?? '')
      .text.replace(LIMIT_WORDS, '')
      .match(/\p{L}{4,} \p{L}{4,}/u)?.[0];
  roles.forEach((role, column) => {
    if (!isFigureRole(role)) return;
    const before = roles[column - 1];
    // A family's table often puts the nominal figure first: Nom, Min, Max.
    const followsNominal =
      before === 'typ' && role === 'min' && groups.at(-1)!.columns.length === 1 && roles[column + 1] === 'max';
    const continues =
      isFigureRole(before) &&
      role !== 'value' &&
      (FIGURE_ROLES.indexOf(before) < FIGURE_ROLES.indexOf(role) || followsNominal) &&
      // "Nominal zener voltage" and "Maximum zener impedance" are two parameters.
      (!named(column) || named(column) === named(column - 1)) &&
      (above(column - 1) === above(column) || !above(column - 1) || !above(column));
    if (!continues) groups.push({ columns: [], heading: '' });
    groups.at(-1)!.columns.push(column);
  });
  for (const group of groups) {
    const texts = new Set(
      group.columns.flatMap((column) => headers[column]!.map((text) => text.replace(LIMIT_WORDS, ' '))),
    );
    group.heading = [...texts].join(' ').replace(/\s+/g, ' ').trim();
  }
  return groups;
}

/** A cell that spans Min and Typ beside a maximum is the minimum, and vice versa. Other wide cells are plain values. */
function roleOf(cell: LaidOutCell, cells: Cells, { columns }: FigureGroup, roles: Roles): FigureRole {
  const covered = columns.filter((column) => cells[column] === cell).map((column) => roles[column] as FigureRole);
  if (covered.length === 1) return covered[0]!;
  const hasOther = columns.some(
    (column) => cells[column] && cells[column] !== cell && !isPlaceholder(cells[column].text),
  );
  return (hasOther && covered.find((role) => role !== 'typ')) || 'value';
}

function rowsOfGroup(grid: Grid, roles: Roles, group: FigureGroup, groups: readonly FigureGroup[]): FigureRow[] {
  const rows: FigureRow[] = [];
  const unread: CellLine[] = [];
  const seen = new Set<LaidOutCell>();
  // OCR drops most of a dotted leader, and a leftover dot would turn 8 into .8.
  const hasLeaders = group.columns.some((column) =>
    cellsOf(grid, column).some(({ text }) => /^(?:\. ?\.|…)/.test(text)),
  );
  grid.rows.forEach(({ cells }, first) => {
    for (const column of group.columns) {
      const cell = cells[column];
      if (!cell || seen.has(cell)) continue;
      seen.add(cell);
      const covered = groups.filter(({ columns }) => columns.some((each) => cells[each] === cell));
      if (covered[0] !== group) continue;
      const role = roleOf(cell, cells, group, roles);
      let last = first;
      while (grid.rows[last + 1]?.cells[column] === cell) last++;
      // A range that wraps is one figure.
      const isWrapped = cell.lines.length > 1 && cell.lines.slice(0, -1).some(({ text }) => /(?:\bto|~)$/.test(text));
      for (const line of isWrapped ? [{ ...cell.lines[0]!, text: cellText(cell), unmarked: undefined }] : cell.lines) {
        const text = hasLeaders ? printedText(line).replace(/^[.… ]+/, '') : printedText(line);
        const figure = printedFigure(text);
        if (!figure && !isPlaceholder(text)) unread.push(line);
        if (!figure) continue;
        const isAlone = cell.lines.length === 1 && last === first;
        const row = rows
          .slice(-MAX_STACKED)
          .find(
            (other) =>
              other.last >= first &&
              !other.figures.some((each) => each.role === role) &&
              (Math.abs(other.level - line.level) < LEVEL ||
                (isAlone && other.first === other.last && other.figures.every((each) => each.cell.lines.length === 1))),
          );
        const placed = { role, figure, column, cell, line };
        if (row) {
          Object.assign(row, { first: Math.max(row.first, first), last: Math.min(row.last, last) });
          row.figures.push(placed);
        } else rows.push({ groups: covered, figures: [placed], first, last, level: line.level, unread: 0 });
      }
    }
  });
  for (const line of unread) for (const row of rows) if (Math.abs(row.level - line.level) < LEVEL) row.unread++;
  return rows;
}

/** From the top, and then from the left. */
export function figureRowsOf(grid: Grid, roles: Roles, groups: readonly FigureGroup[]): FigureRow[] {
  return groups
    .flatMap((group) => rowsOfGroup(grid, roles, group, groups))
    .sort((a, b) => (Math.abs(a.level - b.level) < LEVEL ? 0 : a.level - b.level));
}
