import { Random } from '../../domain/random.js';
import { findLines } from '../../layout/lines.js';
import { RuleIndex } from '../../layout/rule-index.js';
import { findTables } from '../../layout/tables/find-tables.js';
import type { Classifier, Question } from '../../layout/tables/classifier.js';
import { logOdds, type Trees } from '../../layout/tables/trees.js';
import { boost, type BoostingOptions, type TreeExample } from './boosting.js';
import { generatePage } from './generate/page.js';
import { trueAnswer } from './true-answers.js';

/**
 * The models that each round trains. A round's pages are read with the models of the earlier rounds, so that later
 * models learn to cope with their mistakes. The remaining questions are answered from the truth.
 */
const ROUNDS: Partial<Record<Question, BoostingOptions>>[] = [
  {
    'in-table': { trees: 64, depth: 6 },
    'parts-columns': { trees: 200, depth: 6 },
    'parts-rows': { trees: 160, depth: 6 },
  },
  {
    'in-table-again': { trees: 120, depth: 6 },
    'joins-across': { trees: 120, depth: 6 },
    'joins-down': { trees: 120, depth: 6 },
  },
  {
    'ends-above': { trees: 160, depth: 6 },
    'ends-beside': { trees: 160, depth: 6 },
    'heads-columns': { trees: 100, depth: 4 },
  },
];
/** The log-odds with which the truth answers. */
const CERTAIN = 5;
/** A page gives at most about this many examples of a question, so that a few large tables do not outweigh the rest. */
const EXAMPLES_PER_PAGE = 100;
/** The share of each round's examples that is held out to measure accuracy. */
const HELD_OUT = 0.05;

export interface TrainedModel {
  question: Question;
  trees: Trees;
  examples: number;
  /** The share of right answers on generated pages that it was not trained on. */
  accuracy: number;
}

/** Trains every model of table finding, each round on `pages` generated pages of its own. */
export function* trainTables(pages: number, seed: number): Generator<TrainedModel> {
  const random = new Random(seed);
  const models = new Map<Question, Trees>();
  for (const round of ROUNDS) {
    const examples = new Map(Object.keys(round).map((question) => [question as Question, [] as TreeExample[]]));
    for (let count = 0; count < pages; count++) {
      const { page, tables } = generatePage(random);
      const asked = new Map([...examples.keys()].map((question) => [question, [] as TreeExample[]]));
      const judge: Classifier = (question, features, place, other) => {
        const trees = models.get(question);
        if (trees) return logOdds(trees, features);
        const answer = trueAnswer(tables, question, place, other);
        if (answer !== undefined) asked.get(question)?.push({ features: new Float32Array(features), answer });
        return answer ? CERTAIN : -CERTAIN;
      };
      findTables(page, findLines(page, new RuleIndex(page)), judge);
      for (const [question, found] of asked) {
        // The rarer answer is always kept: it is where a table ends, or where a cell is merged.
        const yes = found.filter(({ answer }) => answer).length;
        const share = (answer: boolean): number => EXAMPLES_PER_PAGE / 2 / (answer ? yes : found.length - yes);
        examples.get(question)!.push(...found.filter(({ answer }) => random.chance(share(answer))));
      }
    }
    for (const [question, all] of examples) {
      const heldOut = all.splice(Math.floor(all.length * (1 - HELD_OUT)));
      const trees = boost(all, round[question]!, random);
      models.set(question, trees);
      const right = heldOut.filter(({ features, answer }) => logOdds(trees, [...features]) > 0 === answer);
      yield { question, trees, examples: all.length, accuracy: right.length / heldOut.length };
    }
  }
}
