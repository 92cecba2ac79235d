import type { Block, BlockRow, LaidOutBlock, BlockOpening, WordRun, TextRow } from '../domain/block.js';
import { centreY, overlapX, right } from '../domain/box.js';
import type { Line, RawPage } from '../domain/page.js';
import { onOneRow } from '../domain/placement.js';
import { quantile } from './statistics.js';
import { leavesNoRoom, textRowOf, WIDEST_JUSTIFIED } from './text-rows.js';

/** A row with at least this many words is prose. */
const PROSE_WORDS = 5;
/** In type heights: how far apart blocks must start to be in different columns, and the gutter between them. */
const [NARROWEST_COLUMN, GUTTER] = [12, 2.5];
/** A column's right edge is estimated from the blocks that are this near in reading order. */
const NEARBY = 8;

/** Groups lines into rows. Lines above each other never share a row, even if a tall speck is level with both. */
function inRows(lines: readonly Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines) {
    const row = rows.at(-1);
    const under = row?.some(({ box }) => overlapX(box, line.box) > 2 * line.box.height);
    if (row && !under && onOneRow(row.at(-1)!, line)) row.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.sort((a, b) => a.box.x - b.box.x));
}

/** The rows of a block, in each of the columns that it runs through. */
function columnsOf(lines: readonly Line[]): TextRow[][] {
  const columns: TextRow[][] = [];
  for (const row of inRows(lines).flatMap((each) => textRowOf(each) ?? [])) {
    const above = columns.at(-1)?.at(-1)?.box;
    if (!above || (row.box.y < above.y && row.box.x > above.x)) columns.push([row]);
    else columns.at(-1)!.push(row);
  }
  return columns;
}

/** The right edge of a column's prose. Undefined if it has fewer than three rows of prose. */
function proseEdgeOf(rows: readonly TextRow[]): number | undefined {
  const isProse = ({ words }: WordRun): boolean =>
    words.length >= PROSE_WORDS || words.some(({ text }) => /\p{Lo}{8}/u.test(text));
  const ends = rows.flatMap(({ stretches: [first] }) => (isProse(first!) ? right(first!.words.at(-1)!.box) : []));
  return ends.length > 2 ? quantile(ends, 0.75) : undefined;
}

/** Marks the runs of words that lie beyond the prose's right `edge` as stray: they are probably not the block's. */
function withStrays(stretches: readonly WordRun[], edge: number | undefined): WordRun[] {
  return stretches.map(({ words }, i) => {
    const [{ box }, before] = [words[0]!, stretches[i - 1]?.words];
    if (edge !== undefined) return { words, stray: box.x > edge };
    // Without a known edge, text after a very wide gap counts as stray.
    const remote = before && box.x - right(before.at(-1)!.box) > WIDEST_JUSTIFIED * box.height;
    return remote ? { words, stray: true } : { words };
  });
}

/** Measures the rows of a block. `margins` are the right edges of its columns. */
function measureRows(columns: readonly TextRow[][], margins: readonly number[], pageHeight: number): BlockRow[] {
  const all = columns.flatMap((rows, column) => {
    const [edge, margin] = [proseEdgeOf(rows), margins[column]!];
    return rows.map((row) => ({ ...row, stretches: withStrays(row.stretches, edge), edge: edge ?? margin, margin }));
  });
  return all.map(({ edge, margin, ...row }, i) => {
    const [above, next] = [all[i - 1], all[i + 1]?.stretches[0]!.words[0]];
    const step = above ? (centreY(row.box) - centreY(above.box)) / Math.max(above.size, row.size) : -1;
    const own = row.stretches.findLast(({ stray }) => !stray) ?? row.stretches[0]!;
    return {
      ...row,
      depth: row.box.y / pageHeight,
      gap: step < 0 ? 0 : step - 1,
      wraps: leavesNoRoom(row.stretches.at(-1)!.words.at(-1)!, next, margin),
      full: leavesNoRoom(own.words.at(-1)!, next, edge),
    };
  });
}

/**
 * Gives each block that has text its rows. Ragged text has no clear right margin, so that is taken from the next column
 * or the page.
 */
export function withRows<O extends BlockOpening>(
  blocks: readonly Block<O>[],
  page: RawPage,
  lines: readonly Line[],
  isNote: (line: Line) => boolean,
): LaidOutBlock<O>[] {
  const long = [...lines.filter(({ words }) => words.length > 2).map(({ box }) => box), ...page.rules];
  const pageEdge = long.map(right).sort((a, b) => b - a)[1] ?? 0;
  const all = blocks
    .map((block) => ({ block, columns: columnsOf(block.lines.filter((line) => !isNote(line))) }))
    .filter(({ columns }) => columns.length);
  return all.map(({ block, columns }, i) => {
    const ends = columns.map((rows) => Math.max(...rows.map(({ box }) => right(box))));
    const { box, size } = columns[0]![0]!;
    const beside = all
      .slice(Math.max(0, i - NEARBY), i + 2 * NEARBY)
      .map((other) => other.columns[0]![0]!.box)
      .filter(
        ({ x, y }) => x > Math.max(ends[0]!, box.x + NARROWEST_COLUMN * size) && Math.abs(y - box.y) < page.height / 4,
      );
    const edge = beside.length ? Math.min(...beside.map(({ x }) => x)) - GUTTER * size : pageEdge;
    return Object.assign(block, {
      rows: measureRows(
        columns,
        ends.map((end, column) => Math.max(end, column ? pageEdge : edge)),
        page.height,
      ),
    });
  });
}
