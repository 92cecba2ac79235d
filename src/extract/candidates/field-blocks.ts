import { bottom, type Box, centreY, enclosing, overlapX, overlapY, right } from '../../domain/box.js';
import type { DocumentClass } from '../../domain/document-class.js';
import type { Line, Page } from '../../domain/page.js';
import { bodyStart, type Opening, openingOf } from './field-opening.js';
import { onOneRow } from './passage.js';
import { splitAtCodes } from './split-at-codes.js';

/** The lines of one field. */
export interface Block {
  lines: Line[];
  /** Absent for text that no code or caption introduces. */
  opening?: Opening;
  /** The left edge of its column. */
  left: number;
  /** The block that would have had these lines, had they no caption. */
  within?: Block;
}

// Distances are in heights of the page's body type.
/** Codes of one column are aligned within this. */
const ALIGNED = 0.9;
/** Two fields that start further apart than this are in different columns. */
const COLUMN_STEP = 6;
/** A field with nothing added for this long has ended, if another one claims the line. */
const LONGEST_PAUSE = 2.5;
/** Taller "lines" are barcodes, drawings and margin text. */
const TALLEST_LINE = 5;
/** The cells of a row are this near each other in reading order. */
const ROW_REACH = 8;
/** No column has more fields than this. */
const RECENT_BLOCKS = 30;

/** As a text layer made by OCR gives it: "( 57 )". */
const LONGEST_CODE = 6;
/** The INID code of the abstract, whose reference numerals look like codes. */
const ABSTRACT = '57';
/** In this top share of a page a code may stand alone, before the document's number or date. */
const HEAD = 1 / 6;
/** Where the caption is in a script that OCR cannot read, this may be all that is left of a field's opening. */
const HALF_BRACKETED = /^\([1-9]\d?(?:[-\s]|$)/;
const NUMBER_OR_DATE = /^(?:[A-Z]{2} ?)?\d[\d,. ]{5}|^\p{Lu}\p{Ll}+\.? \d/u;

/** Stretches of the reading order that go down the page. A new one starts at the top of each column. */
function runsOf(lines: readonly Line[], size: number): Line[][] {
  const runs: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    if (i && centreY(line.box) > lines[i - 1]!.box.y - size / 4) runs.at(-1)!.push(line);
    else runs.push([line]);
  }
  return runs;
}

class PageBlocks {
  readonly blocks: Block[] = [];
  private readonly size: number;
  private readonly rules: Box[];
  private readonly openings = new Map<Line, Opening & { rest: string }>();
  /** Where codes, or what is left of them, stand before a known caption or in both brackets. */
  private readonly codeEdges: number[] = [];
  /** The blocks that can still take lines, one for each column. */
  private open: Block[] = [];
  private readonly filledFromAfar = new Set<Block>();

  constructor(
    private readonly page: Page,
    private readonly documentClass: DocumentClass,
  ) {
    const heights = page.lines.filter((line) => line.words.length > 2).map((line) => line.box.height);
    this.size = heights.sort((a, b) => a - b)[heights.length >> 1] ?? page.height / 80;
    this.rules = page.rules.filter((rule) => rule.width > page.width / 3);
    const legible = page.lines.filter(({ box, words }) => !words[0]!.sideways && box.height < TALLEST_LINE * this.size);
    const edges = legible.filter(({ text }) => /^[([]\d\d[)\]]/.test(text)).map(({ box }) => box.x);
    const runs = runsOf(legible, this.size).map((run) =>
      run.flatMap((line) => splitAtCodes(line, edges, this.size, documentClass)),
    );
    for (const run of runs) this.readOpenings(run);
    for (const run of runs) this.share(run);
  }

  private readOpenings(run: readonly Line[]): void {
    for (const [i, line] of run.entries()) {
      const following = run
        .slice(Math.max(0, i - ROW_REACH), i + ROW_REACH)
        .filter(({ box }) => box.x > line.box.x && onOneRow(box, line.box))
        .sort((a, b) => a.box.x - b.box.x);
      const text = [line, ...following].map((cell) => cell.text).join('\t');
      const opening = openingOf(text, this.documentClass);
      if (opening.mark === 'none' && !opening.caption) continue;
      this.openings.set(line, { ...opening, rest: text.slice(opening.markEnd) });
      if (opening.mark === 'bracketed' || (opening.mark !== 'none' && opening.caption)) this.codeEdges.push(line.box.x);
    }
  }

  /** Tells a code from a reference numeral that happens to begin a line, and from a house number. */
  private opens(line: Line, owner: Block | undefined): boolean {
    const opening = this.openings.get(line);
    if (!opening || (owner && this.followsCode(line, opening, owner))) return false;
    const { mark, caption, rest } = opening;
    if (caption) return true;
    const { x, y } = line.box;
    const lowerCase = /^(?:\p{Ll}{2}|\p{Ll} |[,.;])/u.test(rest);
    const aligned = this.codeEdges.filter((edge) => Math.abs(edge - x) < ALIGNED * this.size).length;
    const inProse = owner !== undefined && this.continuesProse(line, owner);
    if (mark === 'bracketed') {
      const amongNumerals = !owner?.opening || owner.opening.codes.includes(ABSTRACT);
      if (inProse && (amongNumerals || lowerCase)) return false;
      return lowerCase
        ? aligned > 2 && !amongNumerals && this.page.number === 1
        : this.page.number === 1 || /^\p{Lu}/u.test(rest);
    }
    if (lowerCase || inProse) return false;
    if (/^[^\d:]{3,50}:/.test(rest) && x < (owner?.left ?? Infinity) + this.size) return true;
    const atHead = mark === 'bare' && y < HEAD * this.page.height;
    if (!aligned) return atHead && NUMBER_OR_DATE.test(rest);
    const hanging = !owner || x < owner.left + ALIGNED * this.size || x > owner.left + 3 * COLUMN_STEP * this.size;
    return (
      hanging &&
      (HALF_BRACKETED.test(line.text) || /^\p{Lu}.*\p{L}{2}/u.test(rest) || (atHead && NUMBER_OR_DATE.test(rest)))
    );
  }

  /** A caption, or a second code, belongs to the code on its left. */
  private followsCode({ box }: Line, { mark }: Opening, { opening, lines }: Block): boolean {
    const codeAlone = opening && lines.every((line) => onOneRow(line.box, box) && line.text.length <= LONGEST_CODE);
    return Boolean(codeAlone) && (mark === 'none' || box.x - right(lines[0]!.box) < COLUMN_STEP * this.size);
  }

  /** The line above is of an abstract, or breaks off in the middle of a sentence. */
  private continuesProse({ box }: Line, { lines, opening }: Block): boolean {
    const above = lines.at(-1)!;
    const close = box.y - bottom(above.box) < 0.6 * this.size && box.x > above.box.x - this.size;
    if (opening?.codes.includes(ABSTRACT)) return close && above.words.length > 3;
    return close && lines.length > 1 && /\p{Ll} \S*[\p{Ll},-]$/u.test(above.text);
  }

  private ownerOf({ box }: Line): Block | undefined {
    this.open = this.open.filter((block) => {
      const last = block.lines.at(-1)!.box;
      return !this.rules.some(
        (rule) => rule.y > centreY(last) && rule.y < centreY(box) && rule.x < right(last) && right(rule) > last.x,
      );
    });
    const reached = this.open.filter(({ left }) => left < Math.max(box.x + 2 * this.size, box.x + box.width / 4));
    const [nearest, next] = reached.sort((a, b) => b.left - a.left);
    const paused = nearest && box.y - bottom(nearest.lines.at(-1)!.box) > LONGEST_PAUSE * this.size;
    return paused && next && onOneRow(next.lines[0]!.box, box) ? next : nearest;
  }

  /** A long line of one column can reach under the next, and is then read after both. */
  private endingJustAbove({ box }: Line): Block | undefined {
    return this.blocks.slice(-RECENT_BLOCKS).findLast(({ lines }) => {
      const last = lines.at(-1)!.box;
      return overlapX(last, box) > 0 && Math.abs(box.y - bottom(last)) < ALIGNED * this.size;
    });
  }

  /** The fields that have a line to the left of this one, latest first. */
  private levelWith({ box }: Line): Block[] {
    const beside = (line: Line): boolean => onOneRow(line.box, box) && right(line.box) < box.x;
    return this.blocks
      .slice(-RECENT_BLOCKS)
      .filter(({ lines, opening }) => opening && lines.some(beside))
      .reverse();
  }

  /** Captions with their values far to the right read as two columns. A caption with no value claims its row. */
  private awaitingValue(line: Line): Block | undefined {
    return this.levelWith(line).find(({ lines }) => {
      const text = lines.map(({ text }) => text).join('\n');
      return (
        text.endsWith(':') || bodyStart(text, openingOf(text, this.documentClass), this.documentClass) >= text.length
      );
    });
  }

  private begin(block: Block): Block {
    this.open = [...this.open.filter(({ left }) => Math.abs(left - block.left) > COLUMN_STEP * this.size), block];
    if (!this.blocks.includes(block)) this.blocks.push(block);
    return block;
  }

  /** Lines from the top down, but a code before the rest of its row, even where it sits a little lower. */
  private codesFirst(run: readonly Line[]): Line[] {
    const lines = run.toSorted((a, b) => centreY(a.box) - centreY(b.box));
    for (const [i, line] of lines.entries()) {
      if (!this.openings.has(line)) continue;
      const { box } = line;
      const start = Math.max(0, i - ROW_REACH);
      const beside = lines
        .slice(start, i)
        .findIndex(
          (other) => other.box.x > box.x && overlapY(other.box, box) > 0.35 * Math.min(box.height, other.box.height),
        );
      if (beside >= 0) lines.splice(start + beside, 0, ...lines.splice(i, 1));
    }
    return lines;
  }

  private share(run: readonly Line[]): void {
    const runLeft = enclosing(run).x;
    const previous = this.open.toSorted((a, b) => bottom(b.lines.at(-1)!.box) - bottom(a.lines.at(-1)!.box))[0];
    this.open = [];
    // A field that reaches the foot of one column goes on at the head of the next.
    let flowing = previous?.opening && previous.left < run[0]!.box.x ? previous : undefined;
    const lines = this.codesFirst(run);
    const firstCode = lines.findIndex((line) => this.openings.get(line)?.mark === 'bracketed');
    const uncoded = new Set(flowing ? lines.slice(0, firstCode < 0 ? undefined : firstCode) : []);
    const claimants = new Set([...uncoded].map((line) => this.awaitingValue(line)));
    // Several codes without a value, each level with one of these lines: this is no column, but their values.
    const ofValues = [...claimants].filter((block) => block && block.opening!.mark !== 'none').length > 1;
    if (ofValues) flowing = undefined;
    for (const line of lines) {
      let owner = this.ownerOf(line);
      const isValue = ofValues && uncoded.has(line);
      const unsettled = isValue || !owner || this.filledFromAfar.has(owner);
      const awaiting = unsettled
        ? (this.awaitingValue(line) ?? (isValue ? this.levelWith(line)[0] : undefined))
        : undefined;
      if (this.opens(line, owner)) {
        const opening = this.openings.get(line)!;
        const heading =
          opening.mark === 'none' && opening.caption!.end >= opening.rest.length && !opening.rest.endsWith(':');
        const within = opening.mark === 'none' ? (owner ?? flowing) : undefined;
        owner = this.begin({ lines: [], opening, left: heading ? (owner?.left ?? runLeft) : line.box.x, within });
      } else if (awaiting) {
        awaiting.left = line.box.x;
        this.filledFromAfar.add((owner = this.begin(awaiting)));
      } else if (!owner) {
        if (flowing) flowing.left = runLeft;
        const block = flowing ?? this.endingJustAbove(line) ?? { lines: [], left: runLeft };
        // A speck in the margin must not end the field beside it.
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
          onOneRow(block.lines.at(-1)!.box, line.box),
      );
    }
  }
}

/** A page's lines, shared among the codes and captions that govern them. */
export const blocksOf = (page: Page, documentClass: DocumentClass): Block[] =>
  new PageBlocks(page, documentClass).blocks;
