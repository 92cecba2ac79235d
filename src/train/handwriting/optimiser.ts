import type { Scalar, Tensor, Variable } from '@tensorflow/tfjs-core';
import { Random } from '../../domain/random.js';
import { tf } from '../../ml/backend.js';
import { masked } from '../../ml/handwriting/differentiable.js';
import { MEAN_DECAY, SQUARE_DECAY } from '../../ml/handwriting/kernel-constants.js';
import { kernels } from '../../ml/handwriting/kernels.js';
import type { TrainingMode } from '../../ml/handwriting/layers.js';
import { Weights, type WeightValues } from '../../ml/handwriting/weights.js';

const WEIGHT_DECAY = 0.05;

/** AdamW (Loshchilov and Hutter, 2019). Biases and normalisation do not decay. */
export class Optimiser {
  /** Kept in a checkpoint. */
  readonly state: Weights;
  private readonly moments: Variable[];

  constructor(
    private readonly variables: Variable[],
    stored: WeightValues,
  ) {
    this.state = new Weights(stored, () => 0);
    this.moments = variables.map(({ size }, i) => this.state.declare(`moments/${i}`, [2, size], () => 0, false));
  }

  /** Runs training step number `step`, counted from 0, and returns its loss. */
  update(loss: () => Tensor, rate: number, step: number): Tensor {
    return tf.tidy(() => {
      const { value, grads } = tf.variableGrads(loss as () => Scalar, this.variables);
      const size = (rate * Math.sqrt(1 - SQUARE_DECAY ** (step + 1))) / (1 - MEAN_DECAY ** (step + 1));
      const [plain, decaying] = [1, 1 - rate * WEIGHT_DECAY].map((kept) => tf.tensor1d([size, kept]));
      this.variables.forEach((variable, i) => {
        const isMatrix = variable.rank > 2 || (variable.rank === 2 && variable.shape[0]! > 2);
        kernels.adam(variable, grads[variable.name]!, this.moments[i]!, isMatrix ? decaying! : plain!);
      });
      return value;
    });
  }
}

/** Masks are sliced from one long random mask: drawing millions of numbers for each step would stall a GPU. */
export class Dropout {
  private mask?: Tensor;

  constructor(private readonly rate: number) {}

  forStep(random: Random): TrainingMode {
    return {
      dropout: (x) => {
        const length = 2 ** Math.ceil(Math.log2(x.size + 1) + 0.5);
        if (!this.mask || this.mask.size < length) this.draw(length);
        return masked(x, tf.slice(this.mask!, random.integer(0, length - x.size), x.size), [x.size]);
      },
    };
  }

  dispose(): void {
    this.mask?.dispose();
  }

  private draw(length: number): void {
    const [random, values] = [new Random(1), new Float32Array(length)];
    for (let i = 0; i < length; i++) values[i] = random.chance(this.rate) ? 0 : 1 / (1 - this.rate);
    this.dispose();
    this.mask = tf.keep(tf.tensor1d(values));
  }
}
