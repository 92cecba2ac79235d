import type { TrainingExample } from './fitting/descent.js';
import { fitScorer, type FitOptions } from './fitting/fit-scorer.js';
import { foldLabels } from '../ml/ntn.js';
import { scoreDocument, type Scorer } from '../ml/scorer.js';
import { pruned } from './fitting/vocabulary.js';
import { type Calibration, UNCALIBRATED } from '../extract/calibration.js';
import { fitCalibration } from './fit-calibration.js';
import type { ClassExtractor } from '../extract/class-extractor.js';
import type { PreparedExample } from './example-encoder.js';
import { type JudgedValue, judgeFacts } from './metrics.js';
import { judge } from './judge.js';
import { groupedBy } from '../domain/grouped-by.js';
import type { Fact } from '../domain/fact.js';

/** An example's scores for each label, from a scorer that was trained without its issuer. */
export interface HeldOut {
  example: PreparedExample;
  scores: ArrayLike<number>[];
}

/** What all training runs of one class share, whichever examples they hold out. */
export interface TrainingSetup extends FitOptions {
  extractor: ClassExtractor;
  generated: readonly TrainingExample[];
}

/**
 * Splits examples into at most `count` folds of about equal size, keeping each issuer in one fold. If all have the same
 * issuer, they are split by document.
 */
export function foldsOf<T extends { issuer: string }>(examples: readonly T[], count: number): T[][] {
  const byIssuer = groupedBy(examples, ({ issuer }) => issuer);
  const groups = byIssuer.size > 1 ? [...byIssuer.values()] : examples.map((example) => [example]);
  const folds = Array.from({ length: Math.min(count, groups.length) }, (): T[] => []);
  for (const group of groups.sort((a, b) => b.length - a.length))
    folds.reduce((a, b) => (b.length < a.length ? b : a)).push(...group);
  return folds;
}

export function learn(setup: TrainingSetup, examples: readonly PreparedExample[]): Scorer {
  const encodings = [...examples.flatMap((example) => example.encodings), ...setup.generated];
  const scorer = fitScorer(encodings, setup.extractor.documentClass.labels.length, setup);
  // Training from scratch on thousands of generated documents adds many useless features. Fine-tuning adds few.
  return setup.start ? scorer : { ...scorer, embeddings: pruned(scorer.embeddings) };
}

export function scoreExamples({ embeddings, ntn }: Scorer, examples: readonly PreparedExample[]): HeldOut[] {
  const folded = foldLabels(ntn);
  return examples.map((example) => ({
    example,
    scores: scoreDocument(embeddings, folded, example.prospects.triplets),
  }));
}

/**
 * Values that were not accepted but have higher log-odds than this also count in calibration, which would otherwise
 * have no data near the threshold of acceptance.
 */
const NEARLY_ACCEPTED = -3;

/**
 * Fits the confidences to held-out scores. Each value that is accepted, or nearly, is one outcome, however many parts
 * it covers.
 */
export function calibrate(extractor: ClassExtractor, heldOut: readonly HeldOut[], prior?: Calibration): Calibration {
  const outcomes = heldOut.flatMap(({ example, scores }) => {
    const choices = extractor.choose(example.prospects, scores, UNCALIBRATED);
    return extractor.documentClass.labels.flatMap((label) => {
      const ofLabel = choices.filter(({ fact }) => fact.label === label.name);
      const accepted = ofLabel.filter(({ fact }) => fact.status === 'accepted');
      const nearly =
        label.cardinality === 'many'
          ? ofLabel.filter(({ fact, rawScore }) => fact.status === 'accepted' || rawScore.logOdds > NEARLY_ACCEPTED)
          : accepted;
      const counted = nearly.length ? nearly : ofLabel.slice(0, 1);
      const claims = counted.map(({ fact, rawScore }) => ({ ...fact, rawScore }));
      const judged = judge(label, claims, example.truth).filter(({ result }) => result !== 'missed');
      const isRight = new Map(judged.map(({ result, statements: [first] }) => [first!.rawScore, result === 'right']));
      return [...isRight].map(([rawScore, right]) => ({ rawScore, right }));
    });
  });
  return fitCalibration(outcomes, prior);
}

/** The facts that the extractor selects from an example's held-out scores. */
export const factsOf = (extractor: ClassExtractor, { example, scores }: HeldOut, calibration: Calibration): Fact[] =>
  extractor.choose(example.prospects, scores, calibration).map(({ fact }) => fact);

export const judgeHeldOut = (
  extractor: ClassExtractor,
  heldOut: readonly HeldOut[],
  calibration: Calibration,
): JudgedValue[] =>
  heldOut.flatMap((held) =>
    judgeFacts(held.example.name, extractor.documentClass, factsOf(extractor, held, calibration), held.example.truth),
  );
