import { type Box, bottom, enclosing, right } from '../../domain/box.js';
import { between, median } from '../statistics.js';
import type { Site, Survey } from './survey.js';

/** Phrases that were judged to be in tables. They may still belong to more than one. */
export interface Cluster {
  /** From the top. */
  sites: Site[];
  /** The same by baseline. */
  levels: Site[][];
  box: Box;
  /** The usual height of their type, which is the unit of the models' distances. */
  size: number;
}

/** A position at which a cluster or a column could be split, and the log-odds that it should be. */
export interface Split {
  at: number;
  score: number;
}

/** Phrases whose middles differ by less than this many type heights are on one baseline. */
const SAME_LEVEL = 0.3;

export const xOf = (site: Site): number => site.x;
export const yOf = (site: Site): number => site.y;
export const boxOf = (sites: readonly Site[]): Box => enclosing(sites.map(({ phrase }) => phrase));

export function clusterOf(sites: Site[]): Cluster {
  const size = median(sites.map(({ phrase }) => phrase.box.height));
  const levels: Site[][] = [];
  for (let start = 0, end; start < sites.length; start = end) {
    for (end = start + 1; end < sites.length && sites[end]!.y - sites[start]!.y <= SAME_LEVEL * size;) end++;
    levels.push(sites.slice(start, end));
  }
  return { sites, levels, box: boxOf(sites), size };
}

/** All the phrases whose middles lie in a box, whatever their scores. */
export const sitesIn = ({ sites }: Survey, box: Box): Site[] =>
  between(sites, box.y, bottom(box), yOf).filter(({ x }) => x > box.x && x < right(box));

/** Adds what some phrases are like to a model's features. */
export function addSummary(features: number[], sites: readonly Site[], size: number): void {
  let [scores, values, headings, bold, widths, heights, verticals, captions] = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let i = 0; i < sites.length; i++) {
    const { score, phrase, frame } = sites[i]!;
    scores += score;
    values += +(phrase.figure || phrase.amount || phrase.unit);
    headings += +phrase.heading;
    bold += +phrase.bold;
    widths += phrase.box.width / size;
    heights += phrase.box.height / size;
    verticals += frame?.verticals ?? 0;
    captions += +(phrase.caption > 0);
  }
  const count = sites.length || 1;
  features.push(sites.length, scores / count, values / count, headings / count, bold / count);
  features.push(widths / count, heights / count, verticals / count, captions);
}
