/** The truth for one label's triplets in one document. A triplet in neither list adds nothing to the loss. */
export interface ChoiceTarget {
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
 * Adds the gradient of the negative log-likelihood by each score. Choosing nothing always scores 0. An exclusive label
 * is one softmax logTotal its triplets and that option; otherwise each value competes with that option alone.
 */
export function addChoiceGradient(
  { exclusive, right, wrong }: ChoiceTarget,
  scores: Float32Array,
  gradient: Float32Array,
): void {
  const total = (triplets: number[]): number => logSumExp(triplets.map((i) => scores[i]!));
  const addSoftmax = (triplets: number[], logTotal: number, weight: number): void => {
    for (const i of triplets) gradient[i]! += weight * Math.exp(scores[i]! - logTotal);
  };
  if (exclusive) {
    const stating = [...new Set(right.flat())];
    const all = [...stating, ...wrong];
    addSoftmax(all, logSumExp([0, total(all)]), 1);
    addSoftmax(stating, total(stating), -1);
    return;
  }
  for (const i of wrong) gradient[i]! += sigmoid(scores[i]!);
  for (const stating of right) addSoftmax(stating, total(stating), sigmoid(total(stating)) - 1);
}
