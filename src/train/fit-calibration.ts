import {
  type RawScore,
  type Calibration,
  logisticProbability,
  calibrationTerms,
  UNCALIBRATED,
  NO_EXAMPLES,
} from '../extract/calibration.js';
import { minimise, type Objective } from './fitting/lbfgs.js';

/** The strength of the L2 penalty that keeps the weights near their prior when there are few outcomes. */
const PENALTY = 2;
/**
 * The same for each weight of a fine-tuned model, which may have only a handful of outcomes. Those say little about the
 * slopes, so the slopes are held more firmly.
 */
const FINE_TUNING_PENALTIES = [2, 15, 30, 4, 4];

/**
 * Fits the logistic regression that turns scores into confidences. `outcomes` must come from documents that the scorer
 * was not trained on. `earlier` is the calibration of the model that was fine-tuned, if any.
 */
export function fitCalibration(
  outcomes: readonly { rawScore: RawScore; right: boolean }[],
  earlier?: Calibration,
): Calibration {
  const prior = earlier ?? UNCALIBRATED;
  const penalties = earlier ? FINE_TUNING_PENALTIES : prior.map(() => PENALTY);
  const rows = outcomes.map(({ rawScore, right }) => ({ terms: calibrationTerms(rawScore), right }));
  const objective: Objective = (weights) => {
    const gradient = weights.map((weight, i) => penalties[i]! * (weight - prior[i]!));
    let value = gradient.reduce((sum, pull, i) => sum + pull ** 2 / (2 * penalties[i]!), 0);
    for (const { terms, right } of rows) {
      const p = logisticProbability(weights, terms);
      value -= Math.log(Math.max(1e-12, right ? p : 1 - p));
      terms.forEach((term, i) => (gradient[i]! += (p - Number(right)) * term));
    }
    return { value, gradient };
  };
  const fitted = (start: Calibration): Calibration => [...minimise(objective, Float32Array.from(start), 100)];
  const weights = fitted(prior);
  // The slopes must not turn negative, or a few unlucky outcomes would give a lower score a higher confidence.
  if (earlier) return weights.with(1, Math.max(weights[1]!, NO_EXAMPLES[1]!)).with(2, Math.max(weights[2]!, 0));
  if (weights[2]! >= 0) return weights;
  for (const row of rows) row.terms = row.terms.with(2, 0);
  return fitted(prior).with(2, 0);
}
