import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import type { Stride } from './kernels.js';
import { Convolution, type Learning } from './layers.js';
import { INPUT_HEIGHT, type Strips } from './strips.js';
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

/** A residual network (He et al., 2016) that turns strips of writing into one row of frames each. */
export class Trunk {
  readonly channels: number;
  private readonly stem: Convolution;
  private readonly blocks: { first: Convolution; second: Convolution; shortcut?: Convolution }[];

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
  apply({ count, width, values }: Strips, learning?: Learning): Tensor {
    let x = this.stem.apply(tf.tensor(values, [count, INPUT_HEIGHT / 2, width / 2, 4]), learning);
    for (const { first, second, shortcut } of this.blocks) {
      const input = x;
      x = tf.tidy(() =>
        second.apply(first.apply(input, learning), learning, shortcut?.apply(input, learning) ?? input),
      );
      // The gradient tape holds its own references to what it needs.
      input.dispose();
    }
    return x;
  }

  /** Frees what inference derived from the weights. */
  dispose(): void {
    for (const layer of [this.stem, ...this.blocks.flatMap((block) => Object.values(block))]) layer?.unfold();
  }
}
