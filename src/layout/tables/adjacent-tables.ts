import { bottom, right } from '../../domain/box.js';
import { addSummary, boxOf, type Cluster, type Split, sitesIn } from './cluster.js';
import type { Segment } from './nearest.js';
import type { Judge } from './judge.js';
import { Leader } from './phrases.js';
import { between, mean, median, sum } from '../statistics.js';
import type { Site, Survey } from './survey.js';
import { type Valley, valleysAmong } from './valleys.js';

/** A gutter may be crossed by one phrase, and by one more for each so many lines. */
const LINES_A_CROSSING = 20;
/** In heights of the type. */
const NARROWEST_GUTTER = 0.5;
/** Only so many of the widest gaps are asked about, which bounds the work on a crowded page. */
const MOST_GUTTERS = 12;

/** The phrases on one side of a gap: all of them, and each line's nearest. */
interface Side {
  sites: Site[];
  nearest: Site[];
}

function gutterFeatures({ levels, box, size }: Cluster, valley: Valley, rules: Segment[], survey: Survey): number[] {
  const { from, to, depth } = valley;
  const x = (from + to) / 2;
  const [left, far]: [Side, Side] = [
    { sites: [], nearest: [] },
    { sites: [], nearest: [] },
  ];
  let [shared, led, framed] = [0, 0, 0];
  for (const level of levels) {
    let a: Site | undefined;
    let b: Site | undefined;
    for (let i = 0; i < level.length; i++) {
      const site = level[i]!;
      (site.x < x ? left : far).sites.push(site);
      if (site.x < x && (!a || site.x > a.x)) a = site;
      if (site.x >= x && (!b || site.x < b.x)) b = site;
    }
    if (a) left.nearest.push(a);
    if (b) far.nearest.push(b);
    if (!a || !b) continue;
    shared++;
    led += Number(a.phrase.leader === Leader.After) - Number(a.phrase.leader === Leader.Before);
    framed += a.frame === b.frame ? Number(a.frame !== undefined) : -1;
  }
  const [before, after] = [boxOf(left.sites), boxOf(far.sites)];
  const walls = between(survey.verticals, from, to, ({ at }) => at).filter(
    (rule) => rule.to > box.y && rule.from < bottom(box),
  );
  const crossing = sum(rules, (rule) => rule.from < from - size && rule.to > to + size);
  const ending = sum(rules, (rule) => rule.from < from - size && rule.to > from - size && rule.to < to);
  const starting = sum(rules, (rule) => rule.to > to + size && rule.from < to + size && rule.from > from);
  const texts = new Set(left.sites.filter(({ phrase }) => !phrase.figure).map(({ phrase }) => phrase.text));
  const features = [(to - from) / size, depth, levels.length, shared, led / (shared || 1), framed / (shared || 1)];
  features.push(
    shared / left.nearest.length,
    shared / far.nearest.length,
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
    left.sites.length / left.nearest.length,
    far.sites.length / far.nearest.length,
    Math.abs(x / survey.width - 0.5),
  );
  features.push(
    mean(far.sites, ({ phrase }) => texts.has(phrase.text)),
    sitesIn(survey, { x: from, y: box.y, width: to - from, height: box.height }).length,
  );
  for (const sites of [left.nearest, far.nearest, left.sites, far.sites]) addSummary(features, sites, size);
  return features;
}

/** The gaps between a cluster's columns at which one table ends, with what is to their left and right. */
export function splitsAcross(cluster: Cluster, survey: Survey, judge: Judge): Split[] {
  const { sites, levels, box, size } = cluster;
  const rules = between(survey.horizontals, box.y - size, bottom(box) + size, ({ at }) => at);
  const spans = (rule: Segment): boolean => rule.from < box.x + size && rule.to > right(box) - size;
  // A grid that runs right across is one table.
  if (sum(rules, spans) > Math.max(2, levels.length / 4)) return [];
  const width = ({ from, to }: Valley): number => to - from;
  const gaps = valleysAmong(
    sites.map(({ phrase }) => phrase),
    size,
  ).filter((valley) => valley.depth <= 1 + levels.length / LINES_A_CROSSING && width(valley) > NARROWEST_GUTTER * size);
  const usual = median(gaps.map(width));
  return gaps
    .sort((a, b) => width(b) - width(a))
    .slice(0, MOST_GUTTERS)
    .flatMap((valley, rank) => {
      const at = (valley.from + valley.to) / 2;
      const features = gutterFeatures(cluster, valley, rules, survey);
      features.push(rank, gaps.length, width(valley) / usual);
      const score = judge(
        'ends-beside',
        features,
        { ...box, width: valley.from - box.x },
        { ...box, x: valley.to, width: right(box) - valley.to },
      );
      return score > 0 ? { at, score } : [];
    });
}
