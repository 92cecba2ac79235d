import { bottom, right } from '../../domain/box.js';
import { addSummary, boxOf, type Cluster, nodesIn, type Split } from './cluster.js';
import type { Segment } from './nearest.js';
import type { Classifier } from './classifier.js';
import { Leader } from './phrases.js';
import { between, mean, median, sum } from '../statistics.js';
import type { PageGeometry, PhraseNode } from './page-geometry.js';
import { type Valley, valleysAmong } from './valleys.js';

/** A gutter may be crossed by one phrase, plus one for every this many lines. */
const LINES_PER_CROSSING = 20;
/** In heights of the type. */
const NARROWEST_GUTTER = 0.5;
/** Only this many of the widest gaps are scored, which bounds the work on a crowded page. */
const MAX_GUTTERS = 12;

/** The phrases on one side of a gap: all of them, and each line's nearest. */
interface Side {
  nodes: PhraseNode[];
  nearest: PhraseNode[];
}

function gutterFeatures(
  { levels, box, size }: Cluster,
  valley: Valley,
  rules: Segment[],
  geometry: PageGeometry,
): number[] {
  const { from, to, depth } = valley;
  const x = (from + to) / 2;
  const leftSide: Side = { nodes: [], nearest: [] };
  const rightSide: Side = { nodes: [], nearest: [] };
  let [shared, leaders, framed] = [0, 0, 0];
  for (const level of levels) {
    let a: PhraseNode | undefined;
    let b: PhraseNode | undefined;
    for (let i = 0; i < level.length; i++) {
      const node = level[i]!;
      (node.x < x ? leftSide : rightSide).nodes.push(node);
      if (node.x < x && (!a || node.x > a.x)) a = node;
      if (node.x >= x && (!b || node.x < b.x)) b = node;
    }
    if (a) leftSide.nearest.push(a);
    if (b) rightSide.nearest.push(b);
    if (!a || !b) continue;
    shared++;
    leaders += Number(a.phrase.leader === Leader.After) - Number(a.phrase.leader === Leader.Before);
    framed += a.frame === b.frame ? Number(a.frame !== undefined) : -1;
  }
  const [before, after] = [boxOf(leftSide.nodes), boxOf(rightSide.nodes)];
  const walls = between(geometry.verticals, from, to, ({ at }) => at).filter(
    (rule) => rule.to > box.y && rule.from < bottom(box),
  );
  const crossing = sum(rules, (rule) => rule.from < from - size && rule.to > to + size);
  const ending = sum(rules, (rule) => rule.from < from - size && rule.to > from - size && rule.to < to);
  const starting = sum(rules, (rule) => rule.to > to + size && rule.from < to + size && rule.from > from);
  const texts = new Set(leftSide.nodes.filter(({ phrase }) => !phrase.figure).map(({ phrase }) => phrase.text));
  const features = [(to - from) / size, depth, levels.length, shared, leaders / (shared || 1), framed / (shared || 1)];
  features.push(
    shared / leftSide.nearest.length,
    shared / rightSide.nearest.length,
    crossing,
    ending,
    starting,
    crossing / (1 + crossing + ending + starting),
  );
  features.push(
    walls.length,
    sum(walls, (rule) => Math.min(rule.to, bottom(box)) - Math.max(rule.from, box.y)) / box.height,
  );
  features.push(
    (after.y - before.y) / size,
    Math.abs(bottom(after) - bottom(before)) / size,
    before.width / size,
    after.width / size,
  );
  features.push(
    leftSide.nodes.length / leftSide.nearest.length,
    rightSide.nodes.length / rightSide.nearest.length,
    Math.abs(x / geometry.width - 0.5),
  );
  features.push(
    mean(rightSide.nodes, ({ phrase }) => texts.has(phrase.text)),
    nodesIn(geometry, { x: from, y: box.y, width: to - from, height: box.height }).length,
  );
  for (const nodes of [leftSide.nearest, rightSide.nearest, leftSide.nodes, rightSide.nodes])
    addSummary(features, nodes, size);
  return features;
}

/** The vertical gaps in a cluster that separate two tables standing side by side. */
export function splitsAcross(cluster: Cluster, geometry: PageGeometry, classify: Classifier): Split[] {
  const { nodes, levels, box, size } = cluster;
  const rules = between(geometry.horizontals, box.y - size, bottom(box) + size, ({ at }) => at);
  const spans = (rule: Segment): boolean => rule.from < box.x + size && rule.to > right(box) - size;
  // A grid that runs right across is one table.
  if (sum(rules, spans) > Math.max(2, levels.length / 4)) return [];
  const width = ({ from, to }: Valley): number => to - from;
  const gaps = valleysAmong(nodes, size).filter(
    (valley) => valley.depth <= 1 + levels.length / LINES_PER_CROSSING && width(valley) > NARROWEST_GUTTER * size,
  );
  const usual = median(gaps.map(width))!;
  return gaps
    .sort((a, b) => width(b) - width(a))
    .slice(0, MAX_GUTTERS)
    .flatMap((valley, rank) => {
      const at = (valley.from + valley.to) / 2;
      const features = gutterFeatures(cluster, valley, rules, geometry);
      features.push(rank, gaps.length, width(valley) / usual);
      const before = { ...box, width: valley.from - box.x };
      const after = { ...box, x: valley.to, width: right(box) - valley.to };
      const score = classify('ends-beside', features, before, after);
      return score > 0 ? { at, score } : [];
    });
}
