import { type Box, centreY, right, transposed } from '../../domain/box.js';
import { rulesByLevel } from '../../domain/rule-levels.js';
import type { Segment } from './nearest.js';

/** Rules that touch one another: a table's grid, a graph's, a box or a drawing. */
export interface Frame {
  left: number;
  top: number;
  right: number;
  bottom: number;
  horizontals: number;
  verticals: number;
  /** The length of all its rules. */
  length: number;
  /** Of the phrases in it: how many there are, their area, and how many have a rule through them. */
  phrases: number;
  area: number;
  struck: number;
}

export interface Rule extends Segment {
  frame: Frame;
  /** How many rules of the page begin and end where it does, as those of one table do. */
  alike: number;
}

/** In points. Pieces this close are one rule, and so are the two strokes of a double rule. */
const SAME_RULE = 2.5;
/** Rules are drawn on a raster of this many squares each way, to see which touch. */
const RASTER = 256;
/** Each square holds one more than the index of a horizontal rule on it, or 0. It is wiped after each page. */
const raster = new Int32Array(RASTER * RASTER);

/** Joins the pieces of horizontal rules into whole rules, sorted from the top. */
function joined(pieces: readonly Box[]): Rule[] {
  const rules: Rule[] = [];
  const counts = new Map<number, number>();
  const ends = ({ from, to }: Segment): number => Math.round(from / 4) * 4096 + Math.round(to / 4);
  rulesByLevel(pieces, SAME_RULE).forEach((track) => {
    const at = (centreY(track[0]!) + centreY(track.at(-1)!)) / 2;
    let rule: Rule | undefined;
    track
      .sort((a, b) => a.x - b.x)
      .forEach((fragment) => {
        if (rule && fragment.x - rule.to < SAME_RULE) rule.to = Math.max(rule.to, right(fragment));
        else rules.push((rule = { at, from: fragment.x, to: right(fragment), frame: emptyFrame(), alike: 0 }));
      });
  });
  const keys = rules.map(ends);
  keys.forEach((key) => counts.set(key, (counts.get(key) ?? 0) + 1));
  rules.forEach((rule, i) => (rule.alike = counts.get(keys[i]!)!));
  return rules;
}

function emptyFrame(): Frame {
  const left = Infinity;
  const top = Infinity;
  const right = -Infinity;
  const bottom = -Infinity;
  return { left, top, right, bottom, horizontals: 0, verticals: 0, length: 0, phrases: 0, area: 0, struck: 0 };
}

function extend(frame: Frame, { at, from, to }: Segment, horizontal: boolean): void {
  frame.left = Math.min(frame.left, horizontal ? from : at);
  frame.right = Math.max(frame.right, horizontal ? to : at);
  frame.top = Math.min(frame.top, horizontal ? at : from);
  frame.bottom = Math.max(frame.bottom, horizontal ? at : to);
  if (horizontal) frame.horizontals++;
  else frame.verticals++;
  frame.length += to - from;
}

/** A page's rules, each with its frame. Horizontal ones are sorted from the top, and vertical ones from the left. */
export function findRules(pieces: readonly Box[], extent: number): { horizontals: Rule[]; verticals: Rule[] } {
  const horizontals = joined(pieces.filter(({ width, height }) => width >= height));
  const verticals = joined(pieces.filter(({ width, height }) => width < height).map(transposed));
  const rules = horizontals.concat(verticals);
  const parents = rules.map((_, index) => index);
  const root = (index: number): number => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
    return index;
  };
  if (horizontals.length && verticals.length) {
    const square = (position: number): number =>
      Math.max(0, Math.min(RASTER - 1, Math.floor((position * RASTER) / extent)));
    const draw = ({ at, from, to }: Rule, value: number): unknown =>
      raster.fill(
        value,
        square(at) * RASTER + square(from - SAME_RULE),
        square(at) * RASTER + square(to + SAME_RULE) + 1,
      );
    horizontals.forEach((rule, index) => draw(rule, index + 1));
    verticals.forEach(({ at, from, to }, index) => {
      const column = square(at);
      for (let row = square(from - SAME_RULE), last = square(to + SAME_RULE); row <= last; row++) {
        const crossed = raster[row * RASTER + column]!;
        if (crossed) parents[root(crossed - 1)] = root(horizontals.length + index);
      }
    });
    horizontals.forEach((rule) => draw(rule, 0));
  }
  rules.forEach((rule, index) => {
    rule.frame = rules[root(index)]!.frame;
    extend(rule.frame, rule, index < horizontals.length);
  });
  return { horizontals, verticals };
}
