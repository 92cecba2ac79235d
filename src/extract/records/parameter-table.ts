import {
  type FigureGroup,
  figureGroupsOf,
  type FigureRow,
  figureRowsOf,
  isFigureRole,
  type Roles,
} from './figure-rows.js';
import { cellsOf, type Grid, printedText } from './grid.js';
import { contentOf } from './line-content.js';
import { withUnitApart } from './parameter-wording.js';

/** A grid whose columns' roles are known, with its rows of figures. */
export interface ParameterTable {
  grid: Grid;
  roles: Roles;
  groups: FigureGroup[];
  rows: FigureRow[];
  /** Each row is a part or a package, and the headers name the parameters. */
  isTransposed: boolean;
  /** Per group, the columns that may describe its figures. */
  beside: Map<FigureGroup, number[]>;
}

/** More than this share of a column of names has a word such as "voltage". A column of colours or packages has none. */
const NAMED_SHARE = 0.15;

const columnsWhere = (roles: Roles, test: (role: Roles[number], column: number) => boolean): number[] =>
  roles.flatMap((role, column) => (test(role, column) ? column : []));

function headersNameParameters(grid: Grid, roles: Roles, groups: readonly FigureGroup[]): boolean {
  const naming = columnsWhere(roles, (role) => role === 'name' || role === 'symbol');
  if (!naming.length) return true;
  const lines = naming.flatMap((column) => cellsOf(grid, column)).flatMap((cell) => cell.lines.map(printedText));
  const isName = (text: string): boolean => ['quantity', 'symbol'].includes(contentOf(text).kind);
  return (
    lines.filter(isName).length <= NAMED_SHARE * lines.length &&
    2 * groups.filter(({ heading }) => isName(withUnitApart(heading, true).text)).length > groups.length
  );
}

/** Where two lists stand side by side in one table, each group of figures has its own names, or its own parts. */
function listColumns(
  roles: Roles,
  groups: readonly FigureGroup[],
  group: FigureGroup,
  opener: 'name' | 'part',
): number[] {
  const starts = groups.slice(1).flatMap(({ columns }, i) => {
    const after = groups[i]!.columns.at(-1)!;
    return columnsWhere(roles, (role, column) => role === opener && column > after && column < columns[0]!).slice(0, 1);
  });
  const from = starts.findLast((start) => start < group.columns[0]!) ?? 0;
  const to = starts.find((start) => start > group.columns[0]!) ?? roles.length;
  return columnsWhere(roles, (role, column) => !isFigureRole(role) && column >= from && column < to);
}

const symbolsIn = (text: string): string[] => text.match(/\b[VITRf][A-Za-z]{0,3}\b(?<![a-z]{2})/g) ?? [];

/** In a family's table, conditions apply to the figures whose header names them, or else to those on their left. */
function familyColumns({ headers }: Grid, roles: Roles, groups: readonly FigureGroup[], group: FigureGroup): number[] {
  const ownSymbol = (column: number): string | undefined =>
    symbolsIn(headers[column]!.join(' ').replace(/\(.*?\)/g, '')).at(-1);
  const wanted = symbolsIn(/(?:@|\bat\b)(.*)/.exec(group.heading)?.[1] ?? '');
  const distance = (column: number): number => Math.abs(column - group.columns.at(-1)! - 0.25);
  const list = listColumns(roles, groups, group, 'part');
  const conditions = list.filter((column) => roles[column] === 'conditions');
  const named = wanted.flatMap((symbol) =>
    conditions
      .filter((column) => ownSymbol(column) === symbol)
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, 1),
  );
  return list.filter((column) => {
    const role = roles[column];
    const before = groups.findLast(({ columns }) => columns[0]! < column && columns[0]! >= list[0]!);
    if (role !== 'conditions') return role === 'unit' || role === 'part' || !before;
    return named.length && ownSymbol(column) ? named.includes(column) : !before || before === group;
  });
}

/** Of several columns of units, a group's is the first after it. */
function withOneUnit(columns: readonly number[], roles: Roles, group: FigureGroup): number[] {
  const units = columns.filter((column) => roles[column] === 'unit');
  const own = units.find((column) => column > group.columns[0]!) ?? units.at(-1);
  return columns.filter((column) => roles[column] !== 'unit' || column === own);
}

export function parameterTableOf(grid: Grid, roles: Roles): ParameterTable {
  const groups = figureGroupsOf(grid, roles);
  const isTransposed = headersNameParameters(grid, roles, groups);
  const columnsOf = (group: FigureGroup): number[] =>
    isTransposed ? familyColumns(grid, roles, groups, group) : listColumns(roles, groups, group, 'name');
  const beside = new Map(groups.map((group) => [group, withOneUnit(columnsOf(group), roles, group)]));
  return { grid, roles, groups, rows: figureRowsOf(grid, roles, groups), isTransposed, beside };
}
