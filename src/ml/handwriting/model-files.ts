import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-node';
import { FactloomError } from '../../domain/errors.js';
import { Tensor } from '../onnx-session.js';
import { shapeOf, type Strips } from './strips.js';

/** A model's folder holds an ONNX file for each of its two networks, and the lexicon. */
export const NETWORK_NAMES = ['finder', 'words'] as const;
export type NetworkName = (typeof NETWORK_NAMES)[number];

export const networkFile = (folder: string, name: NetworkName): string => join(folder, `${name}.onnx`);
export const lexiconFile = (folder: string): string => join(folder, 'lexicon.br');

/** Passes a network's ONNX bytes to `open`. A model that version 0.1 trained is converted in memory. */
export async function loadNetwork<T>(
  folder: string,
  name: NetworkName,
  open: (onnx: Uint8Array) => T | Promise<T>,
): Promise<T> {
  const [current, legacy] = [networkFile(folder, name), join(folder, `${name}.bin`)];
  const file = !existsSync(current) && existsSync(legacy) ? legacy : current;
  try {
    const bytes = await readFile(file);
    return await open(file === current ? bytes : (await import('./legacy-model.js')).legacyToOnnx(name, bytes));
  } catch (cause) {
    if (cause instanceof FactloomError) throw cause;
    const message = `Cannot load ${file}: ${(cause as Error).message}. Reinstall Factloom, or train the model again.`;
    throw new FactloomError('INVALID_MODEL', message, { cause });
  }
}

/** Runs an exported network. The shape of its result is [strips, 1, frames, channels]. */
export async function runOnStrips(session: InferenceSession, strips: Strips) {
  const { frames } = await session.run({ strips: new Tensor('float32', strips.values, shapeOf(strips)) });
  return { values: frames!.data as Float32Array, shape: [...frames!.dims] };
}
