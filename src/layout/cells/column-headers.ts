import { type Box, centreX, overlapX } from '../../domain/box.js';
import { areLevel, type Entry } from './entries.js';
import { near } from '../neighbours.js';

// Distances are in heights of the cell's type.
/** Without ruling lines, a header may miss its figures sideways by this much. */
const MAX_OFFSET = 1.5;
/** A column ends at a blank this tall. */
const TALLEST_BLANK = 12;
/** The lines of one header are at most this far apart, and all within the second distance. */
const HEADER_GAP = 3.4;
const TALLEST_HEADER = 11;
/** In characters. A longer text is a title or a note. */
const LONGEST_HEADER = 36;

const PART_ENDING = /^\d+[A-Z]*$/;

const isCode = ({ line }: Entry): boolean => line.words.length <= 2 && /\d/.test(line.text);

/** Finds each cell's column headers. Ask for cells from the top: each reuses the answer of the cell above it. */
export class ColumnHeaders {
  private readonly found = new Map<Entry, Entry[]>();
  /** The entries in header rows, which are recognised by words such as "Symbol" and "Unit". */
  private readonly heading = new Set<Entry>();

  constructor(private readonly entries: readonly Entry[]) {
    entries.forEach((entry, index) => {
      if (!entry.columnName) return;
      const size = entry.box.height;
      const around = near(entries, index, 2 * size);
      const names = [entry, ...around]
        .filter((other) => other.columnName && areLevel(other, entry))
        .map(({ box }) => box.x);
      const [first, last] = [Math.min(...names), Math.max(...names)];
      const onRow = ({ y, box, figure }: Entry): boolean =>
        Math.abs(y - entry.y) < 0.75 * size && (box.x < last || !figure);
      // A second row of headers, such as the numbers of a family's parts, has nothing else on its level.
      const onSecondRow = (other: Entry): boolean => {
        const row = around.filter(
          ({ y, box }) => Math.abs(y - other.y) < 0.7 * size && (box.x < last + 2 * size || other.box.x > last),
        );
        return row.length > 2 && row.every(({ line, columnName }) => columnName || PART_ENDING.test(line.text));
      };
      this.heading.add(entry);
      if (names.length < 2) return;
      for (const other of around)
        if (other.box.x > first && (onRow(other) || onSecondRow(other))) this.heading.add(other);
    });
  }

  headersOf(index: number): Entry[] {
    const headers = this.walkUp(index);
    this.found.set(this.entries[index]!, headers);
    return headers;
  }

  private walkUp(index: number): Entry[] {
    const cell = this.entries[index]!;
    const size = cell.box.height;
    for (let i = index - 1, reached = cell.y; i >= 0; i--) {
      const other = this.entries[i]!;
      if (reached - other.y > TALLEST_BLANK * size) break;
      if (areLevel(other, cell) || !sharesColumn(cell, other, 2 * MAX_OFFSET)) continue;
      const isHeading = this.heading.has(other);
      if (!isHeading && !sharesColumn(cell, other, MAX_OFFSET)) continue;
      reached = other.y;
      // A table's body may have words in place of a figure, such as "Internally limited".
      const remark =
        !other.figure &&
        other.line.words.length > 1 &&
        /\p{Ll}{3}/u.test(other.line.text) &&
        this.found.get(other)?.some((header) => this.heading.has(header) && other.y - header.y > 2 * size);
      const inBody = !isHeading && (other.figure || remark || (!cell.figure && isCode(other)));
      if (inBody && other.figure === cell.figure && sameColumn(cell, other) && this.found.has(other))
        return this.found.get(other)!;
      if (!inBody && other.line.text.length <= LONGEST_HEADER && (isHeading || !this.besideFigure(i, cell))) {
        return this.headerStack(cell, i);
      }
    }
    return [];
  }

  /**
   * Whether a text has a figure on its row near the cell's column. It is then a remark, such as a test condition, and
   * not a header.
   */
  private besideFigure(index: number, cell: Entry): boolean {
    const entry = this.entries[index]!;
    const figures = near(this.entries, index, entry.box.height / 2).filter((other) => other.figure);
    return figures.some(
      (other) => overlapX(other.box, cell.box) > -2 * MAX_OFFSET * cell.box.height && /^\P{L}+$/u.test(other.line.text),
    );
  }

  /** The header that ends at `entries[last]`, with the lines and the wider headers over it. */
  private headerStack(cell: Entry, last: number): Entry[] {
    const size = cell.box.height;
    const lowest = this.entries[last]!;
    const headers: Entry[] = [];
    for (let i = last, reached = lowest.y; i >= 0; i--) {
      const other = this.entries[i]!;
      if (reached - other.y > HEADER_GAP * size || lowest.y - other.y > TALLEST_HEADER * size) break;
      if (!sharesColumn(cell, other, i === last || areLevel(other, lowest) ? 2 * MAX_OFFSET : MAX_OFFSET)) continue;
      const outside = cell.frame && lowest.frame && !other.frame && other.y < headers.at(-1)!.ceiling;
      if (
        outside ||
        (other.figure && !this.heading.has(other) && !/\p{L}/u.test(other.line.text)) ||
        other.line.text.length > LONGEST_HEADER
      )
        break;
      headers.push(other);
      reached = other.y;
    }
    // If several headers stand side by side, a cell without a frame gets only the nearest.
    const offset = ({ box }: Entry): number => Math.abs(centreX(box) - centreX(cell.box));
    const framed = (header: Entry): boolean => Boolean(cell.frame && header.frame);
    return headers
      .filter(
        (header) =>
          framed(header) || headers.every((other) => !areLevel(other, header) || offset(other) >= offset(header)),
      )
      .sort((a, b) => (areLevel(a, b) ? a.box.x - b.box.x : a.y - b.y));
  }
}

const extent = (entry: Entry): Box => entry.frame ?? entry.box;

function sharesColumn(cell: Entry, other: Entry, slack: number): boolean {
  return cell.frame && other.frame
    ? overlapX(cell.frame, other.frame) > cell.box.height / 2
    : overlapX(cell.box, other.box) > -slack * cell.box.height;
}

function sameColumn(cell: Entry, other: Entry): boolean {
  const size = cell.box.height;
  const equallyWide = Math.abs((cell.frame?.width ?? 0) - (other.frame?.width ?? 0)) < size;
  return equallyWide && Math.abs(centreX(extent(cell)) - centreX(extent(other))) < size;
}
