import type { Tensor, Tensor4D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import { ctc } from './ctc.js';
import { ADAM_EPSILON, MEAN_DECAY, RUNNING_WEIGHT, SQUARE_DECAY, VARIANCE_EPSILON } from './kernel-constants.js';
import type { Kernels, Stride } from './kernels.js';
import { lstm, lstmBack } from './lstm.js';

const asRows = (x: Tensor): Tensor => tf.reshape(x, [-1, x.shape.at(-1)!]);

/** One matrix product for each position of the filter, because the WASM back end has no kernel for this. */
function filterGradient(x: Tensor4D, filter: Tensor4D, stride: Stride, dy: Tensor4D): Tensor {
  const { padInfo, outHeight, outWidth } = tf.backend_util.computeConv2DInfo(x.shape, filter.shape, stride, 1, 'same');
  const [rows, columns, inputs] = filter.shape;
  const padded = tf.pad(x, [
    [0, 0],
    [padInfo.top, padInfo.bottom],
    [padInfo.left, padInfo.right],
    [0, 0],
  ]);
  const byChannel = tf.transpose(asRows(dy));
  const taps = Array.from({ length: rows * columns }, (_, tap) =>
    tf.tidy(() => {
      const [row, column] = [Math.floor(tap / columns), tap % columns];
      const end = [x.shape[0], row + (outHeight - 1) * stride[0] + 1, column + (outWidth - 1) * stride[1] + 1, inputs];
      const seen = tf.stridedSlice(padded, [0, row, column, 0], end, [1, ...stride, 1]);
      return tf.transpose(tf.matMul(byChannel, asRows(seen)));
    }),
  );
  return tf.reshape(tf.stack(taps), filter.shape);
}

/** For the back ends whose tensors can be read synchronously: WASM and native TensorFlow. */
export const portableKernels: Kernels = {
  convolve: (x, filter, stride) => tf.conv2d(x, filter, stride, 'same'),

  convolveBack: (x, filter, stride, dy) => [
    // At stride 1 this is a plain convolution with the flipped filter, which WASM runs ten times as fast.
    stride[0] * stride[1] === 1
      ? tf.conv2d(dy, tf.transpose(tf.reverse(filter, [0, 1]), [0, 1, 3, 2]), 1, 'same')
      : tf.conv2dTranspose(dy, filter, x.shape, stride, 'same'),
    filterGradient(x, filter, stride, dy),
  ],

  normalise(x, { affine, running, residual, relu }) {
    const { mean, variance } = tf.moments(asRows(x), 0);
    running.assign(tf.add(tf.mul(running, 1 - RUNNING_WEIGHT), tf.mul(tf.stack([mean, variance]), RUNNING_WEIGHT)));
    const inverse = tf.rsqrt(tf.add(variance, VARIANCE_EPSILON));
    const [scale, shift] = tf.unstack(affine);
    const scaled = tf.add(tf.mul(tf.sub(x, mean), tf.mul(inverse, scale!)), shift!);
    const summed = residual ? tf.add(scaled, residual) : scaled;
    return { y: relu ? tf.relu(summed) : summed, moments: tf.stack([mean, inverse]) };
  },

  normaliseBack(x, y, moments, affine, relu, dy) {
    const [mean, inverse] = tf.unstack(moments);
    const passed = relu ? tf.mul(dy, tf.step(y)) : tf.clone(dy);
    const standard = tf.mul(tf.sub(x, mean!), inverse!);
    const [dScale, dShift] = [tf.sum(asRows(tf.mul(passed, standard)), 0), tf.sum(asRows(passed), 0)];
    const shared = tf.div(tf.add(tf.mul(standard, dScale), dShift), x.size / mean!.size);
    const dx = tf.mul(tf.sub(passed, shared), tf.mul(tf.unstack(affine)[0]!, inverse!));
    return [dx, tf.stack([dScale, dShift]), passed];
  },

  lstm,
  lstmBack,
  ctc,

  adam(weight, gradient, moments, rates) {
    const [step, kept] = rates.dataSync();
    const [values, gradients, state] = [weight, gradient, moments].map((tensor) => tensor.dataSync().slice());
    for (let i = 0, j = weight.size; i < weight.size; i++, j++) {
      state![i] = MEAN_DECAY * state![i]! + (1 - MEAN_DECAY) * gradients![i]!;
      state![j] = SQUARE_DECAY * state![j]! + (1 - SQUARE_DECAY) * gradients![i]! ** 2;
      values![i] = kept! * values![i]! - (step! * state![i]!) / (Math.sqrt(state![j]!) + ADAM_EPSILON);
    }
    weight.assign(tf.tensor(values!, weight.shape));
    moments.assign(tf.tensor(state!, moments.shape));
  },
};
