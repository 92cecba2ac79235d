import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../../ml/backend.js';
import { differentiable } from '../../ml/handwriting/differentiable.js';
import { CTC_ROW } from '../../ml/handwriting/kernel-constants.js';
import { kernels } from '../../ml/handwriting/kernels.js';

/** Wraps a loss that computes its own gradient at the logits. Both are multiplied by `scale`. */
const lossOf = (logits: Tensor, scale: number, compute: () => { losses: Tensor; gradient: Tensor }): Tensor =>
  differentiable([logits], () => {
    const { losses, gradient } = compute();
    return {
      value: tf.mul(tf.sum(losses), scale),
      kept: [gradient],
      back: (dy, [gradients]) => [tf.mul(gradients, tf.mul(dy, scale))],
    };
  });

/** CTC, as a mean over `words`. */
export const ctcLoss = (logits: Tensor, spellings: Int32Array, words: number): Tensor =>
  lossOf(logits, 1 / words, () =>
    kernels.ctc(tf.softmax(logits), tf.tensor2d(spellings, [spellings.length / CTC_ROW, CTC_ROW], 'int32')),
  );

const logOf = (probabilities: Tensor): Tensor => tf.log(tf.add(probabilities, 1e-12));

/** Cross-entropy, as a mean over words. `weightOf` weighs each class, and a word of class -1 is ignored. */
export function classLoss(logits: Tensor, classes: Int32Array, weightOf: (index: number) => number = () => 1): Tensor {
  const count = logits.shape.at(-1)!;
  const [targets, weights] = [new Float32Array(logits.size), new Float32Array(classes.length)];
  classes.forEach((index, word) => index < 0 || (targets[word * count + index] = weights[word] = weightOf(index)));
  return lossOf(logits, 1 / classes.length, () => {
    const [probabilities, wanted] = [tf.softmax(logits), tf.tensor(targets, logits.shape)];
    const weighted = tf.mul(probabilities, tf.tensor(weights, [...logits.shape.slice(0, -1), 1]));
    return { losses: tf.mul(tf.mul(wanted, logOf(probabilities)), -1), gradient: tf.sub(weighted, wanted) };
  });
}

/** Binary cross-entropy, as a mean over frames. */
export const binaryLoss = (logits: Tensor, targets: Float32Array, weights: Float32Array): Tensor =>
  lossOf(logits, logits.shape.at(-1)! / logits.size, () => {
    const [error, weight] = [
      tf.sub(tf.sigmoid(logits), tf.tensor(targets, logits.shape)),
      tf.tensor(weights, logits.shape),
    ];
    return { losses: tf.mul(tf.mul(weight, logOf(tf.sub(1, tf.abs(error)))), -1), gradient: tf.mul(error, weight) };
  });
