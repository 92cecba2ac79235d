// Prints the small network's numbers as JSON. It is a process of its own, because Dawn cannot run inside Jest.
import { tf, useInferenceBackend } from '../../../dist/ml/backend.js';
import { useGpu } from '../../../dist/train/handwriting/gpu/use-gpu.js';
import { Optimiser } from '../../../dist/train/handwriting/optimiser.js';
import { smallNetwork } from './small-network.mjs';

await (process.argv[2] === 'gpu' ? useGpu() : useInferenceBackend());
const { weights, loss } = smallNetwork();
const { grads } = tf.variableGrads(loss, weights.trainable(''));
const numbers = { losses: [] };
for (const [name, variable] of weights.variables)
  numbers[name] = [...(await (grads[variable.name] ?? variable).data())];
const optimiser = new Optimiser(weights.trainable(''), new Map());
for (let step = 0; step < 3; step++) numbers.losses.push(...(await optimiser.update(loss, 1e-3, step).data()));
console.log(JSON.stringify(numbers));
