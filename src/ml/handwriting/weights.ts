import type { Variable } from '@tensorflow/tfjs-core';
import { FactloomError } from '../../domain/errors.js';
import { tf } from '../backend.js';

export type WeightValues = Map<string, { shape: number[]; values: Float32Array }>;

/** A network's named variables. Each takes its stored values, or else its starting ones, if it may start afresh. */
export class Weights {
  readonly variables = new Map<string, Variable>();

  /** `uniform` draws from [0, 1). Without it, every weight must be among the stored ones. */
  constructor(
    private readonly stored: WeightValues,
    private readonly uniform?: () => number,
  ) {}

  has(name: string): boolean {
    return this.stored.has(name);
  }

  /** `start` is given an index, and a random number of mean 0 and variance 1. */
  declare(name: string, shape: number[], start: (index: number, noise: number) => number, trainable = true): Variable {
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
      Float32Array.from({ length: tf.util.sizeFromShape(shape) }, (_, i) => start(i, (uniform!() - 0.5) * 12 ** 0.5));
    const variable = tf.tidy(() => tf.variable(tf.tensor(values, shape), trainable));
    this.variables.set(name, variable);
    return variable;
  }

  /** The weights that learn, among those whose names begin in one of these ways. */
  learning(...prefixes: string[]): Variable[] {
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
