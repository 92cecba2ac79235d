import type { Variable } from '@tensorflow/tfjs-core';
import { FactloomError } from '../../domain/errors.js';
import { tf } from '../backend.js';

export type WeightValues = Map<string, { shape: number[]; values: Float32Array }>;

/** A network's named variables. Each is loaded from the stored values, or else initialised. */
export class Weights {
  readonly variables = new Map<string, Variable>();

  /** `uniform` draws from [0, 1). Without it nothing is initialised, and a weight that is not stored is an error. */
  constructor(
    private readonly stored: WeightValues,
    private readonly uniform?: () => number,
  ) {}

  /** `initial` gives each value from its index and a random number of mean 0 and variance 1. */
  declare(
    name: string,
    shape: number[],
    initial: (index: number, noise: number) => number,
    trainable = true,
  ): Variable {
    const { uniform } = this;
    const found = this.stored.get(name);
    if (found ? !tf.util.arraysEqual(found.shape, shape) : !uniform) {
      throw new FactloomError(
        'INVALID_MODEL',
        `The handwriting model has no weight "${name}" of the right shape. Train it again with this version.`,
      );
    }
    const values =
      found?.values ??
      Float32Array.from({ length: tf.util.sizeFromShape(shape) }, (_, i) => initial(i, (uniform!() - 0.5) * 12 ** 0.5));
    const variable = tf.tidy(() => tf.variable(tf.tensor(values, shape), trainable));
    this.variables.set(name, variable);
    return variable;
  }

  /** The trainable weights whose names begin with one of the prefixes. */
  trainable(...prefixes: string[]): Variable[] {
    return [...this.variables]
      .filter(([name, variable]) => variable.trainable && prefixes.some((prefix) => name.startsWith(prefix)))
      .map(([, variable]) => variable);
  }

  async values(): Promise<WeightValues> {
    const read = [...this.variables].map(
      async ([name, variable]) => [name, { shape: variable.shape, values: await variable.data<'float32'>() }] as const,
    );
    return new Map(await Promise.all(read));
  }

  dispose(): void {
    tf.dispose([...this.variables.values()]);
  }
}
