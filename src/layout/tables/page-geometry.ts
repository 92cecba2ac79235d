import { bottom, centreX, centreY, right } from '../../domain/box.js';
import type { Line, RawPage } from '../../domain/page.js';
import { findRules, type Frame, type Rule } from './frames.js';
import { middleOf, nearest, type Segment } from './nearest.js';
import { findPhrases, type Phrase } from './phrases.js';
import { median } from '../statistics.js';
import { turnedCells } from './turned-cells.js';

export const [LEFT, RIGHT, UP, DOWN] = [0, 1, 2, 3];

/** A phrase, linked to its neighbours and to the rules around it. Lists are indexed by LEFT, RIGHT, UP and DOWN. */
export interface PhraseNode {
  /** Its index among the page's nodes, which are sorted from the top. */
  index: number;
  phrase: Phrase;
  /** The middle of the phrase. */
  x: number;
  y: number;
  /** The nearest phrase in each direction. */
  next: (PhraseNode | undefined)[];
  /** The nearest rule in each direction from its middle. */
  rules: (Rule | undefined)[];
  /** The innermost frame around it. */
  frame: Frame | undefined;
  /** The log-odds that it is in a table. */
  score: number;
}

/** A page's phrases and rules, from which its tables are found. */
export interface PageGeometry {
  width: number;
  height: number;
  /** The usual height of its type. */
  size: number;
  /** From the top. */
  nodes: PhraseNode[];
  horizontals: Rule[];
  verticals: Rule[];
}

/** An underline or an overbar reaches no further than this beyond its text, in heights of the type. */
const OVERHANG = 0.25;
/** It lies at most this far from the text's middle. */
const UNDERLINE_REACH = 0.7;

/** The stretch that a phrase covers on one axis. */
interface Extent extends Segment {
  node: PhraseNode;
}

/** Whether a rule is an underline, or a bar over a negated signal's name. Those do not separate rows. */
function decorates({ at, from, to }: Rule, text: Extent | undefined): boolean {
  if (!text) return false;
  const { box } = text.node.phrase;
  const overhang = Math.max(box.x - from, to - right(box));
  return overhang < OVERHANG * box.height && Math.abs(at - text.at) < UNDERLINE_REACH * box.height;
}

function withoutDecorations(horizontals: Rule[], nodes: readonly PhraseNode[], width: number): Rule[] {
  if (horizontals.length === 0) return horizontals;
  const middles = horizontals.map(middleOf);
  const texts = nodes.map((node): Extent => ({
    at: node.y,
    from: node.phrase.box.x,
    to: right(node.phrase.box),
    node,
  }));
  const over = nearest(middles, texts, width, -1);
  const under = nearest(middles, texts, width, 1);
  return horizontals.filter((rule, i) => !decorates(rule, over[i]) && !decorates(rule, under[i]));
}

/** Sets each node's nearest phrase and rule on the side `first` and opposite it. `extents` must be sorted by `at`. */
function findNeighbours(extents: Extent[], rules: Rule[], length: number, first: number): void {
  const middles = rules.length ? extents.map(middleOf) : [];
  for (let side = first; side <= first + 1; side++) {
    const texts = nearest(extents, extents, length, side === first ? -1 : 1);
    const walls = nearest(middles, rules, length, side === first ? -1 : 1);
    for (let i = 0; i < extents.length; i++) {
      const { node } = extents[i]!;
      node.next[side] = texts[i]?.node;
      if (rules.length) node.rules[side] = walls[i];
    }
  }
}

function enterFrame(node: PhraseNode): void {
  const { x, y, rules } = node;
  const { width, height } = node.phrase.box;
  let struck = false;
  for (let side = LEFT; side <= DOWN; side++) {
    const rule = rules[side];
    if (!rule) continue;
    struck ||= side < UP ? Math.abs(rule.at - x) < (width - height) / 2 : Math.abs(rule.at - y) < height / 4;
    const { frame } = rule;
    if (!frame.verticals || x < frame.left || x > frame.right || y < frame.top || y > frame.bottom) continue;
    if (!node.frame || frame.bottom - frame.top < node.frame.bottom - node.frame.top) node.frame = frame;
  }
  if (!node.frame) return;
  node.frame.phrases++;
  node.frame.area += width * height;
  if (struck) node.frame.struck++;
}

const nodeOf = (phrase: Phrase, index: number): PhraseNode => ({
  index,
  phrase,
  x: centreX(phrase.box),
  y: centreY(phrase.box),
  next: [undefined, undefined, undefined, undefined],
  rules: [undefined, undefined, undefined, undefined],
  frame: undefined,
  score: 0,
});

function widthOf(node: PhraseNode): Extent {
  const { box } = node.phrase;
  return { at: node.y, from: box.x + 1, to: right(box) - 1, node };
}

/** Lines that are set tight overlap a little, so only the middle half of their height counts. */
function heightOf(node: PhraseNode): Extent {
  const { box } = node.phrase;
  return { at: node.x, from: box.y + box.height / 4, to: bottom(box) - box.height / 4, node };
}

export function geometryOf(page: RawPage, lines: readonly Line[]): PageGeometry {
  const { width, height } = page;
  const { phrases, typedRules } = findPhrases(lines);
  const { horizontals: drawn, verticals } = findRules(page.rules.concat(typedRules), Math.max(width, height));
  const nodes = phrases
    .concat(turnedCells(page, drawn, verticals))
    .sort((a, b) => centreY(a.box) - centreY(b.box))
    .map(nodeOf);
  const horizontals = withoutDecorations(drawn, nodes, width);
  const fromTheLeft = nodes.map(heightOf).sort((a, b) => a.at - b.at);
  findNeighbours(fromTheLeft, verticals, height, LEFT);
  findNeighbours(nodes.map(widthOf), horizontals, width, UP);
  nodes.forEach(enterFrame);
  const size = median(nodes.map(({ phrase }) => phrase.box.height)) ?? 0;
  return { width, height, size, nodes, horizontals, verticals };
}
