import type { GradSaveFunc, Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';

interface Step<Kept extends Tensor[]> {
  value: Tensor;
  /** The tensors that `back` needs. Every other tensor of the step is freed at once. */
  kept: [...Kept];
  /** The gradient of each input. */
  back(dy: Tensor, kept: Kept): Tensor[];
}

/** Puts one step on TensorFlow.js's gradient tape. The core package registers no gradients of its own. */
export function differentiable<Kept extends Tensor[]>(inputs: Tensor[], step: () => Step<Kept>): Tensor {
  return tf.customGrad((...given) => {
    const { value, kept, back } = step();
    (given.at(-1) as GradSaveFunc)(kept);
    return { value, gradFunc: (dy: Tensor, saved: Tensor[]) => back(dy, saved as Kept) };
  })(...inputs);
}

export const sum = (a: Tensor, b: Tensor): Tensor =>
  differentiable([a, b], () => ({ value: tf.add(a, b), kept: [], back: (dy) => [tf.clone(dy), tf.clone(dy)] }));

/** `x` times a constant `mask`. `x` is first reshaped to `shape`, over whose last axes the mask may broadcast. */
export function masked(x: Tensor, mask: Tensor, shape = x.shape): Tensor {
  const apply = (values: Tensor, by: Tensor): Tensor => tf.reshape(tf.mul(tf.reshape(values, shape), by), x.shape);
  return differentiable([x], () => ({ value: apply(x, mask), kept: [mask], back: (dy, [by]) => [apply(dy, by)] }));
}
