import { bottom, type Box, centreX, centreY, enclosing, right } from '../domain/box.js';
import { type Line, lineOf } from '../domain/page.js';
import { flattened } from './flattened.js';
import { fromTheTop, type Row, rowsOf, shareBaseline } from './printed-rows.js';
import { splitFromDrawing } from './text-beside-drawings.js';

/** A line of running text has at least this many characters; a table's cell seldom has. */
const SHORTEST_TEXT = 16;
/** A line of this many characters counts as one and a half, so two of them make a column. */
const LONG_TEXT = 36;
/** Fewer lines of running text than this on either side of a gap do not make two columns. */
const MIN_LINES = 3;
/** A column is no narrower than this share of what is being divided. */
const NARROWEST_COLUMN = 0.2;
/** Ink may reach this far into a gutter, in points. */
const OVERHANG = 2;
/** In type heights; wider than nearly every space between words. */
const NARROWEST_GUTTER = 0.75;
/** The limit where lines are numbered. An old patent's gutter is one em wide, and hyphens hang into it. */
const NARROWEST_NUMBERED_GUTTER = 0.55;
/** Rows that run across a gap with this many cells are a table's. */
const TABLE_CELLS = 4;
const NAME = /^\p{Lu}\P{N}{2}/u;
/** A number, perhaps with its unit. A date or a long number is an entry of a list. */
const FIGURE = /^[-+±−–<>]? ?\d{1,4}(?:\.\d+)? ?[^\d\s.]{0,4}$/;
/** White space across the page, in type heights, that sets a head or a foot off from the columns. */
const [HEAD_GAP, FOOT_GAP] = [1.3, 2.5];
/** Bounds the work on pages of any shape. Real pages need three or four levels. */
const MAX_DEPTH = 12;

/** A vertical gap at x that splits the lines with indexes from `from` up to `to` into two columns. */
interface Gutter {
  x: number;
  from: number;
  to: number;
  /** The weighted count of prose lines in the column that has fewer. */
  support: number;
}

const weightOf = (text: string): number => (text.length >= LONG_TEXT ? 1.5 : Number(text.length >= SHORTEST_TEXT));

const crosses = (box: Box, x: number): boolean => box.x < x - OVERHANG && right(box) > x + OVERHANG;

const isWide = (before: Box, after: Box, numbered: boolean): boolean =>
  after.x - right(before) >= (numbered ? NARROWEST_NUMBERED_GUTTER : NARROWEST_GUTTER) * after.height;

/** A line with its measures precomputed, because the search tries it against many gutters. */
interface MeasuredLine {
  line: Line;
  left: number;
  rightEdge: number;
  centre: number;
  middle: number;
  weight: number;
  hasWideSpace: boolean;
}

function measureLine(line: Line, numbered: boolean): MeasuredLine {
  const { box, words, text } = line;
  let hasWideSpace = false;
  for (let i = 1; i < words.length; i++) hasWideSpace ||= isWide(words[i - 1]!.box, words[i]!.box, numbered);
  return {
    line,
    left: box.x,
    rightEdge: right(box),
    centre: centreX(box),
    middle: centreY(box),
    weight: weightOf(text),
    hasWideSpace,
  };
}

/** Splits a line at a wide space that ends at x: `findLines` can mistake a narrow gutter for a space. */
function splitAt(line: Line, x: number, numbered: boolean): Line[] {
  if (!crosses(line.box, x)) return [line];
  const at = line.words.findIndex(({ box }) => box.x > x - OVERHANG);
  if (at < 1) return [line];
  const after = line.words[at]!.box;
  if (after.x > x + 2 * OVERHANG || !isWide(line.words[at - 1]!.box, after, numbered)) return [line];
  return [lineOf(line.words.slice(0, at)), lineOf(line.words.slice(at))];
}

/** The vertical ranges in which no line or rule crosses x and both sides have enough prose. */
function guttersAt(x: number, spans: readonly MeasuredLine[], rules: readonly Box[], numbered: boolean): Gutter[] {
  const gutters: Gutter[] = [];
  for (let from = 0, to, rule = 0; from < spans.length; from = to) {
    while (rule < rules.length && (rules[rule]!.y < spans[from]!.middle || !crosses(rules[rule]!, x))) rule++;
    const floor = rule < rules.length ? rules[rule]!.y : Infinity;
    let before = 0;
    let beyond = 0;
    let longBeyond = false;
    for (to = from; to < spans.length && spans[to]!.middle <= floor; to++) {
      const span = spans[to]!;
      if (span.left < x - OVERHANG && span.rightEdge > x + OVERHANG) {
        if (!span.hasWideSpace || splitAt(span.line, x, numbered).length === 1) break;
      } else if (span.centre < x) before += span.weight;
      else {
        beyond += span.weight;
        longBeyond ||= span.weight > 1;
      }
    }
    // A paragraph may spill just one full line into the second column.
    if (before >= MIN_LINES && (beyond >= MIN_LINES || longBeyond))
      gutters.push({ x, from, to, support: Math.min(before, beyond) });
    // This line runs across the gap, and is in no stretch.
    if (to === from) to++;
  }
  return gutters;
}

/** Whether a row looks like a table's: a name, with a lone figure and text beyond the gap on its baseline. */
function namesFigure(row: Row, x: number): boolean {
  const name = row[0]!;
  if (row.length < 2 || name.box.x > x || !NAME.test(name.text)) return false;
  const level = row.filter((line, i) => i > 0 && shareBaseline(line, name));
  const beyond = level.findIndex(({ box }) => centreX(box) > x);
  // Where the figure comes before the gap and another name after it, two tables stand side by side.
  const startsAgain = beyond > 0 && beyond < level.length - 1 && /^\p{Lu}.*\p{Ll}{3}/u.test(level[beyond]!.text);
  return beyond >= 0 && !startsAgain && level.some(({ text }) => FIGURE.test(text));
}

/** Whether the rows around a gap are a table: most cross it in several cells, or many have a name and a figure. */
function isTable(rows: readonly Row[], x: number): boolean {
  const across = rows.filter((row) => row.length >= TABLE_CELLS && row[0]!.box.x < x && row.at(-1)!.box.x > x);
  return across.length > 0.7 * rows.length || rows.filter((row) => namesFigure(row, x)).length > 0.4 * rows.length;
}

/**
 * Trims a page's header and footer off a gutter that they happen not to cross. They are set apart by white space and
 * have too little text to be columns. With line numbers, the first column always runs to the bottom.
 */
function withoutHeadAndFoot(lines: readonly Line[], gutter: Gutter, numbered: boolean): Gutter {
  let { from, to } = gutter;
  const count = { before: 0, beyond: 0 };
  const side = ({ box }: Line): keyof typeof count => (centreX(box) < gutter.x ? 'before' : 'beyond');
  const total = { ...count };
  for (const line of lines.slice(from, to)) total[side(line)] += weightOf(line.text);
  for (let i = gutter.from, reach = Infinity; i < to; i++) {
    const { box, text } = lines[i]!;
    const gap = (box.y - reach) / box.height;
    const rest = Math.min(total.before - count.before, total.beyond - count.beyond);
    if (
      gap > HEAD_GAP &&
      Math.min(count.before, count.beyond) < MIN_LINES &&
      rest >= Math.min(MIN_LINES, gutter.support)
    )
      from = i;
    else if (!numbered && gap > FOOT_GAP && rest < MIN_LINES && i > from) to = i;
    count[side(lines[i]!)] += weightOf(text);
    reach = i > gutter.from ? Math.max(reach, bottom(box)) : bottom(box);
  }
  return { ...gutter, from, to };
}

function bestGutter(lines: readonly Line[], rules: readonly Box[], numbered: boolean): Gutter | undefined {
  if (lines.length <= MIN_LINES) return undefined;
  const spans = lines.map((line) => measureLine(line, numbered));
  const running = spans.filter(({ weight }) => weight > 0);
  if (running.reduce((sum, span) => sum + span.weight, 0) <= MIN_LINES) return undefined;
  const area = enclosing(lines);
  const margin = NARROWEST_COLUMN * area.width;
  // A gutter has running text on both sides. One more point allows for rounding.
  const firstEnd = running.reduce((least, { rightEdge }) => Math.min(least, rightEdge), Infinity) - OVERHANG - 1;
  const lastStart = running.reduce((most, { left }) => Math.max(most, left), -Infinity) + OVERHANG + 1;
  const [start, end] = [Math.max(area.x + margin, firstEnd), Math.min(right(area) - margin, lastStart)];
  const edges = spans.map(({ left }) => Math.floor(left / OVERHANG) * OVERHANG).filter((x) => x > start && x < end);
  if (!edges.length) return undefined;
  const within = rules.filter((rule) => rule.y > area.y && rule.y < bottom(area));
  // The gaps between a table's columns all run down the same rows.
  const knownRows = new Map<number, Row[]>();
  const rowsIn = ({ from, to }: Gutter): Row[] => {
    const key = from * lines.length + to;
    if (!knownRows.has(key)) knownRows.set(key, rowsOf(lines.slice(from, to)));
    return knownRows.get(key)!;
  };
  return flattened([...new Set(edges)].map((x) => guttersAt(x, spans, within, numbered)))
    .sort((a, b) => b.support - a.support || a.x - b.x)
    .find((gutter) => !isTable(rowsIn(gutter), gutter.x));
}

/** The lines above two columns, those of each column, and those below. */
function splitAtGutter(lines: readonly Line[], rules: readonly Box[], numbered: boolean): Line[][] | undefined {
  const gutter = bestGutter(lines, rules, numbered);
  if (!gutter) return undefined;
  const { x, from, to } = withoutHeadAndFoot(lines, gutter, numbered);
  const stretch = flattened(lines.slice(from, to).map((line) => splitAt(line, x, numbered)));
  return [
    lines.slice(0, from),
    stretch.filter(({ box }) => centreX(box) < x),
    stretch.filter(({ box }) => centreX(box) >= x),
    lines.slice(to),
  ];
}

function divide(lines: readonly Line[], rules: readonly Box[], numbered: boolean, depth: number): Row[][] {
  if (!lines.length) return [];
  const parts = depth < MAX_DEPTH && (splitAtGutter(lines, rules, numbered) ?? splitFromDrawing(lines, rules));
  return parts ? flattened(parts.map((part) => divide(part, rules, numbered, depth + 1))) : [rowsOf(lines)];
}

/** Orders lines by recursive splitting: columns of prose one after the other, and everything else row by row. */
export function inColumns(lines: readonly Line[], rules: readonly Box[], numbered = false): Row[][] {
  const horizontal = rules.filter((rule) => rule.width > rule.height).sort((a, b) => a.y - b.y);
  return divide(fromTheTop(lines), horizontal, numbered, 0);
}
