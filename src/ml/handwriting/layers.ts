import type { Tensor, Tensor4D, Variable } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import { differentiable } from './differentiable.js';
import { VARIANCE_EPSILON } from './kernel-constants.js';
import { kernels, type Stride } from './kernels.js';
import type { Weights } from './weights.js';

/** Passed to a network during training only. The network then normalises by the batch and applies dropout. */
export interface TrainingMode {
  dropout(x: Tensor): Tensor;
}

interface ConvolutionShape {
  size: [number, number];
  inputs: number;
  outputs: number;
  stride?: Stride;
  /** Without a ReLU. */
  linear?: boolean;
  /** The normalisation's starting scale. */
  scale?: number;
}

/** A convolution, batch normalisation, an optional residual, and a ReLU. */
export class Convolution {
  private readonly filter: Variable;
  private readonly affine: Variable;
  private readonly running: Variable;
  private readonly stride: Stride;
  private readonly relu: boolean;

  constructor(weights: Weights, name: string, { size, inputs, outputs, stride, linear, scale = 1 }: ConvolutionShape) {
    const deviation = (size[0] * size[1] * inputs) ** -0.5;
    this.filter = weights.declare(`${name}/filter`, [...size, inputs, outputs], (_, noise) => noise * deviation);
    this.affine = weights.declare(`${name}/affine`, [2, outputs], (i) => (i < outputs ? scale : 0));
    this.running = weights.declare(`${name}/running`, [2, outputs], (i) => (i < outputs ? 0 : 1), false);
    this.stride = stride ?? [1, 1];
    this.relu = !linear;
  }

  apply(x: Tensor, training?: TrainingMode, residual?: Tensor): Tensor {
    return training ? this.train(x as Tensor4D, residual) : tf.tidy(() => this.infer(x as Tensor4D, residual));
  }

  /** The normalisation is multiplied into the filter. Only the feature cache needs this: reading uses ONNX. */
  private infer(x: Tensor4D, residual?: Tensor): Tensor {
    const [[scale, shift], [mean, variance]] = [tf.unstack(this.affine), tf.unstack(this.running)];
    const gain = tf.mul(scale!, tf.rsqrt(tf.add(variance!, VARIANCE_EPSILON)));
    const [filter, bias] = [tf.mul<Tensor4D>(this.filter, gain), tf.sub(shift!, tf.mul(mean!, gain))];
    const activation = this.relu && !residual ? 'relu' : 'linear';
    const y = tf.fused.conv2d({ x, filter, bias, strides: this.stride, pad: 'same', activation });
    return residual ? tf.relu(tf.add(y, residual)) : y;
  }

  private train(input: Tensor4D, residual?: Tensor): Tensor {
    const { filter, affine, running, stride, relu } = this;
    const inputs = residual ? [input, filter, affine, residual] : [input, filter, affine];
    return differentiable(inputs, () => {
      const convolved = kernels.convolve(input, filter as Tensor4D, stride);
      const normalised = kernels.normalise(convolved, { affine, running, residual, relu });
      return {
        value: normalised.y,
        kept: [input, convolved, normalised.y, normalised.moments],
        back: (dy, [x, raw, y, moments]) =>
          tf.tidy(() => {
            const [dRaw, dAffine, dResidual] = kernels.normaliseBack(raw, y, moments, affine, relu, dy);
            const [dx, dFilter] = kernels.convolveBack(x, filter as Tensor4D, stride, dRaw as Tensor4D);
            return [dx!, dFilter!, dAffine!, dResidual!].slice(0, inputs.length);
          }),
      };
    });
  }
}

/** A fully connected layer on the last axis. */
export class Dense {
  private readonly matrix: Variable;
  private readonly bias: Variable;

  constructor(
    weights: Weights,
    name: string,
    private readonly inputs: number,
    private readonly outputs: number,
    private readonly activation: 'relu' | 'linear',
    bias: (output: number) => number = () => 0,
  ) {
    const deviation = ((activation === 'relu' ? 2 : 0.5) / inputs) ** 0.5;
    this.matrix = weights.declare(`${name}/matrix`, [inputs, outputs], (_, noise) => noise * deviation);
    this.bias = weights.declare(`${name}/bias`, [outputs], bias);
  }

  apply(x: Tensor): Tensor {
    const { matrix, bias, inputs, outputs, activation } = this;
    return differentiable([x, matrix, bias], () => {
      const a = tf.reshape(x, [-1, inputs]);
      const product = tf.fused.matMul({ a, b: matrix, bias, activation });
      return {
        value: tf.reshape(product, [...x.shape.slice(0, -1), outputs]),
        kept: [a, product],
        back: (dy, [rows, y]) =>
          tf.tidy(() => {
            const flat = tf.reshape(dy, y.shape);
            const d = activation === 'relu' ? tf.mul(flat, tf.step(y)) : flat;
            const dx = tf.reshape(tf.matMul(d, tf.transpose(matrix)), x.shape);
            return [dx, tf.matMul(tf.transpose(rows), d), tf.sum(d, 0)];
          }),
      };
    });
  }
}

/** Reads [sequences, words, width] in both directions, with half the width for each. */
export class BidirectionalLstm {
  /** The inputs' contribution to the gates. */
  private readonly inputGates: Dense;
  private readonly recurrent: Variable;

  constructor(weights: Weights, name: string, width: number) {
    const units = width / 2;
    // The forget gates start open, so that early gradients reach far back.
    this.inputGates = new Dense(weights, `${name}/drive`, width, 4 * width, 'linear', (gate) => Number(gate % 4 === 1));
    const deviation = (0.5 / units) ** 0.5;
    this.recurrent = weights.declare(`${name}/recurrent`, [2, units, 4 * units], (_, noise) => noise * deviation);
  }

  apply(x: Tensor): Tensor {
    const { recurrent } = this;
    const inputGates = this.inputGates.apply(x);
    return differentiable([inputGates, recurrent], () => {
      const state = kernels.lstm(inputGates, recurrent);
      return {
        value: state.outputs,
        kept: [state.gates, state.cells, state.previous],
        back: (dy, [gates, cells, previous]) =>
          tf.tidy(() => {
            const dInputGates = kernels.lstmBack(gates, cells, recurrent, dy);
            const byDirection = tf.transpose(tf.reshape(dInputGates, [-1, 2, recurrent.shape[2]!]), [1, 0, 2]);
            return [dInputGates, tf.matMul(tf.transpose(previous, [0, 2, 1]), byDirection)];
          }),
      };
    });
  }
}
