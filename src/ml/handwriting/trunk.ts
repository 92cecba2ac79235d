import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import type { Stride } from './kernels.js';
import { Convolution, type Learning } from './layers.js';
import type { OnnxGraph } from './onnx-graph.js';
import { shapeOf, type Strips } from './strips.js';
import type { Weights } from './weights.js';

export interface TrunkShape {
  /** Channels of the first stage. Each later stage has twice those of the one before. */
  width: number;
  /** Residual blocks in each of the four stages. */
  blocks: [number, number, number, number];
  /** Columns of a filter in the last stage, which has one row. */
  span: number;
}

/** From 24 rows to 1, and from two input columns a step to four. */
const STRIDES: Stride[] = [
  [2, 1],
  [2, 2],
  [2, 1],
  [3, 1],
];
/** A block starts close to the identity, which lets a deep network learn at a high rate from the first step. */
const BRANCH_SCALE = 0.2;

interface Block {
  first: Convolution;
  second: Convolution;
  shortcut?: Convolution;
}

type Convolve<Value> = (layer: Convolution, x: Value, residual?: Value) => Value;

const through = <Value>({ first, second, shortcut }: Block, x: Value, convolve: Convolve<Value>): Value =>
  convolve(second, convolve(first, x), shortcut ? convolve(shortcut, x) : x);

/** A residual network (He et al., 2016) that turns strips of writing into one row of frames each. */
export class Trunk {
  readonly channels: number;
  private readonly stem: Convolution;
  private readonly blocks: Block[];

  constructor(weights: Weights, name: string, { width, blocks, span }: TrunkShape) {
    this.channels = 8 * width;
    this.stem = new Convolution(weights, `${name}/stem`, { size: [3, 3], inputs: 4, outputs: width });
    this.blocks = STRIDES.flatMap((stride, stage) => {
      const [inputs, outputs] = [width << Math.max(0, stage - 1), width << stage];
      const size: [number, number] = stage < 3 ? [3, 3] : [1, span];
      return Array.from({ length: blocks[stage]! }, (_, block) => {
        const layer = (part: string, shape: Partial<ConstructorParameters<typeof Convolution>[2]>) =>
          new Convolution(weights, `${name}/${stage}.${block}/${part}`, { size, inputs: outputs, outputs, ...shape });
        return {
          first: layer('first', block ? {} : { size: [3, 3], inputs, stride }),
          second: layer('second', { scale: BRANCH_SCALE }),
          shortcut: block ? undefined : layer('shortcut', { size: stride, inputs, stride, linear: true }),
        };
      });
    });
  }

  /** [strips, 1, frames, channels] */
  apply(strips: Strips, learning?: Learning): Tensor {
    const convolve: Convolve<Tensor> = (layer, x, residual) => layer.apply(x, learning, residual);
    return this.blocks.reduce(
      (input, block) => {
        const output = tf.tidy(() => through(block, input, convolve));
        // The gradient tape holds its own references to what it needs.
        input.dispose();
        return output;
      },
      convolve(this.stem, tf.tensor(strips.values, shapeOf(strips))),
    );
  }

  /** Adds what `apply` computes in inference to a graph. */
  async trace(graph: OnnxGraph, input: string): Promise<string> {
    const convolve: Convolve<Promise<string>> = async (layer, x, residual) =>
      layer.trace(graph, await x, await residual);
    return this.blocks.reduce((x, block) => through(block, x, convolve), this.stem.trace(graph, input));
  }

  /** Frees what inference derived from the weights. */
  dispose(): void {
    for (const layer of [this.stem, ...this.blocks.flatMap((block) => Object.values(block))]) layer?.unfold();
  }
}
