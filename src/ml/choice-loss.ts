/** What is right among one label's triplets in one document. Triplets in neither list are not learned from. */
export interface Target {
  /** One value at most may be chosen. */
  exclusive: boolean;
  /** Per true value, the triplets that state it. Choosing any one of them is enough. */
  right: number[][];
  wrong: number[];
}

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

export function logSumExp(scores: readonly number[]): number {
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return Number.isFinite(top) ? top + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - top), 0)) : top;
}

/**
 * Adds the derivative of the negative log-likelihood to `slopes`. Abstaining always scores 0. An exclusive label is one
 * softmax over its triplets and abstaining; otherwise each value stands against abstaining alone.
 */
export function addChoiceSlopes({ exclusive, right, wrong }: Target, scores: Float32Array, slopes: Float32Array): void {
  const total = (triplets: number[]): number => logSumExp(triplets.map((i) => scores[i]!));
  const spread = (triplets: number[], over: number, weight: number): void => {
    for (const i of triplets) slopes[i]! += weight * Math.exp(scores[i]! - over);
  };
  if (exclusive) {
    const stating = [...new Set(right.flat())];
    const all = [...stating, ...wrong];
    spread(all, logSumExp([0, total(all)]), 1);
    spread(stating, total(stating), -1);
    return;
  }
  for (const i of wrong) slopes[i]! += sigmoid(scores[i]!);
  for (const stating of right) spread(stating, total(stating), sigmoid(total(stating)) - 1);
}
