import type { Box } from './box.js';
import type { Line, Word } from './page.js';
import type { Neighbour, Placement } from './placement.js';

/** Consecutive words of a row, with no tab between them. */
export interface WordRun {
  words: Word[];
  /** It lies outside its block's text, like the lettering of a drawing. Absent where layout cannot tell. */
  stray?: boolean;
}

/** The words on one baseline, cut where punctuation lacks its space, and without leader dots. */
export interface TextRow {
  stretches: WordRun[];
  box: Box;
  /** The median height of its words. */
  size: number;
}

/** A caption or value of a form: text with white space or a ruling line on both sides. */
export interface Slot extends TextRow, Placement {
  lines: Line[];
  /** The number of printed rows above it on its page. */
  row: number;
  left?: Neighbour;
  right?: Neighbour;
}

export interface BlockRow extends TextRow, Pick<Placement, 'depth'> {
  /** The white space above it, in type heights. There is none at the top of a column. */
  gap: number;
  /** The next row's first word would not have fitted in the column, so the line break may be a wrap. */
  wraps: boolean;
  /** That word would not have fitted within the right edge of the block's own text either. */
  full: boolean;
}

/** What the first words of a line say about whether a block starts there. */
export interface BlockOpening {
  /** Whether it starts with a mark, such as a patent's field code. A sure mark shows where its column begins. */
  mark: 'sure' | 'doubtful' | 'none';
  /** Its mark is printed in full, so that the text above it cannot be its own. */
  whole: boolean;
  /** It is a caption with nothing after it, which may be centred over its text. */
  heading: boolean;
}

/** The position of a line that may start a block. */
export interface OpeningPlace {
  depth: number;
  /** How many sure marks of the page are aligned with it. */
  aligned: number;
  /** It is directly under the last line of the block that it would otherwise continue. */
  close: boolean;
  /** Its position relative to that block's left edge. */
  indent: 'none' | 'indented' | 'another column';
}

/** A mark or caption with the text that belongs to it, or text without either. It may run into the next column. */
export interface Block<O extends BlockOpening> {
  opening?: O;
  lines: Line[];
  /** The block that these lines would belong to if they had no caption. */
  within?: Block<O>;
}

/** Tells layout which words start a block. That depends on the kind of document, so extraction supplies it. */
export interface BlockRules<O extends BlockOpening> {
  /** Whether a line begins with a mark that leaves no doubt. */
  isMarked(line: Line): boolean;
  /** Whether a block starts at a later word of a line. `setOff`: that word is aligned with marks, or follows a gap. */
  opensAt(line: Line, word: number, setOff: boolean): boolean;
  /** `row` is the text of a row, with tabs between its lines. */
  openingOf(row: string): O | undefined;
  opens(opening: O, place: OpeningPlace, current?: Block<O>): boolean;
  /** Whether a block is so far only a caption. */
  awaitsValue(block: Block<O>): boolean;
  /** Whether a line is a note, such as "(Continued)", and no row of its block. */
  isNote(line: Line): boolean;
  /** The page is known to be set in two columns of equal width, even where they look like a table. */
  inHalves?: boolean;
}

export interface LaidOutBlock<O extends BlockOpening> extends Block<O> {
  rows: BlockRow[];
}
