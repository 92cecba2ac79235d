import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { FactloomError } from '../../../domain/errors.js';
import { tf } from '../../../ml/backend.js';
import { ADAM_EPSILON, MEAN_DECAY, SQUARE_DECAY } from '../../../ml/handwriting/kernel-constants.js';
import { type Kernels, kernels } from '../../../ml/handwriting/kernels.js';
import { importForTraining } from '../optional-package.js';
import { convolve, convolveBack } from './convolution.js';
import { ctc } from './ctc.js';
import { dispatchEach, DISPATCHES_PER_SUBMIT, elementwise } from './dispatch.js';
import { lstm, lstmBack } from './lstm.js';
import { normalise, normaliseBack } from './normalisation.js';

const ADAM = elementwise({
  reads: { gradient: 'f32', rates: 'f32' },
  writes: { weight: 'f32', moments: 'f32' },
  sizes: [],
  body: `
    let mean = mix(gradient[i], moments[i], ${MEAN_DECAY});
    let square = mix(gradient[i] * gradient[i], moments[size.count + i], ${SQUARE_DECAY});
    moments[i] = mean;
    moments[size.count + i] = square;
    weight[i] = rates[1] * weight[i] - rates[0] * mean / (sqrt(square) + ${ADAM_EPSILON});`,
});
const adam: Kernels['adam'] = (weight, gradient, moments, rates) =>
  dispatchEach(ADAM, [gradient, rates, weight, moments], weight.size);

/** Moves TensorFlow.js to WebGPU, through Dawn. Returns the adapter's name. */
export async function useGpu(): Promise<string> {
  const { create, globals } = await importForTraining<{ create(options: string[]): GPU; globals: object }>('webgpu');
  Object.assign(globalThis, globals);
  const gpu = create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    throw new FactloomError('BAD_INPUT', 'WebGPU found no graphics adapter. Install its driver, or leave out --gpu.');
  }
  // The back end looks for WebGPU where a browser keeps it, at the moment when it is loaded.
  Object.defineProperty(globalThis, 'navigator', { value: { gpu }, configurable: true });
  await importForTraining('@tensorflow/tfjs-backend-webgpu');
  tf.enableProdMode();
  tf.env().set('WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE', DISPATCHES_PER_SUBMIT);
  await tf.setBackend('webgpu');
  // WebGPU skips a command that fails and carries on, which would train on garbage.
  (tf.backend() as WebGPUBackend).device.onuncapturederror = ({ error }) => {
    throw new FactloomError('INTERNAL', `The GPU failed: ${error.message}`);
  };
  const gpuKernels: Kernels = { convolve, convolveBack, normalise, normaliseBack, lstm, lstmBack, ctc, adam };
  Object.assign(kernels, gpuKernels);
  return (adapter as unknown as { info: GPUAdapterInfo }).info.device;
}
