import { sigmoid } from '../ml/choice-loss.js';

/** The weights of a logistic model that turns a `RawScore` into a confidence. */
export type Calibration = number[];

/** What is known about a value before calibration. */
export interface RawScore {
  /** The network's own log-odds for it. */
  logOdds: number;
  /** The confidence of its worst-read word. */
  ocrConfidence: number;
  /** Whether it was read by OCR. */
  scanned: boolean;
}

/** Passes the network's log-odds through unchanged. */
export const UNCALIBRATED: Calibration = [0, 1, 0, 0, 0];

/** For a class without examples, and so untested: it accepts the same values, but no confidence exceeds 0.7. */
export const NO_EXAMPLES: Calibration = [0, 0.2, 0.02, -0.1, 0];

/** Log-odds above this get a slope of their own, because errors there have other causes, such as OCR. */
const KNEE = 3;
const MAX_LOG_ODDS = 12;

export function calibrationTerms({ logOdds, ocrConfidence, scanned }: RawScore): number[] {
  const bounded = Math.min(MAX_LOG_ODDS, Math.max(-MAX_LOG_ODDS, logOdds));
  const near = Math.min(KNEE, bounded);
  return [1, near, bounded - near, 3 * Math.sqrt(1 - ocrConfidence), Number(scanned)];
}

export const logisticProbability = (weights: ArrayLike<number>, terms: number[]): number =>
  sigmoid(terms.reduce((sum, term, i) => sum + term * weights[i]!, 0));

export const confidenceOf = (calibration: Calibration, raw: RawScore): number =>
  logisticProbability(calibration, calibrationTerms(raw));

export const toFourPlaces = (value: number): number => Math.round(value * 1e4) / 1e4;

/** The score and confidence of something that plain code found, without a network. The score is the log-odds. */
export function fixedScores(probability: number): { score: number; confidence: number } {
  const confidence = Math.min(0.9999, Math.max(0.0001, toFourPlaces(probability)));
  return { score: toFourPlaces(Math.log(confidence / (1 - confidence))), confidence };
}
