import { beforeAll, expect, test } from '@jest/globals';
import { Random } from '../../src/domain/random.js';
import { tf, useInferenceBackend } from '../../src/ml/backend.js';
import { gradientOf } from '../../src/ml/ntn-gradient.js';
import { foldLabels, initialWeights, scoreTriplets } from '../../src/ml/ntn.js';

beforeAll(useInferenceBackend);

const scores = (ntn, triplets) => scoreTriplets(foldLabels(ntn), triplets);

test('a score is Φᵀ tanh(lᵀ Θ v + Γ [l; v] + Ψ)', () => {
  const shape = { labelSize: 1, valueSize: 2, slices: 1, activation: 'tanh', affine: true };
  const [theta, gamma, psi, phi] = [[0.5, -0.25], [0.1, 0.2, 0.3], -0.4, 3];
  const ntn = { shape, labels: Float32Array.of(7, 2), weights: Float32Array.of(...theta, ...gamma, psi, phi) };
  const triplets = { labelOfBlock: [1], blockLength: 1, values: Float32Array.of(1, 3) };
  const bilinear = 2 * (0.5 * 1 - 0.25 * 3);
  expect(scores(ntn, triplets)[0]).toBeCloseTo(3 * Math.tanh(bilinear + 0.1 * 2 + 0.2 * 1 + 0.3 * 3 - 0.4), 5);
  expect(scores({ ...ntn, shape: { ...shape, affine: false } }, triplets)[0]).toBeCloseTo(3 * Math.tanh(bilinear), 5);
});

test.each(['tanh', 'sigmoid', 'identity'].flatMap((activation) => [true, false].map((affine) => [activation, affine])))(
  'training scores as reading does, and its gradient agrees with finite differences: %s, affine %s',
  (activation, affine) => {
    const random = new Random(1);
    const draw = (length) => Float32Array.from({ length }, () => random.between(-1, 1));
    const shape = { labelSize: 3, valueSize: 5, slices: 2, activation, affine };
    const ntn = { shape, labels: draw(9), weights: initialWeights(shape, random) };
    const triplets = { labelOfBlock: [2, 0, 2], blockLength: 2, values: draw(30) };
    const slopes = draw(6);
    const loss = () => scores(ntn, triplets).reduce((sum, score, i) => sum + score * slopes[i], 0);
    const tensorsBefore = tf.memory().numTensors;
    const gradient = gradientOf(ntn, triplets, (trained) => {
      scores(ntn, triplets).forEach((score, i) => expect(trained[i]).toBeCloseTo(score, 5));
      return slopes;
    });

    for (const [name, array] of Object.entries({ weights: ntn.weights, labels: ntn.labels, values: triplets.values })) {
      array.forEach((start, i) => {
        const [above, below] = [0.01, -0.01].map((step) => ((array[i] = start + step), loss()));
        array[i] = start;
        expect(gradient[name][i]).toBeCloseTo((above - below) / 0.02, 2);
      });
    }
    expect(tf.memory().numTensors).toBe(tensorsBefore);
  },
);
