import type { NetworkName } from './model-files.js';
import { dequantise, toOnnx } from './onnx-export.js';
import type { WeightValues } from './weights.js';

interface Header {
  weights: { name: string; shape: number[]; bytes: boolean }[];
}

/**
 * Converts a `.bin` file of version 0.1. It has the length of a JSON header, the header, and then each weight: its
 * floats, or a scale for each output and its signed bytes.
 */
export function legacyToOnnx(network: NetworkName, content: Buffer): Uint8Array {
  let at = 4;
  const take = (length: number): Uint8Array => {
    if (at + length > content.length) throw new Error('it ends early');
    return new Uint8Array(content.subarray(at, (at += length)));
  };
  const header = JSON.parse(Buffer.from(take(content.readUInt32LE())).toString()) as Header;
  const weights: WeightValues = new Map();
  for (const { name, shape, bytes } of header.weights) {
    const size = shape.reduce((product, length) => product * length);
    const floats = new Float32Array(take(4 * (bytes ? shape.at(-1)! : size)).buffer);
    weights.set(name, { shape, values: bytes ? dequantise(new Int8Array(take(size).buffer), floats) : floats });
  }
  return toOnnx(network, weights);
}
