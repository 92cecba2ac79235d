import type { BlockRules, LaidOutBlock, BlockOpening, Slot } from './block.js';
import { type Box, centreY, enclosing, type Transform, transformed } from './box.js';
import type { ErrorReport } from './errors.js';
import type { Handwritten } from './handwriting.js';
import type { Placement } from './placement.js';
import type { LaidOutTable } from './table.js';
import type { TypesetParagraph } from './typeset.js';
import { projected, type Projection } from './projection.js';

/**
 * Boxes on a page are in its upright frame: text runs left to right without skew, and the unit is about a point.
 * The top and bottom of a word's box follow its line's type (ascender to descender), not its own ink.
 */
export interface Word {
  text: string;
  box: Box;
  /** From 0 to 1; 1 for a sound text layer. */
  confidence: number;
  bold?: boolean;
  /** Rotated relative to the rest of the page, so the height of its box is not its type size. */
  sideways?: boolean;
  /** The quarter turns clockwise that set a sideways word upright. It is absent where the word is slanted. */
  turns?: number;
  /** A right-to-left word with a made-up position. Its line is already in reading order from the left. */
  inOrder?: boolean;
  /** Present on a handwritten word, whose box is that of its own ink. Such words are listed in reading order. */
  handwritten?: Handwritten;
}

/** What a reader finds on a page, before layout. This much is stored, so that re-extraction needs no OCR. */
export interface RawPage {
  /** From 1. */
  number: number;
  width: number;
  height: number;
  /** Where the words came from: the file's own text, its pixels, or some of each. */
  source: 'text' | 'ocr' | 'mixed';
  words: Word[];
  /** Horizontal and vertical ruling lines, as thin boxes. */
  rules: Box[];
  /** Lines of a scan that look like print but could not be read, such as those in another script. */
  unread?: Box[];
  /** The host names of its hyperlinks. */
  linkedHosts?: string[];
  /** On a file's first page: the author that the file's metadata names. */
  author?: string;
  /** Some of its words are handwritten. */
  hasHandwriting?: boolean;
  /** Maps the upright frame to fractions of the displayed page. Use `displayBox`, which also handles `bands`. */
  toDisplay: Transform;
  /**
   * A sideways table is turned upright in a band that is inserted into the frame, and what follows it moves down. From
   * each `top` to the next, that band's transform replaces the page's.
   */
  bands?: { top: number; toDisplay: Transform }[];
  /** For a photo taken at an angle: `toDisplay` leads to the flattened picture, and this on to the photo. */
  perspective?: Projection;
  /** Present if the file has no pages: the paragraphs that this page was typeset from. Its words derive from them. */
  typeset?: TypesetParagraph[];
  /** Why the page could not be read. It distinguishes a failed page from an empty one. */
  error?: ErrorReport;
}

/** Words on one baseline with no column gap or ruling line between them. */
export interface Line {
  /** The words, joined by single spaces. */
  text: string;
  box: Box;
  words: Word[];
}

export type PlacedLine = Line & Placement;

/** A line, or one of the values that stand close together on it, with its place in a table. Prose has no neighbours. */
export interface Cell extends PlacedLine {
  /** Between the ruling lines to its left and right, where it has both. A merged cell spans several columns. */
  frame?: Box;
  /** Its row headers and the other cells to its left, from left to right. Cells merged across rows are in each row. */
  before: Line[];
  /** The cells to its right, as far as a unit and a remark. */
  after: Line[];
  /** Its column headers, from the top. */
  above: Line[];
  /** How many numbers around it belong to no named row, as on the axes of a graph or in a drawing. */
  looseNumbers: number;
}

/** The roles of running text. A `row` is the cells of a table, or a caption and its value, side by side. */
const FLOW_ROLES = ['heading', 'text', 'row'] as const;

/** Lines that are read as one. */
export interface Paragraph {
  /** A `label` belongs to a graph or is set sideways. Labels, heads, feet and line numbers are outside the flow. */
  role: (typeof FLOW_ROLES)[number] | 'label' | 'head' | 'foot' | 'line-numbers';
  /** Wrapped lines and hyphenated words are joined. Line feeds separate cells and labels. */
  text: string;
  /** The number or bullet with which the text begins, as printed: "[0012]", "3.", "(a)" or "•". */
  mark?: string;
  /** It breaks off at the end of the page's text. */
  unfinished?: boolean;
  box: Box;
  lines: Line[];
}

export const isInFlow = ({ role }: Pick<Paragraph, 'role'>): boolean => FLOW_ROLES.some((other) => other === role);

/** A package's outline with a number and a label at each pin. */
export interface PinDrawing {
  /** The other lines in it, over it and under it, the nearest first. */
  captions: string[];
  /** By number. `barred` is the label with overlined letters as "~{OE}". `words` covers number and label. */
  pins: { number: string; label: string; barred: string; words: Word[] }[];
}

export interface Page extends RawPage {
  /** The running head, the flow in reading order, the foot, and then labels and line numbers. */
  lines: PlacedLine[];
  /** The flow in reading order, and then everything else. */
  paragraphs: Paragraph[];
  /** The same words as cells, from the top of the page. */
  cells: Cell[];
  /** The same words as the captions and values of a form, from the top of the page. */
  slots: Slot[];
  /** The same words as blocks, each starting at a mark or caption, in reading order. */
  blocksBy<O extends BlockOpening>(rules: BlockRules<O>): LaidOutBlock<O>[];
  /** From the top. `continued` is not set yet, since that needs the previous page. */
  tables: LaidOutTable[];
  pinDrawings(): PinDrawing[];
}

/** Whether a text has Hebrew, Arabic, Syriac or Thaana letters. Arabic digits run from the left. */
export const isRightToLeft = (text: string): boolean =>
  /[\u05d0-\u05f2\u0620-\u064a\u066e-\u06d3\u0710-\u07bf\ufb1d-\ufdff\ufe70-\ufefc]/.test(text);

export const lineOf = (words: Word[]): Line => ({
  text: words.length === 1 ? words[0]!.text : words.map((word) => word.text).join(' '),
  box: enclosing(words),
  words,
});

/** Some letters of a word, with their share of its box. */
export function partOfWord(word: Word, start: number, end: number): Word {
  const { text, box } = word;
  if (start === 0 && end === text.length) return word;
  const letter = box.width / text.length;
  return {
    ...word,
    text: text.slice(start, end),
    box: { x: box.x + start * letter, y: box.y, width: (end - start) * letter, height: box.height },
  };
}

export const pageText = (page: Page): string => page.paragraphs.map(({ text }) => text).join('\n');

/** The median height of a page's words. */
export const bodyTypeSize = ({ words }: RawPage): number =>
  new Float32Array(words.map(({ box }) => box.height)).sort()[words.length >> 1] ?? 1;

/** The usual height of some words. Bullets and signs often come from a larger font, and do not count. */
export function typeSize({ words }: { words: readonly Word[] }): number {
  const first = words[0]?.box.height;
  if (words.every(({ box }) => box.height === first)) return first!;
  const lettered = words.filter((word) => /[\p{L}\p{N}]{2}/u.test(word.text));
  const heights = (lettered.length ? lettered : words).map(({ box }) => box.height).sort((a, b) => a - b);
  return heights[heights.length >> 1]!;
}

const fraction = (value: number): number => Math.round(Math.min(1, Math.max(0, value)) * 1e4) / 1e4;

/** A box of the upright frame, in fractions of the page as it is displayed. */
export function displayBox(page: RawPage, box: Box): Box {
  const flat = transformed(box, (page.bands?.findLast(({ top }) => top <= centreY(box)) ?? page).toDisplay);
  const shown = page.perspective ? projected(flat, page.perspective) : flat;
  const x = fraction(shown.x);
  const y = fraction(shown.y);
  return {
    x,
    y,
    width: fraction(Math.min(1, shown.x + shown.width) - x),
    height: fraction(Math.min(1, shown.y + shown.height) - y),
  };
}

/** A handwritten word as it is reported, with its box in fractions of the page as it is displayed. */
export type TaggedWord = Pick<Word, 'text' | 'confidence' | 'box'> & Handwritten;

export const handwritingOn = (page: RawPage): TaggedWord[] =>
  page.hasHandwriting
    ? page.words.flatMap(({ text, confidence, box, handwritten }) =>
        handwritten ? { text, confidence, box: displayBox(page, box), ...handwritten } : [],
      )
    : [];

/** A word's fields other than text, box and confidence. Most words have none, and then nothing is allocated. */
export function extraFieldsOf(word: Word): Partial<Word> | undefined {
  let marks: Record<string, unknown> | undefined;
  for (const key in word)
    if (key !== 'text' && key !== 'box' && key !== 'confidence') (marks ??= {})[key] = word[key as keyof Word];
  return marks;
}
