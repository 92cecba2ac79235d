import { bottom, type Box, centreX, centreY, enclosing, overlapX, right } from './box.js';
import type { Cell, Line } from './page.js';
import { inOneColumn } from './placement.js';

// Assigns texts to the columns under given headers. Extraction supplies the headers, such as a family's part numbers.
type Text = { box: Box };

const offset = (a: Text, b: Text): number => Math.abs(centreX(a.box) - centreX(b.box));

/** The cells on the rows of some headers, or on the row just over them. */
export function onHeaderRows(cells: readonly Cell[], headers: readonly Text[]): Cell[] {
  const [band, size] = [enclosing(headers), headers[0]!.box.height];
  return cells.filter(({ box }) => centreY(box) > band.y - 1.4 * size && centreY(box) < bottom(band) + size / 2);
}

/** Groups headers into columns, from left to right. Stacked headers share a column. */
export function asColumns<T extends Text>(headers: readonly T[]): T[][] {
  const columns: T[][] = [];
  for (const header of headers.toSorted((a, b) => a.box.x - b.box.x)) {
    const first = columns.at(-1)?.[0]!.box;
    if (first && overlapX(first, header.box) > Math.min(first.width, header.box.width) / 2)
      columns.at(-1)!.push(header);
    else columns.push([header]);
  }
  return columns;
}

/** The columns that the last of a row's `cells` is centred on, given that `later` more cells follow. */
function centredOn<T extends Text>(columns: readonly T[], cells: readonly Line[], later: number): T[] {
  const off = (cell: Line, first: number, last: number): number =>
    Math.abs((centreX(columns[first]!.box) + centreX(columns[last]!.box)) / 2 - centreX(cell.box));
  const own = cells.at(-1)!;
  const nearest = columns.reduce(
    (best, column, i) => (offset(own, column) < offset(own, columns[best]!) ? i : best),
    0,
  );
  if (cells.length + later >= columns.length) return [columns[nearest]!];
  let [first, last] = [0, -1];
  cells.forEach((cell, i) => {
    first = last = last + 1;
    const furthest = columns.length - 1 - later - (cells.length - 1 - i);
    for (let end = first; end <= furthest; end++) if (off(cell, first, end) < off(cell, first, last)) last = end;
  });
  return nearest >= first && nearest <= last ? columns.slice(first, last + 1) : [columns[nearest]!];
}

/** The columns that a cell spans. Without ruling lines, a merged cell is known by being centred on them. */
export function columnsSpanned<T extends Text>(
  columns: readonly T[],
  cell: Cell,
  isValue: (line: Line) => boolean,
): T[] {
  const { frame } = cell;
  const framed = frame ? columns.filter(({ box }) => centreX(box) > frame.x && centreX(box) < right(frame)) : [];
  const whole = { box: enclosing(columns) };
  const [before, after] = [cell.before, cell.after].map((lines) =>
    lines.filter((line) => isValue(line) && inOneColumn(line, whole)),
  ) as [Line[], Line[]];
  const shared = framed.length > 1 && [...before, ...after].some((line) => inOneColumn(line, { box: frame! }));
  return framed.length && !shared ? framed : centredOn(columns, [...before, cell], after.length);
}

/** For each of some headers side by side, the first of `texts` in its column, at most `reach` points under it. */
export function firstUnderEach<T extends Text>(
  headers: readonly Text[],
  texts: readonly T[],
  reach: number,
): (T | undefined)[] {
  return headers.map((header) => {
    const pitch = Math.min(...headers.filter((other) => other !== header).map((other) => offset(header, other)));
    return texts.find(
      (text) =>
        offset(header, text) < pitch / 2 && text.box.y > header.box.y && text.box.y < bottom(header.box) + reach,
    );
  });
}
