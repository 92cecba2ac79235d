import { type Box, centreX, centreY, enclosing, overlapX, right } from '../domain/box.js';
import { type Line, type Paragraph, typeSize, type Word } from '../domain/page.js';
import { flattened } from './flattened.js';
import { type BodyStyle, bodyStyleOf, isHeading } from './headings.js';
import { endsInHyphen, joinWithoutSpace, LineJoiner, UNSPACED } from './hyphens.js';
import type { Row } from './printed-rows.js';
import { median, quantile } from './statistics.js';
import type { RuleIndex } from './rule-index.js';
import { leavesNoRoom, WIDEST_JUSTIFIED } from './text-rows.js';

// Distances are in heights of the type.
/** Double spacing stays below this distance from row to row. */
const WIDEST_PITCH = 2.8;
/** A paragraph ends where rows are this many times further apart than its column's usually are. */
const PARAGRAPH_PITCH = 1.28;
const INDENT = 0.6;
/** The rows of one paragraph differ in size by less than this factor. OCR measures them no better. */
const SIZE_RATIO = 1.3;
/** A row of running text is at least this long. Shorter ones that end together are a list, or an address. */
const SHORTEST_ROW = 13;
/** At least this many rows must reach a column's right edge to show that the text wraps there. */
const MIN_FULL = 3;
/** At least this share of the wrapped rows must start in mid-sentence. In a list, each starts with a capital. */
const MIN_MID_SENTENCE = 0.3;

/** What numbers or marks a paragraph: [0012], 3., 3.1, (a), iv) or a bullet. */
const MARK =
  /^(?:[[【(]\s?\d{3,5}\s?[\]】)]|\d{1,3}\s?\.(?=\s|$|\p{Lu})|\d{1,2}(?:\.\d{1,2})+\.?(?= \p{Lu}\p{L}{2})|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)(?=\s|$)|[•●·♦◆■□▪◦‣►➢✓\p{Co}]|[-–*](?=\s|$))/u;
/** Marks that always open a paragraph. Others may end a wrapped sentence, like the "2." of "in FIG. 2. The". */
const CERTAIN_MARK = /^[^\d(a-z–*-]/;
const MID_SENTENCE = /^[\p{Ll}\p{Lo}]/u;
/** The end of a sentence or a clause, but not of an abbreviation that patents often break a line after. */
const STOP = /(?:[:;!?。؟]|(?<!\b(?:FIGS?|[Ff]igs?|Nos?|Pat|Ser|U\.S|e\.g|i\.e))\.)["'”’)\]]?$/;

/** A row of a column, with the measures that tell whether it continues from the one above. */
export interface ColumnRow {
  lines: Row;
  words: Word[];
  text: string;
  box: Box;
  size: number;
  bold: boolean;
  mark?: string;
  /** It is one run of print, and not the cells of a table or a line of handwriting. */
  running: boolean;
  /** The distance from the row above, middle to middle. Undefined for a column's first row. */
  pitch?: number;
  column: Column;
}

interface Column {
  left: number;
  /** Where its rows wrap. */
  edge: number;
  /** Enough rows reach that edge to show that the column is running text. */
  wraps: boolean;
  /** The usual distance from a row that wraps to the next. */
  pitch: number;
}

/** Whether a row is running text. A gap in it counts as a space if a line above or below runs across it. */
function isRunning(rows: readonly Row[], index: number, ruleIndex: RuleIndex): boolean {
  const row = rows[index]!;
  if (row[0]!.words[0]!.handwritten) return false;
  for (let i = 1; i < row.length; i++) {
    const before = row[i - 1]!;
    const { box, text } = row[i]!;
    const gap = { x: right(before.box), y: box.y, width: box.x - right(before.box), height: box.height };
    if (ruleIndex.nextVertical(gap.x, centreY(box), 1) < box.x) return false;
    const wide = gap.width > WIDEST_JUSTIFIED * box.height;
    if (wide && (row.length > 2 || !/\p{L}{4}/u.test(text))) return false;
    if (i === 1 && MARK.exec(`${before.text} ${text}`)?.[0] === before.text) continue;
    const spans = (other: Line): boolean =>
      overlapX(other.box, gap) >= gap.width && Math.abs(other.box.y - box.y) < WIDEST_PITCH * box.height;
    if (wide || !((index > 0 && rows[index - 1]!.some(spans)) || rows[index + 1]?.some(spans))) return false;
  }
  return true;
}

/** OCR engines cut Chinese and Japanese into words, where the print has no space. */
function textOf({ text, words }: Line): string {
  if (!UNSPACED.test(text)) return text;
  const touch = (a: Word, b: Word): boolean =>
    joinWithoutSpace(a.text, b.text) && b.box.x - right(a.box) < b.box.height / 2;
  return words.map((word, i) => (i && !touch(words[i - 1]!, word) ? ' ' : '') + word.text).join('');
}

function measureRows(rows: readonly Row[], ruleIndex: RuleIndex): ColumnRow[] {
  const column: Column = { left: 0, edge: Infinity, wraps: false, pitch: Infinity };
  let above: Box | undefined;
  const all = rows.map((lines, i): ColumnRow => {
    const single = lines.length === 1;
    const words = single ? lines[0]!.words : flattened(lines.map((line) => line.words));
    const running = isRunning(rows, i, ruleIndex);
    const text = single ? textOf(lines[0]!) : lines.map(textOf).join(running ? ' ' : '\n');
    const bold = words[0]!.bold === true && words.filter((word) => word.bold).length >= 0.4 * words.length;
    const mark = running ? MARK.exec(text)?.[0] : undefined;
    const box = enclosing(lines);
    const pitch = above && centreY(box) - centreY(above);
    above = box;
    return { lines, words, text, box, size: typeSize({ words }), bold, mark, running, pitch, column };
  });
  const long = all.filter(({ running, box, size }) => running && box.width > SHORTEST_ROW * size);
  const ends = long.map(({ box }) => right(box));
  const starts = long.map(({ box }) => box.x);
  column.left = quantile(starts, 0.1) ?? -Infinity;
  column.edge = quantile(ends, 0.9) ?? Infinity;
  const wrapped = all.filter((row, i) => i && isFull(all[i - 1]!, row) && !STOP.test(all[i - 1]!.text));
  const midSentence = wrapped.filter(({ text }) => MID_SENTENCE.test(text)).length;
  column.wraps = wrapped.length >= MIN_FULL && midSentence >= MIN_MID_SENTENCE * wrapped.length;
  column.pitch = median(wrapped.map(({ pitch }) => pitch!)) ?? Infinity;
  return all;
}

/** Whether a row had no room left for the first word of the next. */
const isFull = ({ running, box, size, words, column }: ColumnRow, next?: ColumnRow): boolean =>
  running && box.width > SHORTEST_ROW * size && leavesNoRoom(words.at(-1)!, next?.words[0], column.edge);

const shapeOf = (mark = ''): string => mark.replace(/\d+/g, '1').replace(/[a-z]+/, 'a');

const indentOf = ({ box, size, column }: ColumnRow): number => (box.x - column.left) / size;

/** Whether `row` continues the paragraph made of `rows`. It may be the first row of the next column. */
function continues(rows: readonly ColumnRow[], row: ColumnRow, body: BodyStyle): boolean {
  const last = rows.at(-1)!;
  if (!last.running || !row.running || Math.abs(Math.log(row.size / last.size)) > Math.log(SIZE_RATIO)) return false;
  const stops = STOP.test(last.text);
  const lowerCase = /^\p{Ll}/u.test(row.text);
  const wrapped = isFull(last, row) && (last.column.wraps || (!stops && MID_SENTENCE.test(row.text)));
  const broken = endsInHyphen(last.text);
  if (row.mark && (CERTAIN_MARK.test(row.mark) || !wrapped)) return false;
  const step = indentOf(row) - indentOf(last);
  if (row.pitch === undefined) {
    if (stops || row.mark) return false;
    return lowerCase ? wrapped || broken : wrapped && (row.column.wraps || isFull(row)) && !isHeading([row], body);
  }
  const usual = rows[1]?.pitch ?? last.column.pitch;
  if (row.pitch > Math.min(WIDEST_PITCH * row.size, Math.max(PARAGRAPH_PITCH * usual, 1.5 * row.size))) return false;
  if (overlapX(row.box, last.box) <= 0) return false;
  if (broken) return true;
  if (isHeading(rows, body) && !lowerCase) {
    const centred =
      Math.abs(centreX(row.box) - centreX(last.box)) < row.size && Math.max(indentOf(last), indentOf(row)) > 1;
    return (centred || wrapped) && !row.mark && last.bold === row.bold && isHeading([...rows, row], body);
  }
  // A number in the middle of a sentence is a reference, and does not open a paragraph.
  if (row.mark) return !stops && Math.abs(step) < INDENT && shapeOf(row.mark) !== shapeOf(rows[0]!.mark);
  // An item of a list wraps under its own text, wherever the column ends.
  const hanging = rows[0]!.mark && Math.abs(row.box.x - (rows[0]!.words[1]?.box.x ?? Infinity)) < INDENT * row.size;
  if (hanging && CERTAIN_MARK.test(rows[0]!.mark!) && !/\d/.test(rows[0]!.mark!)) return true;
  if (!wrapped)
    return lowerCase && !stops && last.words.length > 3 && !/,$|(?:and|or)$/.test(last.text) && Math.abs(step) < INDENT;
  if (stops && !lowerCase && isHeading([row], body)) return false;
  // A first row is indented, or hangs out. The later ones are aligned.
  return rows.length > 1
    ? Math.abs(step) < INDENT || (!stops && lowerCase && step > 0)
    : !(stops && step > INDENT && !hanging);
}

/** Groups the rows of a page's columns, which come in reading order, into paragraphs, headings and rows of cells. */
export function paragraphsOf(columns: readonly Row[][], ruleIndex: RuleIndex): Paragraph[] {
  const rows = flattened(columns.map((column) => measureRows(column, ruleIndex)));
  const body = bodyStyleOf(rows);
  const groups: ColumnRow[][] = [];
  let open: ColumnRow[] | undefined;
  for (const row of rows) {
    if (open && continues(open, row, body)) open.push(row);
    else groups.push((open = [row]));
  }
  const joiner = new LineJoiner(rows.map(({ text }) => text));
  return groups.map((group, i) => {
    const first = group[0]!;
    const last = group.at(-1)!;
    const cells = !first.running && first.lines.length > 1;
    const paragraph: Paragraph = {
      role: cells ? 'row' : isHeading(group, body, groups[i + 1]?.[0]) ? 'heading' : 'text',
      text: group.reduce((text, next, at) => (at ? joiner.join(text, next.text) : next.text), ''),
      box: enclosing(group),
      lines: first === last ? first.lines : flattened(group.map(({ lines }) => lines)),
    };
    if (first.mark) paragraph.mark = first.mark;
    if (i === groups.length - 1 && isFull(last) && last.column.wraps && !STOP.test(last.text))
      paragraph.unfinished = true;
    return paragraph;
  });
}
