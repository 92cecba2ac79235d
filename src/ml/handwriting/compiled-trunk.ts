import type { Tensor } from '@tensorflow/tfjs-core';
import type { InferenceSession } from 'onnxruntime-node';
import { tf } from '../backend.js';
import { openSession, Tensor as OnnxTensor } from '../onnx-session.js';
import { OnnxGraph } from './onnx-graph.js';
import { shapeOf, type Strips } from './strips.js';
import type { Trunk } from './trunk.js';

/** TensorFlow.js has channels last, and ONNX has them before the rows. */
const [CHANNELS_FIRST, CHANNELS_LAST] = [
  [0, 3, 1, 2],
  [0, 2, 3, 1],
];

/** A trunk as it was when compiled, traced into ONNX Runtime, whose convolutions are far faster than WASM's. */
export class CompiledTrunk {
  private constructor(private readonly session: InferenceSession) {}

  static async of(trunk: Trunk): Promise<CompiledTrunk> {
    const graph = new OnnxGraph();
    const frames = await trunk.trace(graph, graph.node('Transpose', [graph.input], { perm: CHANNELS_FIRST }));
    return new CompiledTrunk(
      await openSession(graph.model(graph.node('Transpose', [frames], { perm: CHANNELS_LAST }))),
    );
  }

  /** Gives `head` what `Trunk.apply` would, and frees every tensor but those that it returns. */
  async apply<Outputs extends Tensor | Tensor[]>(strips: Strips, head: (frames: Tensor) => Outputs): Promise<Outputs> {
    const outputs = await this.session.run({ input: new OnnxTensor('float32', strips.values, shapeOf(strips)) });
    const { data, dims } = Object.values(outputs)[0]!;
    return tf.tidy(() => head(tf.tensor(data as Float32Array, [...dims])));
  }
}
