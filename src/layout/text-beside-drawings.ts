import { bottom, type Box, centreX, centreY, enclosing, overlapX, overlapY, right } from '../domain/box.js';
import type { Line } from '../domain/page.js';
import { shareBaseline } from './printed-rows.js';

// Distances are in heights of the type.
/** This many bullets, or lines that start in mid-sentence, under each other make a block of text. */
const MIN_LINES = 2;
/** They are at most this far apart, which leaves room for an item that wraps twice. */
const WIDEST_STEP = 4.5;
/** The white space between the lines of one text is less than this. */
const LEADING = 0.7;
/** An item's text begins this near to its bullet. */
const DEEPEST_INDENT = 4;
/** Where more than this share of the lines has a neighbour on its baseline, they are a table. */
const MAX_LEVEL = 0.7;

const BULLET = /^[•●·♦◆■▪◦‣►➢✓\p{Co}]/u;
const MID_SENTENCE = /^\p{Ll}{2}.{34}/u;

/** The lines that show a list or a paragraph, grouped by their left edge. */
function stacksOf(lines: readonly Line[]): Line[][] {
  const stacks: Line[][] = [];
  for (const line of lines.filter(({ text }) => BULLET.test(text) || MID_SENTENCE.test(text))) {
    const { x, y, height } = line.box;
    const follows = (stack: Line[]): boolean =>
      Math.abs(stack[0]!.box.x - x) < stack[0]!.box.height && y - stack.at(-1)!.box.y < WIDEST_STEP * height;
    const stack = stacks.slice(-4).findLast(follows);
    if (stack) stack.push(line);
    else stacks.push([line]);
  }
  return stacks.filter((stack) => stack.length >= MIN_LINES);
}

/** The box of the text that a stack is part of, with the lines that lead up to it and those that end it. */
function blockOf(stack: readonly Line[], lines: readonly Line[]): Box {
  const { x, height: size } = stack[0]!.box;
  const aligned = lines.filter(({ box }) => box.x > x - size && box.x < x + DEEPEST_INDENT * size);
  let [first, last] = [aligned.indexOf(stack[0]!), aligned.indexOf(stack.at(-1)!)];
  const touch = (i: number): boolean => overlapY(aligned[i]!.box, aligned[i + 1]!.box) > -LEADING * size;
  while (first > 0 && touch(first - 1)) first--;
  while (last < aligned.length - 1 && touch(last)) last++;
  return enclosing(aligned.slice(first, last + 1));
}

/**
 * Separates a list or a paragraph from the lettering of a drawing beside it. Returns `lines`, which are sorted from the
 * top, as groups in reading order. Undefined if no text has a drawing beside it.
 */
export function splitFromDrawing(lines: readonly Line[], rules: readonly Box[]): Line[][] | undefined {
  for (const stack of stacksOf(lines)) {
    const block = blockOf(stack, lines);
    const size = stack[0]!.box.height;
    const band = lines.filter(({ box }) => centreY(box) > block.y && centreY(box) < bottom(block));
    const before = band.filter(({ box }) => right(box) <= block.x);
    const beyond = band.filter(({ box }) => box.x > right(block) - size && centreX(box) > right(block));
    const beside = new Set([...before, ...beyond]);
    const text = band.filter((line) => !beside.has(line));
    const listed = BULLET.test(stack[0]!.text);
    // In a table, most bullets have a value beside them, and most cells are level with the paragraph's lines.
    const [these, those] = listed ? [stack, [...beside]] : [[...beside], text];
    const level = these.filter((line) => those.some((other) => shareBaseline(line, other)));
    if (!beside.size || level.length > MAX_LEVEL * these.length) continue;
    // A paragraph in a table's cell has a rule over it that runs on over the cells beside it.
    const whole = enclosing(band);
    const inCell = (rule: Box): boolean =>
      Math.abs(rule.y - block.y) < size && overlapX(rule, whole) > 0.9 * whole.width;
    if (!listed && rules.some(inCell)) continue;
    const [above, below] = [
      lines.filter(({ box }) => centreY(box) <= block.y),
      lines.filter(({ box }) => centreY(box) >= bottom(block)),
    ];
    return [above, before, text, beyond, below];
  }
  return undefined;
}
