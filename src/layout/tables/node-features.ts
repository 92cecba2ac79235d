import { bottom, type Box, centreX, overlapX, overlapY, right } from '../../domain/box.js';
import { ABSENT } from './classifier.js';
import type { Phrase } from './phrases.js';
import { DOWN, LEFT, type PageGeometry, type PhraseNode, RIGHT, UP } from './page-geometry.js';
import { kindOf, TextStart } from './text-shape.js';

// Distances are in heights of the phrase's type.

/** How many neighbours in a row are looked at in each direction. */
const REACH = 6;
/** Edges or middles that differ by less than this are aligned. */
const ALIGNED = 0.3;
/** A phrase of more words than this reads as prose. */
const MAX_LABEL_WORDS = 5;

/** The share of a page's height, at its top and foot, where running heads stand. */
const MARGIN = 0.08;

const gapTo = (box: Box, other: Box, side: number): number =>
  -(side < UP ? overlapX(box, other) : overlapY(box, other)) / box.height;

/** How far two stacked boxes are from sharing a left edge, a right edge or a middle. */
export const misalignment = (a: Box, b: Box): number =>
  Math.min(Math.abs(a.x - b.x), Math.abs(right(a) - right(b)), Math.abs(centreX(a) - centreX(b))) / a.height;

/** Whether a rule runs between a phrase and another on that side of it. */
function isRuleBetween(node: PhraseNode, other: PhraseNode, side: number): boolean {
  const rule = node.rules[side];
  if (!rule) return false;
  const middle = side < UP ? other.x : other.y;
  return side === LEFT || side === UP ? rule.at > middle : rule.at < middle;
}

function addNeighbour(features: number[], node: PhraseNode, side: number): void {
  const other = node.next[side];
  if (!other) return void features.push(ABSENT, -1, -1, -1, ABSENT, ABSENT, -1, -1, -1);
  const { box } = node.phrase;
  const { phrase } = other;
  features.push(
    gapTo(box, phrase.box, side),
    phrase.box.width / box.height,
    kindOf(phrase),
    phrase.start,
    side < UP ? Math.abs(node.y - other.y) / box.height : misalignment(box, phrase.box),
    side < UP ? phrase.end : (phrase.box.x - box.x) / box.height,
    phrase.box.height / box.height,
    Number(isRuleBetween(node, other, side)),
    side < UP ? phrase.words.length : phrase.caption,
  );
}

function addRules(features: number[], node: PhraseNode, geometry: PageGeometry): void {
  const { box } = node.phrase;
  const { rules, frame } = node;
  for (let side = LEFT; side <= DOWN; side++) {
    const rule = rules[side];
    if (!rule) {
      features.push(ABSENT, 0, 0, -1);
      continue;
    }
    const edge = side === LEFT ? box.x : side === RIGHT ? right(box) : side === UP ? box.y : bottom(box);
    const distance = (side === LEFT || side === UP ? edge - rule.at : rule.at - edge) / box.height;
    features.push(
      distance,
      (rule.to - rule.from) / box.height,
      rule.alike,
      side < UP ? rule.frame.horizontals : rule.frame.verticals,
    );
  }
  const over = rules[UP];
  const under = rules[DOWN];
  if (over && under) {
    const mismatch = Math.abs(over.from - under.from) + Math.abs(over.to - under.to);
    features.push(mismatch / box.height, (under.at - over.at) / geometry.height, box.width / (under.to - under.from));
  } else features.push(ABSENT, ABSENT, ABSENT);
  if (!frame) return void features.push(-1, -1, -1, -1, -1, -1, -1, -1);
  const width = frame.right - frame.left + 1;
  const height = frame.bottom - frame.top + 1;
  features.push(
    frame.horizontals,
    frame.verticals,
    frame.phrases,
    frame.phrases / (frame.horizontals + frame.verticals),
    frame.area / (width * height),
    frame.struck / frame.phrases,
    frame.length / box.height / frame.phrases,
    // A table's rules mostly run right across it, and a drawing's do not.
    frame.length / (frame.horizontals * width + frame.verticals * height),
  );
}

/** Appends features of the phrase's row. */
function addRow(features: number[], node: PhraseNode): void {
  let figures = 0;
  let prose = 0;
  let headings = 0;
  let units = 0;
  let level = 0;
  let ruled = 0;
  for (let side = LEFT; side <= RIGHT; side++) {
    let count = 0;
    for (let last = node, other; count < REACH && (other = last.next[side]); last = other, count++) {
      const { phrase } = other;
      figures += Number(phrase.figure);
      prose += Number(phrase.words.length > MAX_LABEL_WORDS);
      headings += Number(phrase.heading);
      units += Number(phrase.unit || phrase.amount);
      level += Number(Math.abs(other.y - node.y) < 0.15 * phrase.box.height);
      ruled += Number(isRuleBetween(last, other, side));
    }
    features.push(count);
  }
  features.push(figures, prose, headings, units, level, ruled);
}

/** Whether two stacked phrases have stacked neighbours on that side too, as the cells of a grid do. */
function formGrid(node: PhraseNode, other: PhraseNode, side: number, direction: number): boolean {
  const a = node.next[side];
  const b = other.next[side];
  if (!a || !b || a.next[direction] !== b) return false;
  const drift = a.y - node.y - b.y + other.y;
  return Math.abs(drift) < 0.15 * a.phrase.box.height && misalignment(a.phrase.box, b.phrase.box) < ALIGNED;
}

/** The relation of a phrase to the aligned one above or below it. Links chain, so a column computes each only once. */
interface ColumnLink {
  phrase: Phrase;
  lattice: number;
  accompanied: number;
  justified: number;
  /** By how much its number exceeds that of the phrase before, or NaN. */
  difference: number;
  next: ColumnLink | undefined;
}

function linkFrom(node: PhraseNode, side: number, links: readonly (ColumnLink | undefined)[]): ColumnLink | undefined {
  const other = node.next[side];
  const { box, text } = node.phrase;
  if (!other || misalignment(box, other.phrase.box) > ALIGNED) return undefined;
  const { phrase } = other;
  return {
    phrase,
    lattice: +formGrid(node, other, LEFT, side) + +formGrid(node, other, RIGHT, side),
    accompanied: +(other.next[LEFT] !== undefined) + +(other.next[RIGHT] !== undefined),
    justified: +(Math.abs(box.width - phrase.box.width) < ALIGNED * box.height),
    difference: phrase.figure ? parseFloat(phrase.text) - parseFloat(text) : NaN,
    next: links[other.index],
  };
}

/** Appends features of the phrase's column, as far as it is aligned. */
function addColumn(features: number[], up: ColumnLink | undefined, down: ColumnLink | undefined): void {
  let total = 0,
    figures = 0,
    amounts = 0,
    words = 0,
    small = 0,
    marks = 0,
    lattice = 0,
    accompanied = 0,
    evenSteps = 0,
    justified = 0;
  for (let side = UP; side <= DOWN; side++) {
    let count = 0;
    let step = NaN;
    for (let link = side === UP ? up : down; link && count < REACH; link = link.next, count++) {
      const { phrase, difference } = link;
      figures += Number(phrase.figure);
      amounts += Number(phrase.amount);
      words += phrase.words.length;
      small += Number(phrase.start === TextStart.LowerCase);
      marks += Number(phrase.start >= TextStart.Numbering);
      lattice += link.lattice;
      accompanied += link.accompanied;
      justified += link.justified;
      // Numbers that count evenly are an axis, a row of pins or line numbers more often than they are data.
      evenSteps += Number(difference !== 0 && Math.abs(difference - step) < 1e-6);
      step = difference;
    }
    features.push(count);
    total += count;
  }
  if (!total) return void features.push(-1, -1, -1, -1, -1, -1, -1, -1, -1);
  features.push(figures / total, amounts / total, words / total, small / total, marks / total);
  features.push(lattice / total, accompanied / total, evenSteps / total, justified / total);
}

function ownFeatures(node: PhraseNode, geometry: PageGeometry): number[] {
  const { phrase } = node;
  const { box } = phrase;
  const features = [
    phrase.length,
    phrase.words.length,
    Number(phrase.figure),
    phrase.digits,
    phrase.capitals,
    phrase.start,
    phrase.end,
    Number(phrase.equation),
    kindOf(phrase),
    phrase.caption,
    Number(phrase.bold),
    phrase.widestSpace,
    phrase.leader,
    box.width / box.height,
    box.height / geometry.size,
    Number(Math.min(box.y, geometry.height - bottom(box)) < MARGIN * geometry.height),
  ];
  for (let side = LEFT; side <= DOWN; side++) addNeighbour(features, node, side);
  addRules(features, node, geometry);
  addRow(features, node);
  return features;
}

/** The features of each phrase for the 'in-table' question. */
export function nodeFeatures(geometry: PageGeometry): number[][] {
  const { nodes } = geometry;
  const ups = new Array<ColumnLink | undefined>(nodes.length);
  const downs = new Array<ColumnLink | undefined>(nodes.length);
  for (let i = 0; i < nodes.length; i++) ups[i] = linkFrom(nodes[i]!, UP, ups);
  for (let i = nodes.length - 1; i >= 0; i--) downs[i] = linkFrom(nodes[i]!, DOWN, downs);
  return nodes.map((node, i) => {
    const features = ownFeatures(node, geometry);
    addColumn(features, ups[i], downs[i]);
    return features;
  });
}

/** Appends the neighbours' first scores, for the 'in-table-again' question. */
export function addContext(features: number[], node: PhraseNode, frameScore: number): void {
  features.push(node.score, frameScore);
  for (let side = LEFT; side <= DOWN; side++) {
    let count = 0;
    let total = 0;
    let best = -ABSENT;
    let around = 0;
    let aroundCount = 0;
    for (let other = node.next[side]; other && count < REACH; other = other.next[side], count++) {
      total += other.score;
      best = Math.max(best, other.score);
    }
    // The next row as a whole, or the next column, says more than its one nearest phrase.
    for (let turn = side < UP ? UP : LEFT, end = turn + 1; turn <= end; turn++) {
      let other = node.next[side];
      for (let steps = 0; other && steps < REACH; other = other.next[turn], steps++, aroundCount++)
        around += other.score;
    }
    if (count) features.push(node.next[side]!.score, total / count, best, around / aroundCount);
    else features.push(-ABSENT, -ABSENT, -ABSENT, -ABSENT);
  }
}
