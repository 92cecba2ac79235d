import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import type { Stride } from './kernels.js';
import { Convolution, type TrainingMode } from './layers.js';
import { shapeOf, type Strips } from './strips.js';
import type { Weights } from './weights.js';

interface TrunkShape {
  /** Channels of the first stage. Each later stage has twice those of the one before. */
  width: number;
  /** Residual blocks in each of the four stages. */
  blocks: [number, number, number, number];
  /** Columns of a filter in the last stage, which has one row. */
  span: number;
}

/** Each stage's stride. Together they take 24 rows to 1, and two pixels a column to four. */
export const STRIDES: Stride[] = [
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

  /** Returns [strips, 1, frames, channels]. `onnx-export.ts` writes the same steps for reading. */
  apply(strips: Strips, training?: TrainingMode): Tensor {
    return this.blocks.reduce(
      (x, { first, second, shortcut }) => {
        const y = tf.tidy(() => second.apply(first.apply(x, training), training, shortcut?.apply(x, training) ?? x));
        // The gradient tape holds its own references to what it needs.
        x.dispose();
        return y;
      },
      this.stem.apply(tf.tensor(strips.values, shapeOf(strips)), training),
    );
  }
}
