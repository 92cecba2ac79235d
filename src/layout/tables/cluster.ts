import { bottom, type Box, enclosing, right } from '../../domain/box.js';
import { between, median } from '../statistics.js';
import type { PageGeometry, PhraseNode } from './page-geometry.js';

/** Phrases that were classified as table text. They may still belong to several tables. */
export interface Cluster {
  /** From the top. */
  nodes: PhraseNode[];
  /** The same phrases, grouped by baseline. */
  levels: PhraseNode[][];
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

export const xOf = (node: PhraseNode): number => node.x;
export const yOf = (node: PhraseNode): number => node.y;
export const boxOf = (nodes: readonly PhraseNode[]): Box => enclosing(nodes.map(({ phrase }) => phrase));

export function clusterOf(nodes: PhraseNode[]): Cluster {
  const size = median(nodes.map(({ phrase }) => phrase.box.height)) ?? 0;
  const levels: PhraseNode[][] = [];
  for (let start = 0, end; start < nodes.length; start = end) {
    for (end = start + 1; end < nodes.length && nodes[end]!.y - nodes[start]!.y <= SAME_LEVEL * size;) end++;
    levels.push(nodes.slice(start, end));
  }
  return { nodes, levels, box: boxOf(nodes), size };
}

/** All the phrases whose middles lie in a box, whatever their scores. */
export const nodesIn = ({ nodes }: PageGeometry, box: Box): PhraseNode[] =>
  between(nodes, box.y, bottom(box), yOf).filter(({ x }) => x > box.x && x < right(box));

/** Appends the count and the mean properties of some phrases to a feature vector. */
export function addSummary(features: number[], nodes: readonly PhraseNode[], size: number): void {
  let [scores, values, headings, bold, widths, heights, verticals, captions] = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let i = 0; i < nodes.length; i++) {
    const { score, phrase, frame } = nodes[i]!;
    scores += score;
    values += +(phrase.figure || phrase.amount || phrase.unit);
    headings += +phrase.heading;
    bold += +phrase.bold;
    widths += phrase.box.width / size;
    heights += phrase.box.height / size;
    verticals += frame?.verticals ?? 0;
    captions += +(phrase.caption > 0);
  }
  const count = nodes.length || 1;
  features.push(nodes.length, scores / count, values / count, headings / count, bold / count);
  features.push(widths / count, heights / count, verticals / count, captions);
}
