import { minimise, type Objective } from './lbfgs.js';
import { gradientOf } from '../../ml/ntn-gradient.js';
import type { Ntn, Triplets } from '../../ml/ntn.js';

/**
 * Minimises Σ max(0, 1 − p(true) + p(corrupt)) + λ‖weights‖² by L-BFGS, over the network and its label vectors. Each
 * block holds a true triplet and then its corruptions. The sum is taken per pair, so λ does not depend on their number.
 */
export function fitByMargin(start: Ntn, triplets: Triplets, lambda: number, iterations: number): Ntn {
  const { blockLength, labelOfBlock } = triplets;
  const share = 1 / (labelOfBlock.length * (blockLength - 1));
  const ntnAt = (point: Float32Array): Ntn => ({
    shape: start.shape,
    weights: point.slice(0, start.weights.length),
    labels: point.slice(start.weights.length),
  });
  const objective: Objective = (point) => {
    let value = point.reduce((sum, weight) => sum + lambda * weight ** 2, 0);
    const { weights, labels } = gradientOf(ntnAt(point), triplets, (scores) => {
      const slopes = new Float32Array(scores.length);
      scores.forEach((score, i) => {
        const truth = i - (i % blockLength);
        const shortfall = 1 - scores[truth]! + score;
        if (i === truth || shortfall <= 0) return;
        value += share * shortfall;
        slopes[i]! += share;
        slopes[truth]! -= share;
      });
      return slopes;
    });
    return {
      value,
      gradient: point.map((weight, i) => (weights[i] ?? labels[i - weights.length]!) + 2 * lambda * weight),
    };
  };
  return ntnAt(minimise(objective, Float32Array.from([...start.weights, ...start.labels]), iterations));
}
