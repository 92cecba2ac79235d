import { sigmoid } from '../ml/choice-loss.js';
import { minimise } from '../ml/lbfgs.js';

/** The weights of a logistic model from `Belief` to the chance of being right. */
export type Calibration = number[];

/** What is known about a value before calibration. */
export interface Belief {
  /** The network's own log-odds for it. */
  logOdds: number;
  /** The confidence of its worst-read word. */
  reading: number;
  /** It was read from pixels. */
  scanned: boolean;
}

/** Takes the network at its word. */
export const UNCALIBRATED: Calibration = [0, 1, 0, 0, 0];

/** For a class with no examples, which nothing has tested: the same values are accepted, and none passes 0.7. */
export const UNTAUGHT: Calibration = [0, 0.2, 0.02, -0.1, 0];

/** Beyond these log-odds the network's mistakes are of other kinds, such as misreadings, and get their own slope. */
const KNEE = 3;
const MOST_LOG_ODDS = 12;
/** Holds the weights near their prior where there are few outcomes. */
const PRIOR = 2;
/** A model that goes on from another may have a handful of outcomes, which say less about slopes than about levels. */
const FIRMNESS_OF_EARLIER = [2, 15, 30, 4, 4];

function termsOf({ logOdds, reading, scanned }: Belief): number[] {
  const bounded = Math.min(MOST_LOG_ODDS, Math.max(-MOST_LOG_ODDS, logOdds));
  const near = Math.min(KNEE, bounded);
  return [1, near, bounded - near, 3 * Math.sqrt(1 - reading), Number(scanned)];
}

const chance = (weights: ArrayLike<number>, terms: number[]): number =>
  sigmoid(terms.reduce((sum, term, i) => sum + term * weights[i]!, 0));

export const confidenceOf = (calibration: Calibration, belief: Belief): number => chance(calibration, termsOf(belief));

/** `outcomes` must come from documents that the scorer did not learn from. `earlier` is that of the model that it went on from. */
export function fitCalibration(
  outcomes: readonly { belief: Belief; right: boolean }[],
  earlier?: Calibration,
): Calibration {
  const prior = earlier ?? UNCALIBRATED;
  const firmness = earlier ? FIRMNESS_OF_EARLIER : prior.map(() => PRIOR);
  const rows = outcomes.map(({ belief, right }) => ({ terms: termsOf(belief), right }));
  const objective = (weights: Float32Array): { value: number; gradient: Float32Array } => {
    const gradient = weights.map((weight, i) => firmness[i]! * (weight - prior[i]!));
    let value = gradient.reduce((sum, pull, i) => sum + pull ** 2 / (2 * firmness[i]!), 0);
    for (const { terms, right } of rows) {
      const p = chance(weights, terms);
      value -= Math.log(Math.max(1e-12, right ? p : 1 - p));
      terms.forEach((term, i) => (gradient[i]! += (p - Number(right)) * term));
    }
    return { value, gradient };
  };
  const weights = [...minimise(objective, Float32Array.from(prior), 100)];
  // A few unlucky outcomes must not make a lower score the surer one.
  return earlier ? weights.with(1, Math.max(weights[1]!, UNTAUGHT[1]!)).with(2, Math.max(weights[2]!, 0)) : weights;
}
