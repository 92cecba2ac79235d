import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from './backend.js';
import { type Ntn, type NtnShape, partsOf, type Triplets } from './ntn.js';

export interface NtnGradient {
  weights: Float32Array;
  labels: Float32Array;
  values: Float32Array;
}

function tensorsOf(ntn: Ntn): Tensor[] {
  const { shape, labels } = ntn;
  const parts = partsOf(ntn).map(({ weights, size }) => tf.tensor(weights.slice(), size));
  return [tf.tensor(labels, [labels.length / shape.labelSize, shape.labelSize]), ...parts];
}

const valuesOf = ({ valueSize }: NtnShape, { labelOfBlock, blockLength, values }: Triplets): Tensor =>
  tf.tensor(values, [labelOfBlock.length, blockLength, valueSize]);

/** A product with these rows picks each block's label. On WASM it is twenty times as fast as `gather`. */
function oneHot(labelOfBlock: readonly number[], labelCount: number): Tensor {
  const rows = new Float32Array(labelOfBlock.length * labelCount);
  labelOfBlock.forEach((label, block) => (rows[block * labelCount + label] = 1));
  return tf.tensor(rows, [labelOfBlock.length, labelCount]);
}

/** Each block's matrix, each triplet's slices after the activation, and its score. */
function forward(
  shape: NtnShape,
  [l, theta, gammaLabel, gammaValue, psi, phi]: Tensor[],
  labelOfBlock: number[],
  values: Tensor,
): [Tensor, Tensor, Tensor] {
  const share = Number(shape.affine);
  const matrices = tf.add(tf.matMul(l!, theta!), tf.mul(gammaValue!, share));
  const biases = tf.mul(tf.add(tf.matMul(l!, gammaLabel!), psi!), share);
  const labels = oneHot(labelOfBlock, matrices.shape[0]!);
  const matrix = tf.reshape(tf.matMul(labels, matrices), [-1, shape.valueSize, shape.slices]);
  const bias = tf.reshape(tf.matMul(labels, biases), [-1, 1, shape.slices]);
  const slices = tf.reshape(tf.add(tf.matMul(values, matrix), bias), [-1, shape.slices]);
  const activated = shape.activation === 'identity' ? slices : tf[shape.activation](slices);
  return [matrix, activated, tf.matMul(activated, phi!)];
}

/** Reads a tensor and frees it. `tidy` must not return the data itself, because it would visit every element. */
function takeData(tensor: Tensor): Float32Array {
  const data = tensor.dataSync<'float32'>();
  tensor.dispose();
  return data;
}

/** Each activation's derivative, from its output. */
const DERIVATIVES: Record<NtnShape['activation'], (output: Tensor) => Tensor> = {
  tanh: (output) => tf.sub(1, tf.square(output)),
  sigmoid: (output) => tf.sub(output, tf.square(output)),
  identity: (output) => tf.onesLike(output),
};

/**
 * Back-propagates any loss. `scoreGradient` gets the scores, and returns the loss's derivative by each. The chain rule
 * is written out because TensorFlow.js's core has no gradients in Node.
 */
export function gradientOf(
  ntn: Ntn,
  triplets: Triplets,
  scoreGradient: (scores: Float32Array) => Float32Array,
): NtnGradient {
  const { shape } = ntn;
  const { labelOfBlock, blockLength } = triplets;
  const [values, labels, ...parts] = tf
    .tidy(() => {
      const tensors = tensorsOf(ntn);
      const [l, theta, gammaLabel, , , phi] = tensors as [Tensor, Tensor, Tensor, Tensor, Tensor, Tensor];
      const v = valuesOf(shape, triplets);
      const [matrix, activated, scores] = forward(shape, tensors, labelOfBlock, v);
      const byScores = tf.tensor(scoreGradient(scores.dataSync<'float32'>()), [scores.size, 1]);
      // Φ is transposed, not reshaped: WASM caches a product's second factor by its data, and ignores its shape.
      const byActivated = tf.matMul(byScores, phi, false, true);
      const bySlices = tf.reshape(tf.mul(byActivated, DERIVATIVES[shape.activation](activated)), [
        -1,
        blockLength,
        shape.slices,
      ]);
      const blocksOfLabel = tf.transpose(oneHot(labelOfBlock, l.shape[0]!));
      const perLabel = (perBlock: Tensor): Tensor =>
        tf.matMul(blocksOfLabel, tf.reshape(perBlock, [labelOfBlock.length, -1]));
      const byMatrices = perLabel(tf.matMul(v, bySlices, true));
      const byBiases = tf.mul(perLabel(tf.sum(bySlices, 1)), Number(shape.affine));
      return [
        tf.matMul(bySlices, matrix, false, true),
        tf.add(tf.matMul(byMatrices, theta, false, true), tf.matMul(byBiases, gammaLabel, false, true)),
        tf.matMul(l, byMatrices, true),
        tf.matMul(l, byBiases, true),
        tf.mul(tf.sum(byMatrices, 0), Number(shape.affine)),
        tf.sum(byBiases, 0),
        tf.matMul(tf.reshape(byScores, [1, -1]), activated),
      ];
    })
    .map(takeData);
  const weights = new Float32Array(ntn.weights.length);
  parts.reduce((offset, part) => (weights.set(part, offset), offset + part.length), 0);
  return { weights, labels: labels!, values: values! };
}
