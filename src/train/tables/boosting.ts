import type { Random } from '../../domain/random.js';
import { countBelow } from '../../layout/statistics.js';
import type { Trees } from '../../layout/tables/trees.js';
import { sigmoid } from '../../ml/choice-loss.js';

export interface TreeExample {
  features: Float32Array;
  answer: boolean;
}

export interface BoostingOptions {
  trees: number;
  depth: number;
}

/** Each feature is divided at its quantiles into at most this many bins. */
const BINS = 32;
const QUANTILE_SAMPLE = 2000;
/** The learning rate times the number of trees. */
const TOTAL_STEP = 16;
/** Added to a leaf's curvature, so that a few examples move it little. */
const RIDGE = 8;
/** Each tree sees this share of the features, so that no answer depends on one that real pages may lack. */
const FEATURE_SHARE = 0.4;
/** An example with a smaller error than this is sampled in proportion to its error, and weighted up to match. */
const SMALL_ERROR = 0.1;

function quantiles(examples: readonly TreeExample[], feature: number, random: Random): number[] {
  const values = Float32Array.from({ length: QUANTILE_SAMPLE }, () => random.pick(examples).features[feature]!).sort();
  const distinct = [...new Set(values)];
  const picked = Array.from({ length: BINS - 1 }, (_, i) => values[Math.floor(((i + 1) * values.length) / BINS)]!);
  // A threshold lies half way to the next value, so that rounding cannot change the side that a value falls on.
  return (distinct.length < BINS ? distinct : [...new Set(picked)]).map(
    (value) => (value + (distinct[countBelow(distinct, value, Number) + 1] ?? value + 1)) / 2,
  );
}

/** The examples that one tree is fitted to, with the first two derivatives of each one's loss. */
interface Sample {
  rows: number[];
  gradients: Float32Array;
  curvatures: Float32Array;
}

function bestSplit(bins: Uint8Array, inputs: number, features: number[], { rows, gradients, curvatures }: Sample) {
  const sums = new Float64Array(features.length * BINS * 2);
  let [gradient, curvature] = [0, 0];
  for (const row of rows) {
    const g = gradients[row]!;
    const h = curvatures[row]!;
    gradient += g;
    curvature += h;
    for (let i = 0; i < features.length; i++) {
      const at = 2 * (i * BINS + bins[row * inputs + features[i]!]!);
      sums[at]! += g;
      sums[at + 1]! += h;
    }
  }
  let best = { gain: gradient ** 2 / (curvature + RIDGE), feature: 0, bin: BINS };
  for (const [i, feature] of features.entries()) {
    for (let [bin, g, h] = [0, 0, 0]; bin < BINS - 1; bin++) {
      g += sums[2 * (i * BINS + bin)]!;
      h += sums[2 * (i * BINS + bin) + 1]!;
      const gain = g ** 2 / (h + RIDGE) + (gradient - g) ** 2 / (curvature - h + RIDGE);
      if (gain > best.gain + 1e-6) best = { gain, feature, bin };
    }
  }
  return best;
}

/** Gradient boosting on the logistic loss, with Newton steps and binned features (Chen and Guestrin, 2016). */
export function boost(examples: readonly TreeExample[], { trees, depth }: BoostingOptions, random: Random): Trees {
  const inputs = examples[0]!.features.length;
  const all = Array.from({ length: inputs }, (_, feature) => feature);
  const edges = all.map((feature) => quantiles(examples, feature, random));
  const bins = new Uint8Array(examples.length * inputs);
  for (const [row, { features }] of examples.entries()) {
    for (let feature = 0; feature < inputs; feature++) {
      let bin = 0;
      while (bin < edges[feature]!.length && features[feature]! > edges[feature]![bin]!) bin++;
      bins[row * inputs + feature] = bin;
    }
  }
  const inner = (1 << depth) - 1;
  const features = new Uint8Array(trees * inner);
  const [thresholds, leaves] = [new Float32Array(trees * inner), new Float32Array(trees << depth)];
  const scores = new Float32Array(examples.length);
  const gradients = new Float32Array(examples.length);
  const curvatures = new Float32Array(examples.length);

  for (let tree = 0; tree < trees; tree++) {
    const sampled: number[] = [];
    for (let row = 0; row < examples.length; row++) {
      const probability = sigmoid(scores[row]!);
      const error = Number(examples[row]!.answer) - probability;
      const share = Math.min(1, Math.abs(error) / SMALL_ERROR) / 2;
      if (!random.chance(share)) continue;
      gradients[row] = error / share;
      curvatures[row] = (probability * (1 - probability)) / share;
      sampled.push(row);
    }
    const seen = random.shuffled(all).slice(0, Math.ceil(FEATURE_SHARE * inputs));
    const splitBins = new Uint8Array(inner);
    const grow = (node: number, rows: number[]): void => {
      if (node >= inner) {
        const total = (values: Float32Array): number => rows.reduce((sum, row) => sum + values[row]!, 0);
        leaves[(tree << depth) + node - inner] =
          ((TOTAL_STEP / trees) * total(gradients)) / (total(curvatures) + RIDGE);
        return;
      }
      const { feature, bin } = bestSplit(bins, inputs, seen, { rows, gradients, curvatures });
      features[tree * inner + node] = feature;
      thresholds[tree * inner + node] = edges[feature]![bin] ?? Infinity;
      splitBins[node] = bin;
      const left = rows.filter((row) => bins[row * inputs + feature]! <= bin);
      const right = rows.filter((row) => bins[row * inputs + feature]! > bin);
      grow(2 * node + 1, left);
      grow(2 * node + 2, right);
    };
    grow(0, sampled);
    for (let row = 0; row < examples.length; row++) {
      let node = 0;
      while (node < inner)
        node = 2 * node + 1 + Number(bins[row * inputs + features[tree * inner + node]!]! > splitBins[node]!);
      scores[row]! += leaves[(tree << depth) + node - inner]!;
    }
  }
  return { depth, inputs, features, thresholds, leaves };
}
