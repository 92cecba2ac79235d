import { readFileSync } from 'node:fs';
import type { Box } from '../../domain/box.js';
import { packagePath } from '../../domain/package-path.js';
import { decodeTrees, logOdds, type Trees } from './trees.js';

/** The yes-or-no questions of table finding. Each has its own model, and is about one or two places on the page. */
export type Question =
  /** Is this phrase in a table? */
  | 'in-table'
  /** The same, given the first scores of its neighbours. */
  | 'in-table-again'
  /** Are the phrases above this gap in other tables than those below it? */
  | 'ends-above'
  /** The same, for the phrases to the left and right of a gap. */
  | 'ends-beside'
  /** Does this strip of white space separate two columns? */
  | 'parts-columns'
  /** Are these two lines in different rows? */
  | 'parts-rows'
  /** Are these two slots of the grid, side by side, one cell? */
  | 'joins-across'
  /** Are these two slots, one over the other, one cell? */
  | 'joins-down'
  /** Does this row head the columns? */
  | 'heads-columns';

/** The log-odds of "yes". Models use only `features`; training looks up the true answer by `place` and `other`. */
export type Classifier = (question: Question, features: number[], place: Box, other?: Box) => number;

export const modelFile = (question: Question): string => packagePath(`models/tables/${question}.trees`);

const loaded = new Map<Question, Trees>();

export const shippedClassifier: Classifier = (question, features) => {
  let trees = loaded.get(question);
  if (!trees) loaded.set(question, (trees = decodeTrees(readFileSync(modelFile(question)))));
  return logOdds(trees, features);
};

/** The feature value for something that is missing, such as the distance to a neighbour at the page's edge. */
export const ABSENT = 99;
