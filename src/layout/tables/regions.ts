import { bottom, right } from '../../domain/box.js';
import { flattened } from '../flattened.js';
import { splitsAcross } from './adjacent-tables.js';
import { type Cluster, clusterOf, nodesIn, type Split, xOf, yOf } from './cluster.js';
import type { Classifier } from './classifier.js';
import { findMeasureLists } from './measure-lists.js';
import { scoreNodes } from './node-scores.js';
import { splitsDown } from './stacked-tables.js';
import { countBelow, sum } from '../statistics.js';
import type { PageGeometry, PhraseNode } from './page-geometry.js';

/** Splits above these log-odds are all made at once. Less likely ones are scored again in the smaller clusters. */
const LIKELY = 2;
/** Two rows of two cells. */
const MIN_PHRASES = 4;
/** A cluster is a table if its phrases' scores, each less `MIN_SCORE`, add up to more than `MIN_SURPLUS`. */
const [MIN_SCORE, MIN_SURPLUS] = [1, 8];
/** The greatest depth of splits within splits. */
const MAX_DEPTH = 10;

/** Divides phrases into tables by cuts right across or right down them (the recursive X-Y cut of Nagy and Seth). */
function divide(nodes: PhraseNode[], geometry: PageGeometry, classify: Classifier, depth: number): Cluster[] {
  if (nodes.length < MIN_PHRASES) return [];
  const cluster = clusterOf(nodes);
  if (depth === MAX_DEPTH) return [cluster];
  const best = (splits: Split[]): number => splits.reduce((most, { score }) => Math.max(most, score), 0);
  const across = splitsAcross(cluster, geometry, classify);
  const down = best(across) > LIKELY ? [] : splitsDown(cluster, geometry, classify);
  const [splits, position] = best(across) > best(down) ? [across, xOf] : [down, yOf];
  if (splits.length === 0) return [cluster];
  const least = Math.min(LIKELY, best(splits));
  const cuts = splits
    .filter(({ score }) => score >= least)
    .map(({ at }) => at)
    .sort((a, b) => a - b);
  const parts = Array.from({ length: cuts.length + 1 }, (): PhraseNode[] => []);
  for (const node of nodes) parts[countBelow(cuts, position(node), Number)]!.push(node);
  return flattened(parts.map((part) => divide(part, geometry, classify, depth + 1)));
}

/** The phrases of each table of a page, in reading order. */
export function findRegions(geometry: PageGeometry, classify: Classifier): Cluster[] {
  if (geometry.nodes.length < MIN_PHRASES) return [];
  scoreNodes(geometry, classify);
  const likely = geometry.nodes.filter(({ score }) => score > 0);
  const tables = divide(likely, geometry, classify, 0)
    .map(({ box }) => nodesIn(geometry, box))
    .filter((nodes) => sum(nodes, ({ score }) => score - MIN_SCORE) > MIN_SURPLUS)
    .map(clusterOf);
  for (const list of findMeasureLists(geometry, tables)) {
    const after = tables.findIndex(
      ({ box }) => box.y > bottom(list.box) || (box.x > right(list.box) && bottom(box) > list.box.y),
    );
    tables.splice(after < 0 ? tables.length : after, 0, list);
  }
  return tables;
}
