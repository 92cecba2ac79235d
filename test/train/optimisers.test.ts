import { expect, test } from '@jest/globals';
import { Random } from '../../src/domain/random.js';
import { trainCbow } from '../../src/train/fitting/cbow.js';
import { addChoiceGradient } from '../../src/ml/choice-loss.js';
import { minimise } from '../../src/train/fitting/lbfgs.js';

test('L-BFGS finds the bottom of the Rosenbrock valley', () => {
  const rosenbrock = ([x, y]) => ({
    value: (1 - x) ** 2 + 100 * (y - x * x) ** 2,
    gradient: Float32Array.of(-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)),
  });
  const [x, y] = minimise(rosenbrock, Float32Array.of(-1.2, 1), 100);
  expect(x).toBeCloseTo(1, 2);
  expect(y).toBeCloseTo(1, 2);
});

test('CBOW puts words that share contexts together', () => {
  const random = new Random(1);
  const sentences = Array.from({ length: 400 }, () =>
    random.chance(0.5)
      ? ['filed', random.pick(['june', 'july']), 'year']
      : ['rated', random.pick(['volts', 'watts']), 'max'],
  );
  const vectors = trainCbow(sentences, 16, random);
  const cosine = (...words) => {
    const [a, b] = words.map((word) => vectors.get(word));
    return a.reduce((sum, x, i) => sum + x * b[i], 0) / Math.hypot(...a) / Math.hypot(...b);
  };
  expect(cosine('june', 'july')).toBeGreaterThan(cosine('june', 'volts') + 0.3);
});

test.each([
  ['one value against the rest and abstaining', { exclusive: true, right: [[0]], wrong: [1, 2] }, [-0.75, 0.25, 0.25]],
  ['abstaining where the field is absent', { exclusive: true, right: [], wrong: [0, 1, 2] }, [0.25, 0.25, 0.25]],
  ['each value on its own, with one left out', { exclusive: false, right: [[0]], wrong: [1] }, [-0.5, 0.5, 0]],
])('the loss learns %s', (_, target, expected) => {
  const slopes = new Float32Array(3);
  addChoiceGradient(target, new Float32Array(3), slopes);
  expect([...slopes]).toEqual(expected);
});
