import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import { sigmoid } from '../choice-loss.js';
import type { Kernels } from './kernels.js';

function product(rows: Float32Array, matrix: Tensor): Float32Array {
  const [length] = matrix.shape as [number];
  const result = tf.tidy(() => tf.matMul(tf.tensor2d(rows, [rows.length / length, length]), matrix));
  const values = result.dataSync<'float32'>();
  result.dispose();
  return values;
}

/** It takes half the time of `Math.tanh`. */
const tanh = (x: number): number => 2 * sigmoid(2 * x) - 1;

/** The second direction reads from the last word to the first. */
const wordAt = (step: number, direction: number, words: number): number => (direction ? words - 1 - step : step);

export const lstm: Kernels['lstm'] = (inputGates, recurrent) => {
  const [sequences, words] = inputGates.shape as [number, number, number];
  const units = recurrent.shape[1]!;
  const gates = inputGates.dataSync<'float32'>().slice();
  const [outputs, cells, previous] = [0, 1, 2].map(() => new Float32Array(gates.length / 4));
  tf.unstack(recurrent).forEach((matrix, direction) => {
    const [output, cell] = [new Float32Array(sequences * units), new Float32Array(sequences * units)];
    for (let step = 0; step < words; step++) {
      const recurrentSum = product(output, matrix);
      for (let sequence = 0, i = 0; sequence < sequences; sequence++) {
        const word = sequence * words + wordAt(step, direction, words);
        previous!.set(output.subarray(i, i + units), (direction * sequences * words + word) * units);
        for (let at = (word * 2 + direction) * units, end = i + units; i < end; i++, at++) {
          const input = (gates[4 * at] = sigmoid(gates[4 * at]! + recurrentSum[4 * i]!));
          const forget = (gates[4 * at + 1] = sigmoid(gates[4 * at + 1]! + recurrentSum[4 * i + 1]!));
          const candidate = (gates[4 * at + 2] = tanh(gates[4 * at + 2]! + recurrentSum[4 * i + 2]!));
          const outputGate = (gates[4 * at + 3] = sigmoid(gates[4 * at + 3]! + recurrentSum[4 * i + 3]!));
          cells![at] = cell[i] = forget * cell[i]! + input * candidate;
          outputs![at] = output[i] = outputGate * tanh(cell[i]!);
        }
      }
    }
  });
  return {
    outputs: tf.tensor(outputs!, [sequences, words, 2 * units]),
    cells: tf.tensor(cells!, [sequences, words, 2 * units]),
    gates: tf.tensor(gates, inputGates.shape),
    previous: tf.tensor(previous!, [2, sequences * words, units]),
  };
};

export const lstmBack: Kernels['lstmBack'] = (gateTensor, cellTensor, recurrent, dy) => {
  const [sequences, words] = dy.shape as [number, number, number];
  const units = recurrent.shape[1]!;
  const [gates, cells, dOutputs] = [gateTensor.dataSync(), cellTensor.dataSync(), dy.dataSync()];
  const dInputGates = new Float32Array(gates.length);
  tf.unstack(tf.transpose(recurrent, [0, 2, 1])).forEach((matrix, direction) => {
    const [dGates, dCell] = [new Float32Array(sequences * units * 4), new Float32Array(sequences * units)];
    const back = (direction ? 2 : -2) * units;
    for (let step = words - 1; step >= 0; step--) {
      const recurrentSum = product(dGates, matrix);
      for (let sequence = 0, i = 0; sequence < sequences; sequence++) {
        const first = ((sequence * words + wordAt(step, direction, words)) * 2 + direction) * units;
        for (let at = first; at < first + units; i++, at++) {
          const input = gates[4 * at]!;
          const forget = gates[4 * at + 1]!;
          const candidate = gates[4 * at + 2]!;
          const output = gates[4 * at + 3]!;
          const dOutput = dOutputs[at]! + recurrentSum[i]!;
          const squashed = tanh(cells[at]!);
          const d = dCell[i]! + dOutput * output * (1 - squashed ** 2);
          dGates[4 * i] = d * candidate * input * (1 - input);
          dGates[4 * i + 1] = step ? d * cells[at + back]! * forget * (1 - forget) : 0;
          dGates[4 * i + 2] = d * input * (1 - candidate ** 2);
          dGates[4 * i + 3] = dOutput * squashed * output * (1 - output);
          dCell[i] = d * forget;
        }
        dInputGates.set(dGates.subarray(4 * (i - units), 4 * i), 4 * first);
      }
    }
  });
  return tf.tensor(dInputGates, gateTensor.shape);
};
