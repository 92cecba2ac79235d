import type { Lesson } from './fitting/descent.js';
import { fitScorer, type FitOptions } from './fitting/fit-scorer.js';
import { fold } from '../ml/ntn.js';
import { scoreDocument, type Scorer } from '../ml/scorer.js';
import { pruned } from './fitting/vocabulary.js';
import { type Calibration, UNCALIBRATED } from '../extract/calibration.js';
import { fitCalibration } from './fit-calibration.js';
import type { ClassExtractor } from '../extract/class-extractor.js';
import type { PreparedExample } from './curriculum.js';
import { type Verdict, verdictsOn } from './figures.js';
import { judge } from './judge.js';

/** An example's scores, per label, from a scorer that never met its issuer. */
export interface HeldOut {
  example: PreparedExample;
  scores: ArrayLike<number>[];
}

export interface Course extends FitOptions {
  steps: ClassExtractor;
  generated: readonly Lesson[];
}

/** Deals whole issuers into at most `count` folds of about equal size. One issuer alone is split by document. */
export function foldsOf<T extends { issuer: string }>(examples: readonly T[], count: number): T[][] {
  const issuers = [...new Set(examples.map((example) => example.issuer))];
  const groups =
    issuers.length > 1
      ? issuers.map((issuer) => examples.filter((example) => example.issuer === issuer))
      : examples.map((example) => [example]);
  const folds = Array.from({ length: Math.min(count, groups.length) }, (): T[] => []);
  for (const group of groups.sort((a, b) => b.length - a.length))
    folds.reduce((a, b) => (b.length < a.length ? b : a)).push(...group);
  return folds;
}

export function learn(course: Course, examples: readonly PreparedExample[]): Scorer {
  const lessons = [...examples.flatMap((example) => example.lessons), ...course.generated];
  const scorer = fitScorer(lessons, course.steps.documentClass.labels.length, course);
  // Thousands of generated documents bring many features that prove useless. A start has few such.
  return course.start ? scorer : { ...scorer, embeddings: pruned(scorer.embeddings) };
}

export function scoreExamples({ embeddings, ntn }: Scorer, examples: readonly PreparedExample[]): HeldOut[] {
  const folded = fold(ntn);
  return examples.map((example) => ({
    example,
    scores: scoreDocument(embeddings, folded, example.prospects.triplets),
  }));
}

/** Scores one fold with a scorer that learned from the other examples. */
export const holdOut = (
  course: Course,
  examples: readonly PreparedExample[],
  held: readonly PreparedExample[],
): HeldOut[] =>
  scoreExamples(
    learn(
      course,
      examples.filter((example) => !held.includes(example)),
    ),
    held,
  );

/** Without the runners-up above these log-odds, calibration would guess at the range where acceptance is decided. */
const NEARLY = -3;

/** Each value that is accepted, or nearly, counts once: right if it states the truth, however many parts it covers. */
export function calibrate(steps: ClassExtractor, heldOut: readonly HeldOut[], prior?: Calibration): Calibration {
  const outcomes = heldOut.flatMap(({ example, scores }) => {
    const choices = steps.choose(example.prospects, scores, UNCALIBRATED);
    return steps.documentClass.labels.flatMap((label) => {
      const ofLabel = choices.filter(({ fact }) => fact.label === label.name);
      const accepted = ofLabel.filter(({ fact }) => fact.status === 'accepted');
      const nearly =
        label.cardinality === 'many'
          ? ofLabel.filter(({ fact, belief }) => fact.status === 'accepted' || belief.logOdds > NEARLY)
          : accepted;
      const claims = (nearly.length ? nearly : ofLabel.slice(0, 1)).map(({ fact, belief }) => ({
        ...fact,
        belief,
      }));
      const judged = judge(label, claims, example.truth).filter(({ result }) => result !== 'missed');
      return [...new Map(judged.map(({ result, statements: [first] }) => [first!.belief, result === 'right']))];
    });
  });
  return fitCalibration(
    outcomes.map(([belief, right]) => ({ belief, right })),
    prior,
  );
}

export const verdictsOf = (steps: ClassExtractor, heldOut: readonly HeldOut[], calibration: Calibration): Verdict[] =>
  heldOut.flatMap(({ example: { name, prospects, truth }, scores }) =>
    verdictsOn(
      name,
      steps.documentClass,
      steps.choose(prospects, scores, calibration).map(({ fact }) => fact),
      truth,
    ),
  );
