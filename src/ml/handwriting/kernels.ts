import type { Tensor, Tensor4D, Variable } from '@tensorflow/tfjs-core';
import { portableKernels } from './portable-kernels.js';

/** Rows, then columns. Padding is TensorFlow's "same". */
export type Stride = [number, number];

export interface Normalisation {
  /** Scales, then shifts: [2, channels]. */
  affine: Tensor;
  /** Means, then variances, averaged over recent batches. A training pass updates it. */
  running: Variable;
  residual?: Tensor;
  relu: boolean;
}

/** A unit's four gates (input, forget, candidate, output) are adjacent. The forward direction's units come first. */
export interface LstmState {
  /** [sequences, words, 2 × units] */
  outputs: Tensor;
  cells: Tensor;
  /** After their activations: [sequences, words, 2 × units × 4]. */
  gates: Tensor;
  /** The output that each step began from: [2, sequences × words, units]. */
  previous: Tensor;
}

/**
 * The operations that TensorFlow.js lacks, or would split into so many small steps that a GPU sat idle. Each back end
 * implements them, and the layers are written once on top.
 */
export interface Kernels {
  convolve(x: Tensor4D, filter: Tensor4D, stride: Stride): Tensor4D;
  /** The gradients of `x` and `filter`. */
  convolveBack(x: Tensor4D, filter: Tensor4D, stride: Stride, dy: Tensor4D): Tensor[];
  /** Batch normalisation, then the residual and the ReLU. `moments` are the means and the inverse deviations. */
  normalise(x: Tensor, how: Normalisation): { y: Tensor; moments: Tensor };
  /** The gradients of `x`, `affine` and the residual. */
  normaliseBack(x: Tensor, y: Tensor, moments: Tensor, affine: Tensor, relu: boolean, dy: Tensor): Tensor[];
  /** `inputGates` is the inputs' contribution to the gates. `recurrent` is [2, units, units × 4]. */
  lstm(inputGates: Tensor, recurrent: Tensor): LstmState;
  /** The gradient of `inputGates`. */
  lstmBack(gates: Tensor, cells: Tensor, recurrent: Tensor, dy: Tensor): Tensor;
  /** Each word's CTC loss, and their sum's gradient at the logits. A word too long for its frames gets neither. */
  ctc(probabilities: Tensor, words: Tensor): { losses: Tensor; gradient: Tensor };
  /** One AdamW update. `moments` is [2, size]. `rates` holds the step size and the weight decay factor. */
  adam(weight: Variable, gradient: Tensor, moments: Variable, rates: Tensor): void;
}

/** The kernels in use. `useGpu` replaces them with its own. */
export const kernels: Kernels = { ...portableKernels };
