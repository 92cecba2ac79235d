import { bottom, right } from '../../domain/box.js';
import { flattened } from '../flattened.js';
import { addSummary, boxOf, type Cluster, nodesIn, type Split } from './cluster.js';
import { ABSENT, type Classifier } from './classifier.js';
import type { Segment } from './nearest.js';
import { misalignment } from './node-features.js';
import { between, mean, median, sum } from '../statistics.js';
import { DOWN, LEFT, type PageGeometry, type PhraseNode, RIGHT, UP } from './page-geometry.js';

/** The lines on each side of a gap that show what its columns are like, and the most phrases taken from them. */
const [LINES_COMPARED, MAX_COMPARED] = [4, 40];
/** In heights of the type. */
const ALIGNED = 0.4;
/** Lines that are no further apart than this many times the usual, with nothing between them, are of one table. */
const USUAL_STEP = 1.25;

/** The share of a line's phrases that stand beside an inner vertical rule which reaches the level `y`. */
function shareWithRuleTo(level: readonly PhraseNode[], y: number, { box }: Cluster): number {
  const reaches = (rule: Segment | undefined): boolean =>
    !!rule && rule.from < y && rule.to > y && rule.at > box.x && rule.at < right(box);
  return mean(level, ({ rules }) => reaches(rules[LEFT]) || reaches(rules[RIGHT]));
}

/** The share of some phrases that are aligned with one of the `others`. */
function alignedShare(nodes: PhraseNode[], others: PhraseNode[]): number {
  const [some, compared] = [nodes.slice(0, MAX_COMPARED), others.slice(0, MAX_COMPARED)];
  return mean(some, (a) => compared.some((b) => misalignment(a.phrase.box, b.phrase.box) < ALIGNED));
}

function gapFeatures(
  cluster: Cluster,
  index: number,
  step: (index: number) => number,
  usual: number,
  geometry: PageGeometry,
): number[] {
  const { levels, box, size } = cluster;
  const upper = levels[index - 1]!;
  const lower = levels[index]!;
  const top = upper[0]!.y;
  const foot = lower[0]!.y;
  const above = flattened(levels.slice(Math.max(0, index - LINES_COMPARED), index).reverse());
  const below = flattened(levels.slice(index, index + LINES_COMPARED));
  const [over, under] = [boxOf(above), boxOf(below)];
  const rules = between(geometry.horizontals, top, foot, ({ at }) => at).filter(
    ({ from, to }) => to > box.x && from < right(box),
  );
  const others = nodesIn(geometry, { x: box.x, y: top + size / 2, width: box.width, height: foot - top - size });
  const frames = new Set(above.map(({ frame }) => frame));
  const firstTexts = new Set(levels[0]!.map(({ phrase }) => phrase.text));
  const features = [step(index), step(index) / usual, step(index - 1), step(index + 1), index, levels.length - index];
  features.push(
    shareWithRuleTo(upper, foot, cluster),
    shareWithRuleTo(lower, top, cluster),
    shareWithRuleTo(upper, top, cluster),
    shareWithRuleTo(lower, foot, cluster),
  );
  features.push(
    rules.length,
    rules.length && (rules.at(-1)!.at - rules[0]!.at) / size,
    mean(rules, ({ from, to }) => to - from) / box.width,
  );
  features.push(
    rules.length ? (rules[0]!.at - top) / size : ABSENT,
    rules.length ? (foot - rules.at(-1)!.at) / size : ABSENT,
  );
  features.push(
    Math.abs(over.x - under.x) / size,
    Math.abs(right(over) - right(under)) / size,
    over.width / box.width,
    under.width / box.width,
  );
  features.push(
    mean(below, ({ frame }) => (frame ? 1 + Number(frames.has(frame)) : 0)),
    mean(lower, ({ phrase }) => firstTexts.has(phrase.text)),
  );
  features.push(
    sum(others, ({ phrase }) => phrase.length),
    mean(upper, ({ rules }) => rules[UP]?.alike ?? 0),
    mean(lower, ({ rules }) => rules[DOWN]?.alike ?? 0),
  );
  features.push(alignedShare(above, below), alignedShare(below, above));
  for (const nodes of [others, upper, lower, levels[index + 1] ?? [], above, below]) addSummary(features, nodes, size);
  return features;
}

/** The horizontal gaps in a cluster that separate two tables standing one above the other. */
export function splitsDown(cluster: Cluster, geometry: PageGeometry, classify: Classifier): Split[] {
  const { levels, box, size } = cluster;
  const step = (index: number): number =>
    index > 0 && index < levels.length ? (levels[index]![0]!.y - levels[index - 1]![0]!.y) / size : ABSENT;
  const usual = median(levels.map((_, index) => step(index)))!;
  const splits: Split[] = [];
  for (let index = 1; index < levels.length; index++) {
    const upper = levels[index - 1]!;
    const lower = levels[index]!;
    const top = upper[0]!.y;
    const foot = lower[0]!.y;
    const ordinary = step(index) < Math.min(2, USUAL_STEP * usual) && upper.length > 1 && lower.length > 1;
    if (ordinary && index > 1 && index < levels.length - 1) continue;
    if (shareWithRuleTo(upper, foot, cluster) > 0.5 && shareWithRuleTo(lower, top, cluster) > 0.5) continue;
    const features = gapFeatures(cluster, index, step, usual, geometry);
    const above = { ...box, height: top - box.y };
    const score = classify('ends-above', features, above, { ...box, y: foot, height: bottom(box) - foot });
    if (score > 0) splits.push({ at: (upper.at(-1)!.y + foot) / 2, score });
  }
  return splits;
}
