import { type Box, centreX, centreY, right } from '../../domain/box.js';
import { type Line, lineOf, type Word } from '../../domain/page.js';
import { flattened } from '../flattened.js';
import type { Enclosure, RuleIndex } from '../rule-index.js';

/** A text that may be a table cell: what kind of text it is, and the rules around it. */
export interface Entry extends Enclosure {
  line: Line;
  box: Box;
  /** The y of its middle. */
  y: number;
  /** A number, perhaps with its unit, or the dash that stands for none. */
  figure: boolean;
  /** It could name a row: it is not a figure, a test condition or a part number. */
  name: boolean;
  /** The name contains a word, and is more than a symbol. */
  hasWord: boolean;
  /** One of the words that head a table's columns, such as "Unit". */
  columnName: boolean;
  bulleted: boolean;
  frame?: Box;
}

/** No cell is taller than twice this many lines. */
const TALLEST_HALF = 9;
/** In type heights. A space is about 0.25, or 0.55 from a typewriter. */
const CELL_GAP = 0.65;
/** A line with more words than this, most of them without digits, is prose, however it is spaced. */
const MAX_WORDS = 6;

const NUMBER = /^[-+−–]?\d*[.,]?\d+$/;
const CODE = /^\(?(?=.*\d)(?=.*[A-Z])[A-Z\d][A-Z\d./-]{2,}\)?$/;
const COLUMN_NAME =
  /^(?:symbols?|units?|parameters?|characteristics?|min|typ|max|nom|values?|items?|(?:test )?conditions?)\.?$/i;
/** Range signs and operators, which bind the words on both sides. */
const JOINING = /^(?:to|thru|[-+−–~…/.]+)$|=$|^=/i;
const BULLET = /^[•●·♦■▪*\p{Co}]\s/u;
const BLANK = /^[-‐–—−⎯_=.\s\p{Co}]+$/u;
const FIGURE = /^(?!\dN \d)[(<>≤≥*]? ?[-+±−–—]? ?\.?\d(?!.*(?:[A-Za-z]\d{2}|\p{L}{8}))(?:\P{L}*\p{L}+){0,3}\P{L}*$/u;
const LONGEST_FIGURE = 24;
/** Test conditions and part numbers, which tell the rows of one parameter apart. */
const QUALIFIER = /^(?:[(@:]|at\s|\S{1,6}\s?[=≤<]|\S*\d)/u;

const namesColumn = (text: string): boolean => COLUMN_NAME.test(text);
const looksLikeHeader = ({ text }: Word): boolean => CODE.test(text) || namesColumn(text);

/** Whether two neighbouring words belong to different columns, though too close together to end a line. */
function areInDifferentColumns(first: Word, second: Word): boolean {
  const gap = (second.box.x - right(first.box)) / Math.max(first.box.height, second.box.height);
  if (gap <= CELL_GAP / 2 && !looksLikeHeader(first)) return false;
  if (JOINING.test(first.text) || JOINING.test(second.text)) return false;
  if (NUMBER.test(first.text)) {
    if (NUMBER.test(second.text)) return gap > CELL_GAP / 2;
    if (/^[\p{L}°]{1,7}$/u.test(second.text)) return false;
  }
  if (gap > CELL_GAP) return true;
  const oneName =
    gap < 0.75 * CELL_GAP && first.text[0] !== second.text[0] && CODE.test(first.text) && CODE.test(second.text);
  return !oneName && looksLikeHeader(first) && looksLikeHeader(second);
}

const isProse = ({ words }: Line): boolean =>
  words.length > MAX_WORDS && words.filter(({ text }) => !/\d/.test(text) && !namesColumn(text)).length > MAX_WORDS;

function split(line: Line): Line[] {
  const { words } = line;
  const parts: Line[] = [];
  let start = 0;
  for (let end = 1; end < words.length; end++) {
    if (!areInDifferentColumns(words[end - 1]!, words[end]!)) continue;
    if (start === 0 && isProse(line)) break;
    parts.push(lineOf(words.slice(start, end)));
    start = end;
  }
  parts.push(start ? lineOf(words.slice(start)) : line);
  return parts;
}

function entryOf(line: Line, ruleIndex: RuleIndex): Entry {
  const { box, text } = line;
  const y = centreY(box);
  const { ceiling, floor, edge } = ruleIndex.around(box, TALLEST_HALF * box.height);
  const figure = text.length <= LONGEST_FIGURE && (FIGURE.test(text) || BLANK.test(text));
  const name = !figure && /\p{L}{2}/u.test(text) && !QUALIFIER.test(text);
  const left = ruleIndex.nextVertical(centreX(box), y, -1);
  const width = ruleIndex.nextVertical(centreX(box), y, 1) - left;
  return {
    line,
    box,
    y,
    figure,
    name,
    hasWord: name && /\p{L}{4}/u.test(text),
    columnName: namesColumn(text),
    bulleted: BULLET.test(text),
    ceiling,
    floor,
    edge,
    frame: Number.isFinite(width) ? { x: left, y: box.y, width, height: box.height } : undefined,
  };
}

/** Splits a page's lines into possible table cells, sorted from the top. */
export const entriesOf = (lines: readonly Line[], ruleIndex: RuleIndex): Entry[] =>
  flattened(lines.map(split))
    .map((line) => entryOf(line, ruleIndex))
    .sort((a, b) => a.y - b.y || a.box.x - b.box.x);

/** Whether two entries have nearly the same middle. This is stricter than `onOneRow`. */
export const areLevel = (a: Entry, b: Entry): boolean =>
  Math.abs(a.y - b.y) < 0.42 * Math.min(a.box.height, b.box.height);
