import { overlapX, right } from '../../domain/box.js';
import { areLevel, type Entry } from './entries.js';
import { least } from '../neighbours.js';

// Distances are in heights of the cell's type.
/** A header that is merged across rows stands at most this far above or below each. */
const MERGED_REACH = 7;
/** The lines of a header that wraps stand at most this far from its figure. */
const WRAPPED_REACH = 1.8;
/** The columns of figures in one table lie within this distance of each other. */
const FIGURES_REACH = 12;
const INDENT = 0.7;
/** To the left of a row's name, a text of more characters than this is prose in another column of the page. */
const PROSE_LENGTH = 48;

const isName = ({ name }: Entry): boolean => name;
const containsWord = ({ hasWord }: Entry): boolean => hasWord;
const fromTheLeft = (a: Entry, b: Entry): number => a.box.x - b.box.x;
const inReadingOrder = (a: Entry, b: Entry): number =>
  overlapX(a.box, b.box) > 0 && !areLevel(a, b) ? a.y - b.y : a.box.x - b.box.x;
const isBoxed = (entry: Entry): boolean => Number.isFinite(entry.floor - entry.ceiling);
const isInFreeColumn = (entry: Entry, taken: readonly Entry[]): boolean =>
  taken.every(({ box }) => overlapX(box, entry.box) <= 0);

/** Finds the other texts in the row of the cell `entries[index]`. Texts above the level `top` are ignored. */
class RowFinder {
  private readonly cell: Entry;
  private readonly size: number;
  /** The entries to the left and right of the cell that no horizontal rule separates from it. */
  private readonly leftwards: Entry[] = [];
  private readonly rightwards: Entry[] = [];
  /** The figures of other rows. */
  private readonly otherFigures: Entry[] = [];
  /** The ones that lie between the same two horizontal rules as the cell. */
  private readonly ruledFigures: Entry[] = [];

  constructor(entries: readonly Entry[], index: number, top: number) {
    const cell = (this.cell = entries[index]!);
    const size = (this.size = cell.box.height);
    let first = index;
    while (first > 0 && entries[first - 1]!.y > cell.y - MERGED_REACH * size) first--;
    for (let i = first; i < entries.length && entries[i]!.y < cell.y + MERGED_REACH * size; i++)
      if (i !== index) this.addNeighbour(entries[i]!, top);
  }

  private addNeighbour(other: Entry, top: number): void {
    const { cell, size } = this;
    if (!areLevel(other, cell)) {
      if (other.y <= top) return;
      if (other.figure && overlapX(other.box, cell.box) > -FIGURES_REACH * size) {
        this.otherFigures.push(other);
        if (this.inRuledRow(other)) this.ruledFigures.push(other);
      }
      if (other.figure || other.ceiling >= cell.y || other.floor <= cell.y) return;
    }
    if (right(other.box) < cell.box.x + size / 2) this.leftwards.push(other);
    if (other.box.x > right(cell.box) - size / 2) this.rightwards.push(other);
  }

  before(): Entry[] {
    const { leftwards } = this;
    if (!leftwards.length) return leftwards;
    const edge = this.cell.edge - this.size;
    const named = leftwards.some(({ box, name }) => name && box.x > edge);
    const owned: Entry[] = [];
    const others: Entry[] = [];
    for (let i = 0; i < leftwards.length; i++) {
      const other = leftwards[i]!;
      if (named && other.box.x <= edge) continue;
      if (this.owns(other)) owned.push(other);
      else if (!other.bulleted) others.push(other);
    }
    let row = this.upToTableEdge(owned);
    if (others.length) {
      const own = row;
      const merged = others.filter((other) => this.spansRows(other) && (other.name || isInFreeColumn(other, own)));
      const inherited = merged.some(containsWord) ? [] : this.inherited(own, others);
      row = own.concat(
        merged,
        inherited.filter((other) => !merged.includes(other)),
      );
    }
    return row.sort(inReadingOrder);
  }

  after(): Entry[] {
    const { rightwards } = this;
    if (!rightwards.length) return rightwards;
    const row = rightwards.filter((other) => this.owns(other)).sort(fromTheLeft);
    const firstText = row.find((other) => !other.figure)?.box.x ?? Infinity;
    // A unit is often printed once for several rows.
    const units = rightwards.filter(
      (other) =>
        other.box.x < firstText &&
        !other.figure &&
        !other.columnName &&
        other.line.text.length <= 6 &&
        isInFreeColumn(other, row),
    );
    const firstEnd = units.reduce((x, { box }) => Math.min(x, right(box)), Infinity);
    const unit = this.nearest(units.filter(({ box }) => firstEnd > box.x - this.size));
    if (unit) row.push(unit);
    const remark = row.sort(fromTheLeft).filter((other) => !other.figure)[1];
    return remark ? row.slice(0, row.indexOf(remark) + 1) : row;
  }

  private inRuledRow(other: Entry): boolean {
    return other.y > this.cell.ceiling && other.y < this.cell.floor;
  }

  /** Whether a text is nearer to this row than to any other, or shares a ruled row with it alone. */
  private owns(other: Entry): boolean {
    const { cell, ruledFigures: otherFigures } = this;
    if (areLevel(other, cell)) return true;
    const distance = Math.abs(other.y - cell.y);
    if (!this.inRuledRow(other) || (distance > WRAPPED_REACH * this.size && !(isBoxed(cell) && !otherFigures.length)))
      return false;
    return otherFigures.every(
      (figure) =>
        (figure.box.x < other.box.x && other.box.x < cell.box.x) ||
        Math.abs(figure.y - other.y) > distance - 0.1 * this.size,
    );
  }

  private spansRows(other: Entry): boolean {
    const { ceiling, floor } = this.cell;
    return isBoxed(other) && isBoxed(this.cell) && (other.ceiling < ceiling - 1 || other.floor > floor + 1);
  }

  /** Walks left from the cell, and stops where another table or a column of prose begins. */
  private upToTableEdge(entries: Entry[]): Entry[] {
    const end = entries
      .sort((a, b) => right(b.box) - right(a.box))
      .findIndex((entry, i) => {
        const prose = entry.line.text.length > PROSE_LENGTH;
        if (!entry.bulleted && !entry.figure && !prose) return false;
        const row = entries.slice(0, i);
        if (!row.some(isName) || !isInFreeColumn(entry, row)) return false;
        return entry.bulleted || row.some(({ hasWord, line }) => hasWord && (entry.figure || line.text.includes(' ')));
      });
    return end < 0 ? entries : entries.slice(0, end);
  }

  /** A row that is indented, or that gives only a condition or a part, continues the parameter named before it. */
  private inherited(own: readonly Entry[], others: readonly Entry[]): Entry[] {
    const margin = own.reduce((x, { box }) => Math.min(x, box.x), this.cell.box.x);
    const names = own.filter(isName);
    const hasFigures = (entry: Entry): boolean =>
      this.otherFigures.some((figure) => areLevel(figure, entry) && figure.box.x > entry.box.x);
    const parents = others.filter((other) => {
      if (!other.name || other.columnName) return false;
      if (!names.length)
        return other.box.x < margin + this.size && (other.y < this.cell.y || isBoxed(other) || !hasFigures(other));
      const indented =
        other.box.x < margin - INDENT * this.size && right(other.box) > margin - FIGURES_REACH * this.size;
      return indented && other.y < this.cell.y && (names.length === 1 || !hasFigures(other));
    });
    const parent = this.nearest(parents);
    if (!parent) return [];
    const wraps = (other: Entry): boolean =>
      !hasFigures(other) && Math.abs(other.y - parent.y) < WRAPPED_REACH * this.size;
    return others.filter(
      (other) =>
        other.name &&
        (other === parent ||
          (areLevel(other, parent) && (!names.length || isInFreeColumn(other, own))) ||
          (!names.length && wraps(other))),
    );
  }

  /** The entry nearest to the cell's row. One above counts as nearer: shared headers are top-aligned or centred. */
  private nearest(entries: readonly Entry[]): Entry | undefined {
    return least(entries, ({ y }) => (y < this.cell.y ? this.cell.y - y : 1.5 * (y - this.cell.y)));
  }
}

/** The entries to the left and right of `entries[index]` that belong to its row, which lies below its `header`. */
export function rowOf(
  entries: readonly Entry[],
  index: number,
  header: Entry | undefined,
): { before: Entry[]; after: Entry[] } {
  const cell = entries[index]!;
  const top = header && cell.figure ? header.y + header.box.height / 2 : -Infinity;
  const row = new RowFinder(entries, index, top);
  return { before: row.before(), after: row.after() };
}
