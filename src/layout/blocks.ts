import type { Block, BlockRules, BlockOpening, OpeningPlace } from '../domain/block.js';
import { bottom, type Box, centreY, enclosing, right } from '../domain/box.js';
import { type Line, lineOf, type RawPage } from '../domain/page.js';
import { inOneColumn, onOneRow } from '../domain/placement.js';
import { sharedHeight } from './neighbours.js';
import { median } from './statistics.js';

interface OpenBlock<O extends BlockOpening> extends Block<O> {
  /** The left edge of its column. */
  left: number;
}

// Distances are in heights of the page's body type.
/** Marks of one column are aligned within this. */
const ALIGNED = 0.9;
/** Two blocks that start further apart than this are in different columns. */
const COLUMN_STEP = 6;
/** After this much white space a block has ended, if the line could belong to another block. */
const LONGEST_GAP = 2.5;
/** Taller "lines" are barcodes, drawings and margin text. */
const TALLEST_LINE = 5;
/** The cells of a row are this near each other in reading order. */
const ROW_REACH = 8;
/** No column has more blocks than this. */
const RECENT_BLOCKS = 30;
/** The most characters in a mark. A text layer made by OCR adds spaces, as in "( 57 )". */
const LONGEST_MARK = 6;

/** Splits lines in reading order into runs that go down the page. A new run starts at the top of each column. */
function runsOf(lines: readonly Line[], size: number): Line[][] {
  const runs: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    if (i && centreY(line.box) > lines[i - 1]!.box.y - size / 4) runs.at(-1)!.push(line);
    else runs.push([line]);
  }
  return runs;
}

class PageBlocks<O extends BlockOpening> {
  readonly blocks: OpenBlock<O>[] = [];
  private readonly size: number;
  private readonly wideRules: Box[];
  private readonly openings = new Map<Line, O>();
  /** The left edges of the marks that certainly open a block. */
  private readonly markEdges: number[] = [];
  /** The blocks that can still take lines, one for each column. */
  private open: OpenBlock<O>[] = [];
  private readonly withDistantValue = new Set<Block<O>>();

  constructor(
    lines: readonly Line[],
    private readonly page: RawPage,
    private readonly blockRules: BlockRules<O>,
  ) {
    this.size = median(lines.flatMap(({ words, box }) => (words.length > 2 ? box.height : []))) ?? page.height / 80;
    this.wideRules = page.rules.filter((rule) => rule.width > page.width / 3);
    const legible = lines.filter(({ box, words }) => !words[0]!.sideways && box.height < TALLEST_LINE * this.size);
    const edges = legible.filter(blockRules.isMarked).map(({ box }) => box.x);
    const runs = runsOf(legible, this.size).map((run) => run.flatMap((line) => this.splitAtMarks(line, edges)));
    for (const run of runs) this.readOpenings(run);
    for (const run of runs) this.assignLines(run);
  }

  /** Splits a line where a block opens inside it. That happens when a narrow gutter joins the lines of two columns. */
  private splitAtMarks(line: Line, edges: readonly number[]): Line[] {
    const { words } = line;
    const isSetOff = (i: number): boolean =>
      words[i]!.box.x - right(words[i - 1]!.box) > 0.8 * this.size ||
      edges.some((x) => Math.abs(x - words[i]!.box.x) < this.size / 2);
    const at = words.findIndex((_, i) => i > 0 && this.blockRules.opensAt(line, i, isSetOff(i)));
    return at < 0 ? [line] : [lineOf(words.slice(0, at)), ...this.splitAtMarks(lineOf(words.slice(at)), edges)];
  }

  private readOpenings(run: readonly Line[]): void {
    for (const [i, line] of run.entries()) {
      const following = run
        .slice(Math.max(0, i - ROW_REACH), i + ROW_REACH)
        .filter((other) => other.box.x > line.box.x && onOneRow(other, line))
        .sort((a, b) => a.box.x - b.box.x);
      const opening = this.blockRules.openingOf([line, ...following].map(({ text }) => text).join('\t'));
      if (opening) this.openings.set(line, opening);
      if (opening?.mark === 'sure') this.markEdges.push(line.box.x);
    }
  }

  private opens(line: Line, owner: OpenBlock<O> | undefined): boolean {
    const opening = this.openings.get(line);
    if (!opening || (owner && this.followsMark(line, opening, owner))) return false;
    const { x, y } = line.box;
    const above = owner?.lines.at(-1)!.box;
    const indent = owner ? (x - owner.left) / this.size : 0;
    const place: OpeningPlace = {
      depth: y / this.page.height,
      aligned: this.markEdges.filter((edge) => Math.abs(edge - x) < ALIGNED * this.size).length,
      close: above !== undefined && y - bottom(above) < 0.6 * this.size && x > above.x - this.size,
      indent: indent < ALIGNED ? 'none' : indent > 3 * COLUMN_STEP ? 'another column' : 'indented',
    };
    return this.blockRules.opens(opening, place, owner);
  }

  /** Whether a line is the caption, or a second mark, of a block that so far has only its mark. */
  private followsMark(line: Line, { mark }: O, { opening, lines }: Block<O>): boolean {
    const markAlone = opening && lines.every((own) => onOneRow(own, line) && own.text.length <= LONGEST_MARK);
    return Boolean(markAlone) && (mark === 'none' || line.box.x - right(lines[0]!.box) < COLUMN_STEP * this.size);
  }

  private ownerOf(line: Line): OpenBlock<O> | undefined {
    const { box } = line;
    this.open = this.open.filter((block) => {
      const last = block.lines.at(-1)!;
      return !this.wideRules.some(
        (rule) => rule.y > centreY(last.box) && rule.y < centreY(box) && inOneColumn({ box: rule }, last),
      );
    });
    const reached = this.open.filter(({ left }) => left < Math.max(box.x + 2 * this.size, box.x + box.width / 4));
    const [nearest, next] = reached.sort((a, b) => b.left - a.left);
    const isAfterGap = nearest && box.y - bottom(nearest.lines.at(-1)!.box) > LONGEST_GAP * this.size;
    return isAfterGap && next && onOneRow(next.lines[0]!, line) ? next : nearest;
  }

  /**
   * The block that ends just above a line. A long line that reaches under the next column comes after both in reading
   * order.
   */
  private endingJustAbove(line: Line): OpenBlock<O> | undefined {
    return this.blocks.slice(-RECENT_BLOCKS).findLast(({ lines }) => {
      const last = lines.at(-1)!;
      return inOneColumn(last, line) && Math.abs(line.box.y - bottom(last.box)) < ALIGNED * this.size;
    });
  }

  /** The blocks that have a line to the left of this one, latest first. */
  private levelWith(line: Line): OpenBlock<O>[] {
    const isBeside = (other: Line): boolean => onOneRow(other, line) && right(other.box) < line.box.x;
    return this.blocks
      .slice(-RECENT_BLOCKS)
      .filter(({ lines, opening }) => opening && lines.some(isBeside))
      .reverse();
  }

  /**
   * The block on a line's row that has a caption but no value yet. Values far to the right of their captions look like
   * a second column.
   */
  private awaitingValue(line: Line): OpenBlock<O> | undefined {
    return this.levelWith(line).find(this.blockRules.awaitsValue);
  }

  private begin(block: OpenBlock<O>): OpenBlock<O> {
    this.open = [...this.open.filter(({ left }) => Math.abs(left - block.left) > COLUMN_STEP * this.size), block];
    if (!this.blocks.includes(block)) this.blocks.push(block);
    return block;
  }

  /** Sorts lines from the top, but puts a mark before the rest of its row even if it sits a little lower. */
  private marksFirst(run: readonly Line[]): Line[] {
    const lines = run.toSorted((a, b) => centreY(a.box) - centreY(b.box));
    for (const [i, line] of lines.entries()) {
      if (!this.openings.has(line)) continue;
      const start = Math.max(0, i - ROW_REACH);
      const at = lines.slice(start, i).findIndex(({ box }) => box.x > line.box.x && sharedHeight(box, line.box) > 0.35);
      if (at >= 0) lines.splice(start + at, 0, ...lines.splice(i, 1));
    }
    return lines;
  }

  private assignLines(run: readonly Line[]): void {
    const runLeft = enclosing(run).x;
    const previous = this.open.toSorted((a, b) => bottom(b.lines.at(-1)!.box) - bottom(a.lines.at(-1)!.box))[0];
    this.open = [];
    // A block that reaches the foot of one column continues at the head of the next.
    let flowing = previous?.opening && previous.left < run[0]!.box.x ? previous : undefined;
    const lines = this.marksFirst(run);
    const firstMark = lines.findIndex((line) => this.openings.get(line)?.whole);
    const unmarked = new Set(flowing ? lines.slice(0, firstMark < 0 ? undefined : firstMark) : []);
    const awaitingBlocks = new Set([...unmarked].map((line) => this.awaitingValue(line)));
    // If several marks without a value are level with these lines, the lines are their values and not a new column.
    const areValues = [...awaitingBlocks].filter((block) => block && block.opening!.mark !== 'none').length > 1;
    if (areValues) flowing = undefined;
    for (const line of lines) {
      let owner = this.ownerOf(line);
      const isValue = areValues && unmarked.has(line);
      const unsettled = isValue || !owner || this.withDistantValue.has(owner);
      const awaiting = unsettled
        ? (this.awaitingValue(line) ?? (isValue ? this.levelWith(line)[0] : undefined))
        : undefined;
      if (this.opens(line, owner)) {
        const opening = this.openings.get(line)!;
        const within = opening.mark === 'none' ? (owner ?? flowing) : undefined;
        owner = this.begin({
          lines: [],
          opening,
          left: opening.heading ? (owner?.left ?? runLeft) : line.box.x,
          within,
        });
      } else if (awaiting) {
        awaiting.left = line.box.x;
        this.withDistantValue.add((owner = this.begin(awaiting)));
      } else if (!owner) {
        if (flowing) flowing.left = runLeft;
        const block = flowing ?? this.endingJustAbove(line) ?? { lines: [], left: runLeft };
        // A speck in the margin must not end the block beside it.
        if (!flowing && this.open.length && !/[\p{L}\d]{3}/u.test(line.text)) continue;
        owner = this.begin(block);
      }
      flowing = undefined;
      owner.lines.push(line);
      // A line across the page ends the columns above it.
      this.open = this.open.filter(
        (block) =>
          block.left <= owner.left ||
          right(line.box) < block.left + 3 * this.size ||
          onOneRow(block.lines.at(-1)!, line),
      );
    }
  }
}

/** Groups a page's lines, given in reading order, into blocks: a mark or caption with the text that belongs to it. */
export const findBlocks = <O extends BlockOpening>(
  lines: readonly Line[],
  page: RawPage,
  blockRules: BlockRules<O>,
): Block<O>[] => new PageBlocks(lines, page, blockRules).blocks;
