import type { Random } from '../domain/random.js';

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

/**
 * The network for scoring: each label's l is multiplied into Θ and Γ, which leaves a small matrix and a bias per label.
 * A few loops over these cost less than loading TensorFlow.js would. Training uses `ntn-gradient.ts`.
 */
export interface FoldedNtn {
  shape: NtnShape;
  /** Per label and slice, the weights of v and then the bias. */
  rows: Float32Array;
  phi: Float32Array;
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

/** Θ, Γ's label half, Γ's value half, Ψ and Φ, each with its rows and columns. */
export function partsOf({ shape, weights }: Ntn): { weights: Float32Array; size: [number, number] }[] {
  let offset = 0;
  return partShapes(shape).map((size) => ({ weights: weights.subarray(offset, (offset += size[0] * size[1])), size }));
}

export function foldLabels(ntn: Ntn): FoldedNtn {
  const { shape, labels } = ntn;
  const { labelSize, valueSize, slices } = shape;
  const [theta, gammaLabel, gammaValue, psi, phi] = partsOf(ntn).map(({ weights }) => weights);
  const share = Number(shape.affine);
  const rows = new Float32Array((labels.length / labelSize) * slices * (valueSize + 1));
  for (let l = 0, at = 0; l < labels.length; l += labelSize) {
    for (let slice = 0; slice < slices; slice++) {
      for (let v = 0; v < valueSize; v++) {
        let weight = share * gammaValue![v * slices + slice]!;
        for (let i = 0; i < labelSize; i++) weight += labels[l + i]! * theta![(i * valueSize + v) * slices + slice]!;
        rows[at++] = weight;
      }
      let bias = psi![slice]!;
      for (let i = 0; i < labelSize; i++) bias += labels[l + i]! * gammaLabel![i * slices + slice]!;
      rows[at++] = share * bias;
    }
  }
  return { shape, rows, phi: phi!.slice() };
}

function activated(activation: NtnShape['activation'], x: number): number {
  if (activation === 'identity') return x;
  // Math.exp is quicker than Math.tanh.
  return activation === 'tanh' ? 1 - 2 / (Math.exp(2 * x) + 1) : 1 / (1 + Math.exp(-x));
}

/** The score of (label, is, value). */
export function scoreOf({ shape, rows, phi }: FoldedNtn, label: number, value: Float32Array): number {
  const { valueSize, slices, activation } = shape;
  let score = 0;
  for (let slice = 0, at = label * slices * (valueSize + 1); slice < slices; slice++, at += valueSize + 1) {
    let sum = rows[at + valueSize]!;
    let i = 0;
    // V8 does not unroll a loop, and each addition would wait for the one before.
    for (; i + 4 <= valueSize; i += 4) {
      sum +=
        rows[at + i]! * value[i]! +
        rows[at + i + 1]! * value[i + 1]! +
        (rows[at + i + 2]! * value[i + 2]! + rows[at + i + 3]! * value[i + 3]!);
    }
    for (; i < valueSize; i++) sum += rows[at + i]! * value[i]!;
    score += phi[slice]! * activated(activation, sum);
  }
  return score;
}

export function scoreTriplets(ntn: FoldedNtn, { labelOfBlock, blockLength, values }: Triplets): Float32Array {
  const { valueSize } = ntn.shape;
  return new Float32Array(labelOfBlock.length * blockLength).map((_, i) =>
    scoreOf(ntn, labelOfBlock[Math.floor(i / blockLength)]!, values.subarray(i * valueSize, (i + 1) * valueSize)),
  );
}
