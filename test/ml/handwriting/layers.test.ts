import { beforeAll, expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { tf, useInferenceBackend } from '../../../dist/ml/backend.js';
import { toOnnx, weightsIn } from '../../../dist/ml/handwriting/onnx-export.js';
import { runOnStrips } from '../../../dist/ml/handwriting/model-files.js';
import { openSession } from '../../../dist/ml/onnx-session.js';
import { packagePath } from '../../../src/domain/package-path.js';
import { TRAINING, smallNetwork } from './small-network.mjs';

beforeAll(useInferenceBackend);

test('every weight’s gradient agrees with finite differences', () => {
  const { weights, loss } = smallNetwork();
  const { grads } = tf.variableGrads(loss, weights.trainable(''));
  for (const [name, variable] of weights.variables) {
    if (!variable.trainable) continue;
    const [start, length] = [tf.clone(variable), tf.norm(grads[variable.name]).dataSync()[0]];
    const step = 0.004 / Math.max(1, length);
    const [ahead, behind] = [step, -step].map((by) =>
      tf.tidy(() => {
        variable.assign(tf.add(start, tf.mul(grads[variable.name], by / length)));
        return loss().dataSync()[0];
      }),
    );
    variable.assign(start);
    expect([name, (ahead - behind) / (2 * step) / length]).toEqual([name, expect.closeTo(1, 1)]);
  }
});

test('inference gives what training does, once the running moments have settled', () => {
  const { trunk, strips } = smallNetwork();
  const frames = (learning?) => tf.tidy(() => trunk.apply(strips, learning));
  const gap = () => tf.max(tf.abs(tf.sub(frames(), frames(TRAINING)))).dataSync()[0];
  expect(gap()).toBeGreaterThan(0.5);
  for (let pass = 0; pass < 220; pass++) frames(TRAINING).dispose();
  expect(gap()).toBeLessThan(0.02);
});

test('the trunk that is exported to ONNX gives what its definition does', async () => {
  const { weights, trunk, strips } = smallNetwork();
  for (let pass = 0; pass < 20; pass++) tf.tidy(() => void trunk.apply(strips, TRAINING));
  const onnx = toOnnx('words', await weights.values());
  // The export rounds the large weights, so the definition gets the rounded ones too.
  for (const [name, { shape, values }] of weightsIn(onnx)) weights.variables.get(name).assign(tf.tensor(values, shape));
  const [defined, exported] = [trunk.apply(strips), await runOnStrips(await openSession(onnx), strips)];
  expect(exported.shape).toEqual(defined.shape);
  expect(tf.max(defined).dataSync()[0]).toBeGreaterThan(0.5);
  expect(Math.max(...defined.dataSync().map((value, i) => Math.abs(value - exported.values[i])))).toBeLessThan(1e-4);
});

// Set FACTLOOM_TEST_GPU=1 after `npm install --no-save webgpu`. A recent Mesa's software Vulkan driver will do.
(process.env.FACTLOOM_TEST_GPU ? test : test.skip)(
  'the GPU kernels give the portable kernels’ gradients and updates',
  () => {
    const script = packagePath('test/ml/handwriting/check-numbers.mjs');
    const [cpu, gpu] = ['cpu', 'gpu'].map((on) =>
      JSON.parse(String(execFileSync(process.execPath, [script, on], { maxBuffer: 2 ** 26 }))),
    );
    for (const [name, values] of Object.entries<number[]>(cpu)) {
      const error = Math.hypot(...values.map((value, i) => value - gpu[name][i])) / Math.hypot(...values);
      expect([name, error]).toEqual([name, expect.closeTo(0, 2)]);
    }
    expect(gpu.losses[2]).toBeLessThan(gpu.losses[0]);
  },
  300_000,
);
