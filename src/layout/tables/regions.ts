import { bottom, right } from '../../domain/box.js';
import { flattened } from '../flattened.js';
import { splitsAcross } from './adjacent-tables.js';
import { type Cluster, clusterOf, type Split, sitesIn, xOf, yOf } from './cluster.js';
import type { Judge } from './judge.js';
import { findMeasureLists } from './measure-lists.js';
import { scoreSites } from './site-scores.js';
import { splitsDown } from './stacked-tables.js';
import { countBelow, sum } from '../statistics.js';
import type { Site, Survey } from './survey.js';

/**
 * All splits with more than these log-odds are made at once. A less likely one is judged again within the smaller
 * cluster.
 */
const LIKELY = 2;
/** Two rows of two cells. */
const FEWEST_PHRASES = 4;
/** A cluster is a table if its phrases' scores, each less `LEAST_SCORE`, add up to more than `LEAST_SURPLUS`. */
const [LEAST_SCORE, LEAST_SURPLUS] = [1, 8];
/** The greatest depth of splits within splits. */
const DEEPEST = 10;

/** Parts phrases into tables, by cuts right across or right down them (the recursive X-Y cut of Nagy and Seth). */
function divide(sites: Site[], survey: Survey, judge: Judge, depth: number): Cluster[] {
  if (sites.length < FEWEST_PHRASES) return [];
  const cluster = clusterOf(sites);
  if (depth === DEEPEST) return [cluster];
  const best = (splits: Split[]): number => splits.reduce((most, { score }) => Math.max(most, score), 0);
  const across = splitsAcross(cluster, survey, judge);
  const down = best(across) > LIKELY ? [] : splitsDown(cluster, survey, judge);
  const [splits, position] = best(across) > best(down) ? [across, xOf] : [down, yOf];
  if (splits.length === 0) return [cluster];
  const least = Math.min(LIKELY, best(splits));
  const cuts = splits
    .filter(({ score }) => score >= least)
    .map(({ at }) => at)
    .sort((a, b) => a - b);
  const parts = Array.from({ length: cuts.length + 1 }, (): Site[] => []);
  for (const site of sites) parts[countBelow(cuts, position(site), Number)]!.push(site);
  return flattened(parts.map((part) => divide(part, survey, judge, depth + 1)));
}

/** The phrases of each table of a page, in reading order. */
export function findRegions(survey: Survey, judge: Judge): Cluster[] {
  if (survey.sites.length < FEWEST_PHRASES) return [];
  scoreSites(survey, judge);
  const tables = divide(
    survey.sites.filter(({ score }) => score > 0),
    survey,
    judge,
    0,
  )
    .map(({ box }) => sitesIn(survey, box))
    .filter((sites) => sum(sites, ({ score }) => score - LEAST_SCORE) > LEAST_SURPLUS)
    .map(clusterOf);
  for (const list of findMeasureLists(survey, tables)) {
    const after = tables.findIndex(
      ({ box }) => box.y > bottom(list.box) || (box.x > right(list.box) && bottom(box) > list.box.y),
    );
    tables.splice(after < 0 ? tables.length : after, 0, list);
  }
  return tables;
}
