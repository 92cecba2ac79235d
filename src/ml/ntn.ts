import type { Tensor } from '@tensorflow/tfjs-core';
import type { Random } from '../domain/random.js';
import { tf } from './backend.js';

/** A Neural Tensor Network (Socher et al., 2013) for the relation "is": p = Φᵀ f(lᵀ Θ v + Γ [l; v] + Ψ). */
export interface NtnShape {
  labelSize: number;
  valueSize: number;
  slices: number;
  activation: 'tanh' | 'sigmoid' | 'identity';
  /** False holds Γ and Ψ at zero. */
  affine: boolean;
}

export interface Ntn {
  shape: NtnShape;
  /** Θ, Γ's label half, Γ's value half, Ψ and Φ, end to end, as optimisers want them. */
  weights: Float32Array;
  /** One vector l per label. */
  labels: Float32Array;
}

/** Value vectors in blocks of equal length. The triplets of a block share a label. */
export interface Triplets {
  labelOfBlock: number[];
  blockLength: number;
  values: Float32Array;
}

export interface NtnGradient {
  weights: Float32Array;
  labels: Float32Array;
  values: Float32Array;
}

/** Each label's l multiplied into Θ and Γ, which leaves one matrix and one bias per label. */
export interface FoldedNtn {
  shape: NtnShape;
  matrices: Tensor;
  biases: Tensor;
  phi: Tensor;
}

function partShapes({ labelSize, valueSize, slices }: NtnShape): [number, number][] {
  return [
    [labelSize, valueSize * slices],
    [labelSize, slices],
    [1, valueSize * slices],
    [1, slices],
    [slices, 1],
  ];
}

/** Weights that keep each slice's input near unit size for a unit l and a v of unit components. */
export function initialWeights(shape: NtnShape, random: Random): Float32Array {
  const affine = Number(shape.affine);
  const spreads = [
    shape.valueSize ** -0.5,
    0.1 * affine,
    affine * shape.valueSize ** -0.5,
    0,
    2 * shape.slices ** -0.5,
  ];
  return Float32Array.from(
    partShapes(shape).flatMap(([rows, columns], part) =>
      Array.from({ length: rows * columns }, () => random.between(-1, 1) * spreads[part]!),
    ),
  );
}

function tensorsOf({ shape, weights, labels }: Ntn): Tensor[] {
  let offset = 0;
  const parts = partShapes(shape).map((size) => tf.tensor(weights.slice(offset, (offset += size[0] * size[1])), size));
  return [tf.tensor(labels, [labels.length / shape.labelSize, shape.labelSize]), ...parts];
}

function foldTensors(shape: NtnShape, [labels, theta, gammaLabel, gammaValue, psi, phi]: Tensor[]): FoldedNtn {
  const share = Number(shape.affine);
  return {
    shape,
    matrices: tf.add(tf.matMul(labels!, theta!), tf.mul(gammaValue!, share)),
    biases: tf.mul(tf.add(tf.matMul(labels!, gammaLabel!), psi!), share),
    phi: phi!,
  };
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
  { shape, matrices, biases, phi }: FoldedNtn,
  labelOfBlock: number[],
  values: Tensor,
): [Tensor, Tensor, Tensor] {
  const labels = oneHot(labelOfBlock, matrices.shape[0]!);
  const matrix = tf.reshape(tf.matMul(labels, matrices), [-1, shape.valueSize, shape.slices]);
  const bias = tf.reshape(tf.matMul(labels, biases), [-1, 1, shape.slices]);
  const slices = tf.reshape(tf.add(tf.matMul(values, matrix), bias), [-1, shape.slices]);
  const activated = shape.activation === 'identity' ? slices : tf[shape.activation](slices);
  return [matrix, activated, tf.matMul(activated, phi)];
}

/** A tensor's data, after which it is gone. Data is never returned from `tidy`, which would visit every element. */
function drained(tensor: Tensor): Float32Array {
  const data = tensor.dataSync<'float32'>();
  tensor.dispose();
  return data;
}

/** The caller releases the result with `release`. */
export function fold(ntn: Ntn): FoldedNtn {
  const tensors = tf.tidy(() => {
    const { matrices, biases, phi } = foldTensors(ntn.shape, tensorsOf(ntn));
    return { matrices, biases, phi };
  });
  return { shape: ntn.shape, ...tensors };
}

export function release({ matrices, biases, phi }: FoldedNtn): void {
  tf.dispose([matrices, biases, phi]);
}

export function scoreTriplets(ntn: FoldedNtn, triplets: Triplets): Float32Array {
  if (!triplets.labelOfBlock.length) return new Float32Array();
  return drained(tf.tidy(() => forward(ntn, triplets.labelOfBlock, valuesOf(ntn.shape, triplets))[2]));
}

/** Each activation's derivative, from its output. */
const DERIVATIVES: Record<NtnShape['activation'], (output: Tensor) => Tensor> = {
  tanh: (output) => tf.sub(1, tf.square(output)),
  sigmoid: (output) => tf.sub(output, tf.square(output)),
  identity: (output) => tf.onesLike(output),
};

/**
 * Back-propagates any loss. `slopesAt` gets the scores, and returns the loss's derivative by each. The chain rule is
 * written out because TensorFlow.js's core has no gradients in Node.
 */
export function gradientOf(
  ntn: Ntn,
  triplets: Triplets,
  slopesAt: (scores: Float32Array) => Float32Array,
): NtnGradient {
  const { shape } = ntn;
  const { labelOfBlock, blockLength } = triplets;
  const [values, labels, ...parts] = tf
    .tidy(() => {
      const tensors = tensorsOf(ntn);
      const [l, theta, gammaLabel, , , phi] = tensors as [Tensor, Tensor, Tensor, Tensor, Tensor, Tensor];
      const v = valuesOf(shape, triplets);
      const [matrix, activated, scores] = forward(foldTensors(shape, tensors), labelOfBlock, v);
      const slopes = tf.tensor(slopesAt(scores.dataSync<'float32'>()), [scores.size, 1]);
      // Not a reshaped Φ: WASM caches a product by its second factor's data, whatever shape that is given.
      const byActivated = tf.matMul(slopes, phi, false, true);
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
        tf.matMul(tf.reshape(slopes, [1, -1]), activated),
      ];
    })
    .map(drained);
  const weights = new Float32Array(ntn.weights.length);
  parts.reduce((offset, part) => (weights.set(part, offset), offset + part.length), 0);
  return { weights, labels: labels!, values: values! };
}
