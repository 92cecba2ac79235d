import { tf } from '../../../ml/backend.js';
import type { Kernels } from '../../../ml/handwriting/kernels.js';
import { dispatch, type Shader, outputTensor } from './dispatch.js';

// One workgroup runs one direction of one sequence from end to end, with a thread for each unit.

const POSITION = (units: number): string => `
  let word = group.x * size.words + select(step, size.words - 1 - step, group.y == 1);
  let at = (word * 2 + group.y) * ${units} + thread;`;
/** Some drivers' tanh overflows to NaN on large arguments. */
const SQUASH = 'fn squash(x: f32) -> f32 { return tanh(clamp(x, -15.0, 15.0)); }';

const forward = (units: number): Shader => ({
  reads: { inputGates: 'vec4f', recurrent: 'vec4f' },
  writes: { outputs: 'f32', cells: 'f32', gates: 'vec4f', previous: 'f32' },
  sizes: ['words'],
  threads: units,
  declarations: `var<workgroup> state: array<f32, ${units}>; ${SQUASH}`,
  body: `
    var cell = 0.0;
    var output = 0.0;
    for (var step = 0u; step < size.words; step++) {
      ${POSITION(units)}
      previous[(group.y * groups.x * size.words + word) * ${units} + thread] = output;
      state[thread] = output;
      workgroupBarrier();
      var sum = inputGates[at];
      for (var k = 0u; k < ${units}; k++) { sum += state[k] * recurrent[(group.y * ${units} + k) * ${units} + thread]; }
      workgroupBarrier();
      var gate = 1 / (1 + exp(-clamp(sum, vec4f(-30), vec4f(30))));
      gate.z = squash(sum.z);
      cell = gate.y * cell + gate.x * gate.z;
      output = gate.w * squash(cell);
      gates[at] = gate;
      cells[at] = cell;
      outputs[at] = output;
    }`,
});

const backward = (units: number): Shader => ({
  reads: { gates: 'vec4f', cells: 'f32', transposed: 'vec4f', dy: 'f32' },
  writes: { dInputGates: 'vec4f' },
  sizes: ['words'],
  threads: units,
  declarations: `var<workgroup> state: array<vec4f, ${units}>; ${SQUASH}`,
  body: `
    var dCell = 0.0;
    var dGate = vec4f();
    for (var left = size.words; left > 0; left--) {
      let step = left - 1;
      ${POSITION(units)}
      state[thread] = dGate;
      workgroupBarrier();
      var recurrentSum = vec4f();
      for (var k = 0u; k < ${units}; k++) { recurrentSum += state[k] * transposed[(group.y * ${units} + k) * ${units} + thread]; }
      workgroupBarrier();
      let dOutput = dy[at] + recurrentSum.x + recurrentSum.y + recurrentSum.z + recurrentSum.w;
      let gate = gates[at];
      let squashed = squash(cells[at]);
      var before = 0.0;
      if (step > 0) { before = cells[select(at - ${2 * units}, at + ${2 * units}, group.y == 1)]; }
      let d = dCell + dOutput * gate.w * (1 - squashed * squashed);
      dGate = vec4f(d * gate.z, d * before, 0, dOutput * squashed) * gate * (1 - gate);
      dGate.z = d * gate.x * (1 - gate.z * gate.z);
      dCell = d * gate.y;
      dInputGates[at] = dGate;
    }`,
});

const shaders = new Map<number, { forward: Shader; backward: Shader }>();

function shadersFor(units: number) {
  if (!shaders.has(units)) shaders.set(units, { forward: forward(units), backward: backward(units) });
  return shaders.get(units)!;
}

export const lstm: Kernels['lstm'] = (inputGates, recurrent) => {
  const [sequences, words] = inputGates.shape as [number, number, number];
  const units = recurrent.shape[1]!;
  const state = {
    outputs: outputTensor([sequences, words, 2 * units]),
    cells: outputTensor([sequences, words, 2 * units]),
    gates: outputTensor(inputGates.shape),
    previous: outputTensor([2, sequences * words, units]),
  };
  dispatch(shadersFor(units).forward, [inputGates, recurrent, ...Object.values(state)], [words], [sequences, 2]);
  return state;
};

export const lstmBack: Kernels['lstmBack'] = (gates, cells, recurrent, dy) => {
  const [sequences, words] = dy.shape as [number, number, number];
  const units = recurrent.shape[1]!;
  const transposed = tf.transpose(tf.reshape(recurrent, [2, units, units, 4]), [0, 2, 1, 3]);
  const dInputGates = outputTensor(gates.shape);
  dispatch(shadersFor(units).backward, [gates, cells, transposed, dy, dInputGates], [words], [sequences, 2]);
  return dInputGates;
};
