import { type Box, centreX, centreY, right } from '../domain/box.js';
import { type Line, lineOf, type Word } from '../domain/page.js';
import { flattened } from './flattened.js';
import type { Rulings } from './rulings.js';

/** A text that may be a table cell, with what its own print and the ruling lines say about it. */
export interface Entry {
  line: Line;
  box: Box;
  /** The level of its middle. */
  y: number;
  /** A number, perhaps with its unit, or the dash that stands for none. */
  figure: boolean;
  /** The nearest ruling lines over and under it, or infinitely far where there is none. */
  ceiling: number;
  floor: number;
  /** Where the ruling lines that enclose it begin: the left edge of its table. */
  edge: number;
  frame?: Box;
}

/** No cell is taller than twice this many lines. */
const TALLEST_HALF = 9;
/** In type heights. A space is about 0.25, or 0.55 from a typewriter. */
const CELL_GAP = 0.65;
/** A line with more words than this, most of them without digits, is prose, however it is spaced. */
const MOST_WORDS = 6;

const NUMBER = /^[-+−–]?\d*[.,]?\d+$/;
const CODE = /^\(?(?=.*\d)(?=.*[A-Z])[A-Z\d][A-Z\d./-]{2,}\)?$/;
const COLUMN_NAME =
  /^(?:symbols?|units?|parameters?|characteristics?|min|typ|max|nom|values?|items?|(?:test )?conditions?)\.?$/i;
/** Range signs and operators, which bind the words on both sides. */
const JOINING = /^(?:to|thru|[-+−–~…/.]+)$|=$|^=/i;
const BLANK = /^[-‐–—−⎯_=.\s\p{Co}]+$/u;
const FIGURE = /^(?!\dN \d)[(<>≤≥*]? ?[-+±−–—]? ?\.?\d(?!.*(?:[A-Za-z]\d{2}|\p{L}{8}))(?:\P{L}*\p{L}+){0,3}\P{L}*$/u;
const LONGEST_FIGURE = 24;

/** Whether a text is one of the words that head a table's columns. */
export const namesColumn = (text: string): boolean => COLUMN_NAME.test(text);

/** Whether two neighbouring words belong to different columns, though too close together to end a line. */
function parted(first: Word, second: Word, prose: boolean): boolean {
  const gap = (second.box.x - right(first.box)) / Math.max(first.box.height, second.box.height);
  if (prose || JOINING.test(first.text) || JOINING.test(second.text)) return false;
  if (NUMBER.test(first.text) && NUMBER.test(second.text)) return gap > CELL_GAP / 2;
  if (NUMBER.test(first.text) && /^[\p{L}°]{1,7}$/u.test(second.text)) return false;
  const heads = (word: Word): boolean => CODE.test(word.text) || namesColumn(word.text);
  const oneName =
    CODE.test(first.text) && CODE.test(second.text) && first.text[0] !== second.text[0] && gap < 0.75 * CELL_GAP;
  return gap > CELL_GAP || (heads(first) && heads(second) && !oneName);
}

function split(line: Line): Line[] {
  if (line.words.length === 1) return [line];
  const plain = line.words.filter(({ text }) => !/\d/.test(text) && !namesColumn(text)).length;
  const runs: Word[][] = [];
  line.words.forEach((word, i) => {
    if (i && !parted(line.words[i - 1]!, word, plain > MOST_WORDS)) runs.at(-1)!.push(word);
    else runs.push([word]);
  });
  return runs.length > 1 ? runs.map(lineOf) : [line];
}

function entryOf(line: Line, rulings: Rulings): Entry {
  const { box, text } = line;
  const y = centreY(box);
  const { over, under } = rulings.around(box, TALLEST_HALF * box.height);
  const leftmost = (rules: Box[]): number => (rules.length ? Math.min(...rules.map((rule) => rule.x)) : -Infinity);
  const left = rulings.nextUpright(centreX(box), y, -1);
  const width = rulings.nextUpright(centreX(box), y, 1) - left;
  return {
    line,
    box,
    y,
    figure: text.length <= LONGEST_FIGURE && (FIGURE.test(text) || BLANK.test(text)),
    ceiling: over[0]?.y ?? -Infinity,
    floor: under[0]?.y ?? Infinity,
    edge: over.length && under.length ? Math.max(leftmost(over), leftmost(under)) : -Infinity,
    frame: Number.isFinite(width) ? { ...box, x: left, width } : undefined,
  };
}

/** The entries of a page, from the top. */
export const entriesOf = (lines: readonly Line[], rulings: Rulings): Entry[] =>
  flattened(lines.map(split))
    .map((line) => entryOf(line, rulings))
    .sort((a, b) => a.y - b.y || a.box.x - b.box.x);

/** Whether two entries are on one printed row. */
export const level = (a: Entry, b: Entry): boolean => Math.abs(a.y - b.y) < 0.42 * Math.min(a.box.height, b.box.height);
