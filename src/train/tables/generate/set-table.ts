import { type Box, bottom, enclosing, right } from '../../../domain/box.js';
import { repeated } from '../../generate/wording.js';
import type { TableDraft } from './draft.js';
import type { FittedCell, FittedTable } from './fit-table.js';
import type { PageBuilder } from './page-builder.js';
import type { TableStyle } from './table-style.js';
import { ANCHORS } from '../../generate/typesetter.js';

const PLACES = { top: 0, middle: 0.5, bottom: 1 };

/** Prints one table at `left` and `top`, and adds its truth to the page. */
export function setTable(
  page: PageBuilder,
  draft: TableDraft,
  style: TableStyle,
  fitted: FittedTable,
  size: number,
  left: number,
  top: number,
): void {
  const { random } = page;
  const [xs, ys] = [fitted.xs.map((x) => x + left), fitted.ys.map((y) => y + top)];
  const [rows, columns] = [ys.length - 1, xs.length - 1];
  const { headerRows, groups } = draft;
  const sections = new Set(fitted.cells.filter(({ section }) => section).map(({ row }) => row));
  const dots = random.pick(['.', '.', '.', '. ', '. ', '']);
  const ruleUnderSections = random.chance(0.5);
  const centredNumbers = random.chance(0.4);

  const ruledAbove = (row: number): boolean => {
    if (row === 0 || row === rows) return row ? style.foot : style.top;
    if (style.horizontals === 'all' || style.horizontals === 'none') return style.horizontals === 'all';
    if (row <= headerRows) return row === headerRows || style.verticals === 'all';
    return (
      style.horizontals === 'groups' &&
      (sections.has(row - 1) ? ruleUnderSections || style.openSections : groups.has(row))
    );
  };
  const ruledBefore = (column: number, row: number): boolean => {
    if (style.openSections && sections.has(row)) return false;
    if (column === 0 || column === columns) return style.sides;
    if (style.verticals === 'all') return !draft.unruled.has(column);
    return style.verticals === 'header' ? row < headerRows : style.verticals === 'first' && column === 1;
  };
  const widest = draft.columns.map((_, index) =>
    Math.max(
      0,
      ...fitted.cells
        .filter(({ row, column, columnEnd }) => row >= headerRows && column === index && columnEnd === index + 1)
        .flatMap(({ lines }) => lines.map((line) => page.measure(line, size))),
    ),
  );

  function print(cell: FittedCell): { box: Box; centred: boolean[] } {
    const { row, rowEnd, column, columnEnd, lines } = cell;
    const heading = row < headerRows;
    const align =
      cell.align ??
      (heading && (column > 0 || style.verticals === 'all') ? style.headerAlign : undefined) ??
      draft.columns[column]!;
    const place = heading ? style.headerPlace : rowEnd - row > 1 ? style.mergedPlace : style.cellPlace;
    const x = xs[column]! + (style.paddingX + (align === 'left' ? (cell.indent ?? 0) : 0)) * size;
    let width = xs[columnEnd]! - style.paddingX * size - x;
    // Right-aligned numbers may still be centred in their column as a block.
    if (!heading && align === 'right' && centredNumbers && !draft.leaders && columnEnd === column + 1)
      width = (width + widest[column]!) / 2;
    const gap = groups.has(row) || row === headerRows ? style.groupGap * (style.horizontals === 'groups' ? 0.5 : 1) : 0;
    const first = ys[row]! + (style.paddingY + gap) * size;
    const spare = ys[rowEnd]! - style.paddingY * size - first - lines.length * style.leading * size;
    const y = first + spare * PLACES[place] + ((style.leading - 1) * size) / 2;
    const bold = cell.bold || (heading && style.boldHeader);
    const boxes = lines.flatMap((line, i) => {
      if (!line) return [];
      const hanging = i > 0 && align === 'left' && !heading ? style.hanging * size : 0;
      const fills =
        style.justified && align === 'left' && line.includes(' ') && i < lines.length - 1 && !cell.text.includes('\n');
      const space = fills ? page.spaceToFill(line, width - hanging, size) : undefined;
      const at = x + hanging + width * ANCHORS[align];
      return { box: page.place(line, at, y + i * style.leading * size, { size, bold, align }, space) };
    });
    const value =
      draft.leaders &&
      !heading &&
      column === 0 &&
      fitted.cells.find((other) => other.row === row && other.column === 1);
    if (value) {
      const end =
        draft.columns[1] === 'right' ? xs[2]! - style.paddingX * size - page.measure(value.lines[0]!, size) : xs[1]!;
      const last = boxes.at(style.cellPlace === 'top' ? 0 : -1)!.box;
      page.leader(right(last) + 0.2 * size, end - 0.2 * size, last.y, size, dots);
    }
    return { box: enclosing(boxes), centred: [align === 'centre', place === 'middle'] };
  }

  const owners = repeated(rows, () => new Array<FittedCell | undefined>(columns));
  const extents = repeated(columns, () => ({ from: Infinity, to: -Infinity }));
  const frames = fitted.cells.map((cell) => {
    const { box, centred } = print(cell);
    const { row, column } = cell;
    let { rowEnd, columnEnd } = cell;
    // In the truth, a cell spans only as far as a reader can see: by its ruling lines, its centring or its text.
    const walled = style.verticals === 'all' && !(cell.section && style.ruledSections && !style.openSections);
    while (!walled && !centred[0] && columnEnd > column + 1 && xs[columnEnd - 1]! > right(box)) columnEnd--;
    const boxed =
      row < headerRows ||
      (ruledAbove(row) && (rowEnd === rows || ruledAbove(rowEnd)) && style.horizontals !== 'header');
    while (!boxed && !centred[1] && rowEnd > row + 1 && ys[rowEnd - 1]! > bottom(box) - size / 2) rowEnd--;
    for (let i = row; i < rowEnd; i++) owners[i]!.fill(cell, column, columnEnd);
    if (cell.columnEnd === column + 1)
      extents[column] = { from: Math.min(extents[column]!.from, box.x), to: Math.max(extents[column]!.to, right(box)) };
    if (style.spanners && row < headerRows - 1 && columnEnd - column > 1 && !ruledAbove(rowEnd))
      page.rule(xs[column]! + style.paddingX * size, ys[rowEnd]!, xs[columnEnd]! - style.paddingX * size, ys[rowEnd]!);
    return { x: xs[column]!, y: ys[row]!, width: xs[columnEnd]! - xs[column]!, height: ys[rowEnd]! - ys[row]! };
  });

  const areApart = (a: FittedCell | undefined, b: FittedCell | undefined): boolean => !a || a !== b;
  for (let row = 0; row <= rows; row++) {
    for (let from = 0, to = 0; ruledAbove(row) && from < columns; from = ++to) {
      while (to < columns && areApart(owners[row - 1]?.[to], owners[row]?.[to])) to++;
      if (to > from) page.rule(xs[from]!, ys[row]!, xs[to]!, ys[row]!);
    }
  }
  for (let column = 0; column <= columns; column++) {
    for (let from = 0, to = 0; from < rows; from = ++to) {
      while (to < rows && ruledBefore(column, to) && areApart(owners[to]![column - 1], owners[to]![column])) to++;
      if (to > from) page.rule(xs[column]!, ys[from]!, xs[column]!, ys[to]!);
    }
  }
  page.tables.push({
    box: { x: left, y: top, width: xs[columns]! - left, height: ys[rows]! - top },
    rowBorders: ys.slice(1, -1),
    headerBottom: ys[headerRows]!,
    columns: extents.filter(({ from, to }) => from < to),
    cells: frames,
  });
}
