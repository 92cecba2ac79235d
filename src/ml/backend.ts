import { createRequire } from 'node:module';
import type * as Tf from '@tensorflow/tfjs-core';

// Both packages are CommonJS. `import` would scan their megabytes for export names first, which doubles a cold start.
const require = createRequire(import.meta.url);
export const tf = require('@tensorflow/tfjs-core') as typeof Tf;

/** WASM runs on every machine, and gives the same results everywhere. */
export async function useInferenceBackend(): Promise<void> {
  tf.enableProdMode();
  require('@tensorflow/tfjs-backend-wasm');
  await tf.setBackend('wasm');
}

/** Native TensorFlow where the optional package is installed and runs, else WASM. Returns the back end's name. */
export async function useTrainingBackend(): Promise<string> {
  tf.enableProdMode();
  try {
    require('@tensorflow/tfjs-node');
    await tf.setBackend('tensorflow');
    // On Node 23 and later it loads, and then throws at its first kernel (tensorflow/tfjs#8609).
    tf.tidy(() => void tf.reshape(tf.matMul([[1]], [[1]]), [1]).dataSync());
  } catch {
    await useInferenceBackend();
  }
  return tf.getBackend();
}
