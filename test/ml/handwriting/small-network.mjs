// Every layer and loss of the handwriting network, small enough to check number by number.
import { Random } from '../../../dist/domain/random.js';
import { tf } from '../../../dist/ml/backend.js';
import { sum } from '../../../dist/ml/handwriting/differentiable.js';
import { CTC_ROW } from '../../../dist/ml/handwriting/kernel-constants.js';
import { BidirectionalLstm, Dense } from '../../../dist/ml/handwriting/layers.js';
import { classLoss, ctcLoss, binaryLoss } from '../../../dist/train/handwriting/losses.js';
import { Trunk } from '../../../dist/ml/handwriting/trunk.js';
import { Weights } from '../../../dist/ml/handwriting/weights.js';
import { WORD_FEATURES, wordFeatures } from '../../../dist/ml/handwriting/word-features.js';

export const TRAINING = { dropout: (x) => x };

export function smallNetwork() {
  const random = new Random(1);
  const weights = new Weights(new Map(), () => random.next());
  const trunk = new Trunk(weights, 'reader/trunk', { width: 4, blocks: [1, 1, 1, 2], span: 3 });
  const widen = new Dense(weights, 'widen', trunk.channels, 256, 'relu');
  const letters = new Dense(weights, 'letters', 256, 96, 'linear');
  const word = new Dense(weights, 'word', WORD_FEATURES, 8, 'linear');
  const lstm = new BidirectionalLstm(weights, 'lstm', 8);
  const strips = { count: 2, width: 48, values: Float32Array.from({ length: 2 * 48 * 48 }, () => random.next()) };
  // A doubled letter, a word too long for its frames, and frames without letters.
  const rows = [
    [0, 6, 3, 5, 5, 9],
    [6, 2, 3, 7, 8, 9],
    [8, 4, 0],
    [12, 4, 1, 70],
    [16, 3, 2, 3, 4],
    [19, 5, 2, 9, 8],
  ];
  const spellings = new Int32Array(8 * CTC_ROW);
  rows.forEach((row, i) => spellings.set(row, i * CTC_ROW));
  const ranges = rows.map(([start, frames]) => ({ start, frames }));
  const probabilities = Float32Array.from({ length: 24 * 96 }, () => random.next() ** 20 / 4);
  const truths = Float32Array.from({ length: 48 }, (_, i) => i % 2);

  function loss() {
    const frames = widen.apply(trunk.apply(strips, TRAINING));
    const tags = lstm.apply(word.apply(wordFeatures(frames, tf.tensor(probabilities, [24, 96]), ranges, 2)));
    return [
      ctcLoss(letters.apply(frames), spellings, 6),
      classLoss(tags, Int32Array.of(1, 2, -1, 4, 7, 0), (index) => 1 + index),
      binaryLoss(tags, truths, new Float32Array(48).fill(2)),
    ].reduce(sum);
  }
  return { weights, trunk, strips, loss };
}
