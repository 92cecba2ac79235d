import type { CellLine, LaidOutCell } from '../../../domain/table.js';
import { extendsPart, partKey } from '../../../values/part-number.js';
import { isInFamily } from '../../candidates/datasheet/part-family.js';
import { cellsOf, distinct, type Grid, oneLine, type Row } from '../grid.js';
import { type ColumnRole, columnRolesOf, isOrderingTitle } from './order-columns.js';
import { fromTemplate } from './ordered-part.js';
import { numbersIn } from './printed-numbers.js';
import { packageInCell, type PrintedPackage, standardPackageIn } from './printed-package.js';
import type { Occurrence, SearchContext } from './occurrence.js';

type ColumnRoles = readonly (ColumnRole | undefined)[];

interface Listed {
  number: string;
  cell: LaidOutCell;
  line: CellLine;
}

/** A suffix that is set off by a space, as Philips prints "74LVC00A DB". */
const SPACED_SUFFIX = /^(\S+\d[A-Z]?) (?!OR$|NEW$|AND$)([A-Z]{1,3})$/;
/** Makers of connectors and passives number their parts by digits alone. */
const DIGITS_ALONE = /^\d[\d-]{6,18}$/;

function listedIn(cell: LaidOutCell, role: ColumnRole | undefined, { models, parts }: SearchContext): Listed[] {
  return cell.lines.flatMap((line, i) => {
    // A number that wraps breaks at a hyphen.
    if (/\S-$/.test(cell.lines[i - 1]?.text ?? '')) return [];
    const text = /\S-$/.test(line.text) ? line.text + (cell.lines[i + 1]?.text ?? '') : line.text;
    if (role === 'order' && DIGITS_ALONE.test(text)) return { number: text, cell, line };
    const filled = fromTemplate(text, parts);
    if (filled.length > 0) return filled.map((number) => ({ number, cell, line }));
    const found = numbersIn(text.replace(SPACED_SUFFIX, '$1$2'), models, line.marks);
    return found.map(({ number }) => ({ number, cell, line }));
  });
}

/** The text of a neighbouring cell for one number. If both cells are stacked, only the line on the number's level. */
function textBeside(cell: LaidOutCell | undefined, { cell: own, line }: Listed): string {
  const isStacked = cell && own.lines.length > 1 && (cell.lines.length === own.lines.length || isList(cell));
  if (!isStacked) return cell?.text ?? '';
  const level = cell.lines.find(({ level }) => Math.abs(level - line.level) < 0.5);
  return level && packageInCell(level.text) ? level.text : isList(cell) ? '' : cell.text;
}

const isList = ({ lines }: LaidOutCell): boolean =>
  lines.filter(({ text }) => !text.startsWith('(') && standardPackageIn(text)).length > 1;

/** The headers over a cell, lowest first. A matrix's second header row is often mistaken for its first body row. */
function headersOver({ column }: LaidOutCell, { headers, rows: [first] }: Grid): string[] {
  const isHeader = first!.cells.filter((cell) => cell && standardPackageIn(cell.text)).length > 1;
  return [isHeader ? (first!.cells[column]?.text ?? '') : '', ...headers[column]!.toReversed()];
}

/** A number's package, from the first that names one: its header, the package columns, other cells, the headings. */
function packageOf(listed: Listed, row: Row, grid: Grid, roles: ColumnRoles): Partial<PrintedPackage> {
  const under = (...wanted: (ColumnRole | undefined)[]): string[] =>
    roles.flatMap((role, column) =>
      wanted.includes(role) && row.cells[column] !== listed.cell ? textBeside(row.cells[column], listed) : [],
    );
  const inCells = (texts: string[]): PrintedPackage | undefined => texts.map(packageInCell).find(Boolean);
  const inText = (texts: string[]): PrintedPackage | undefined => texts.map(standardPackageIn).find(Boolean);
  const found =
    inText(headersOver(listed.cell, grid)) ??
    inCells(under('package')) ??
    // Vishay's "package code" is that of the reel, and ends the number.
    inCells(under('package code').filter((code) => !listed.number.endsWith(`/${code}`))) ??
    inText([listed.line.text.replace(listed.number, ''), ...under(undefined, 'packing'), row.group ?? '', grid.title]);
  const pins = Number(under('pins')[0]);
  return { ...found, ...(Number.isInteger(pins) && pins > 0 && { pins }) };
}

/** A list that is set with leader dots often has no headers, or loses them. Each row has a number and its package. */
function isBareList({ headers, rows }: Grid, search: SearchContext): boolean {
  const addsSuffix = ({ number }: Listed): boolean =>
    search.models.some((model) => extendsPart(number, model) && partKey(number) !== partKey(model));
  const isOrder = ({ cells: [first, ...others] }: Row): boolean =>
    first !== undefined &&
    listedIn(first, undefined, search).some(addsSuffix) &&
    others.some((cell) => cell && cell !== first && /DIP|SO|QF|DFN|TO-?\d/.test(cell.text));
  return headers.flat().length === 0 && rows.filter(isOrder).length > Math.max(1, rows.length / 2);
}

function numbersInGrid(grid: Grid, search: SearchContext): Occurrence[] {
  const { kind, models } = search;
  const roles = columnRolesOf(grid, kind);
  const has = (...wanted: ColumnRole[]): boolean => wanted.some((role) => roles.includes(role));
  const isOrdering = has('order') || isOrderingTitle(grid.title, kind) || isBareList(grid, search);
  if (!isOrdering && !(has('part') && has('package', 'marking', 'packing'))) return [];

  const isOrderNumber = ({ number, cell }: Listed): boolean => {
    const role = roles[cell.column];
    if (role === 'order') return true;
    // Outside an ordering table, the title's own number names the part and is not an order number.
    if (!isOrdering)
      return (
        role === 'part' && isInFamily(number, models) && models.every((model) => partKey(model) !== partKey(number))
      );
    return role === 'part' || (isInFamily(number, models) && role !== 'marking' && role !== 'foreign');
  };
  // A matrix is headed by packages, and its cells are numbers.
  const overNumbers = roles.flatMap((role, column) =>
    role?.startsWith('package') &&
    cellsOf(grid, column).some((cell) => listedIn(cell, role, search).some(({ number }) => isInFamily(number, models)))
      ? grid.headers[column]!.join()
      : [],
  );
  const packageRoles = roles.map((role, column) =>
    overNumbers.includes(grid.headers[column]!.join()) ? 'part' : role,
  );
  return grid.rows.flatMap((row) => {
    const cells = distinct(row.cells);
    const listed = cells.flatMap((cell) => listedIn(cell, roles[cell.column], search)).filter(isOrderNumber);
    // A row may begin with the part that its other numbers order.
    const [first, ...others] = listed;
    const orders = (other: Listed): boolean =>
      other.cell !== first!.cell && (roles[other.cell.column] === 'order' || extendsPart(other.number, first!.number));
    const part = first && roles[first.cell.column] === 'part' && others.some(orders) ? first : undefined;
    const numbers = listed.filter(({ cell }) => cell !== part?.cell);
    const isOnlyPart = part && numbers.length === others.length;
    return numbers.map((each) => ({
      number: each.number,
      ...(isOnlyPart && { part: part.number }),
      ...packageOf(each, row, grid, packageRoles),
      where:
        roles[each.cell.column] === 'order' || (isOrdering && roles[each.cell.column] === 'part') ? 'column' : 'table',
      text: oneLine(cells.map(({ text }) => text).join(' ')),
      page: grid.table.page,
      box: each.line.box,
      ocrConfidence: each.line.confidence,
    }));
  });
}

/** The order numbers in a datasheet's tables. */
export const orderNumbersInTables = (grids: readonly Grid[], search: SearchContext): Occurrence[] =>
  grids.flatMap((grid) => numbersInGrid(grid, search));

/** The part keys of markings and of other makers' parts in the tables, so that they are not taken for order numbers. */
export function markingsIn(grids: readonly Grid[], { kind, models }: SearchContext): Set<string> {
  const cells = grids.flatMap((grid) =>
    columnRolesOf(grid, kind).flatMap((role, column) =>
      role === 'marking' || role === 'foreign' ? cellsOf(grid, column) : [],
    ),
  );
  return new Set(cells.flatMap(({ text }) => numbersIn(text, models).map(({ number }) => partKey(number))));
}
