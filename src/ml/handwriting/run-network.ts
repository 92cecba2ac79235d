import type { InferenceSession } from 'onnxruntime-node';
import { Tensor } from '../onnx-session.js';
import { shapeOf, type Strips } from './strips.js';

/** Runs an exported network. The shape of its result is [strips, 1, frames, channels]. */
export async function runOnStrips(session: InferenceSession, strips: Strips) {
  const { frames } = await session.run({ strips: new Tensor('float32', strips.values, shapeOf(strips)) });
  return { values: frames!.data as Float32Array, shape: [...frames!.dims] };
}
