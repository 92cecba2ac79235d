import type { Frame } from './frames.js';
import { ABSENT, type Classifier } from './classifier.js';
import { Leader } from './phrases.js';
import { addContext, nodeFeatures } from './node-features.js';
import { LEFT, type PageGeometry, type PhraseNode, RIGHT } from './page-geometry.js';

/** A phrase whose log-odds are this far from 0 is not scored a second time. */
const CERTAIN = 5.5;
/** A frame is a table's grid if the mean score of its phrases is above this. */
const GRID_SCORE = 2;
/** A cell that takes more than this share of its frame's width may be a caption's or a note's. */
const WIDEST_CELL = 0.9;

/**
 * Whether a dotted leader joins a name and an amount here. A leader to a bare number does not count: it may be in a
 * table of contents.
 */
function isRatingWithLeader(node: PhraseNode): boolean {
  const name = node.phrase.leader === Leader.After ? node : node.next[LEFT];
  const value = node.phrase.leader === Leader.After ? node.next[RIGHT] : node;
  return name?.phrase.leader === Leader.After && value?.phrase.leader === Leader.Before && value.phrase.amount;
}

/** Whether a phrase is in a ruled cell of its frame. */
function isInCell({ rules, frame }: PhraseNode): boolean {
  const enclosed = frame !== undefined && rules.every((rule) => rule?.frame === frame);
  return enclosed && rules[RIGHT]!.at - rules[LEFT]!.at < WIDEST_CELL * (frame.right - frame.left);
}

/** Sets each phrase's log-odds of being in a table, in two passes: alone, and then with its neighbours' scores. */
export function scoreNodes(geometry: PageGeometry, classify: Classifier): void {
  const { nodes } = geometry;
  const features = nodeFeatures(geometry);
  const frameTotals = new Map<Frame, number>();
  nodes.forEach((node) => {
    node.score = isRatingWithLeader(node) ? CERTAIN : classify('in-table', features[node.index]!, node.phrase.box);
    if (node.frame) frameTotals.set(node.frame, (frameTotals.get(node.frame) ?? 0) + node.score);
  });
  const scores = nodes.map((node) => {
    if (Math.abs(node.score) >= CERTAIN) return node.score;
    const frameScore = node.frame ? frameTotals.get(node.frame)! / node.frame.phrases : -ABSENT;
    if (frameScore > GRID_SCORE && isInCell(node)) return Math.max(node.score, frameScore);
    addContext(features[node.index]!, node, frameScore);
    return classify('in-table-again', features[node.index]!, node.phrase.box);
  });
  nodes.forEach((node, i) => (node.score = scores[i]!));
}
