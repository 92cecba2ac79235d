import { existsSync } from 'node:fs';
import { FactloomError } from '../../domain/errors.js';
import { withArrayFile, writeArrayFile } from '../../extract/array-file.js';
import type { WeightValues } from '../../ml/handwriting/weights.js';
import type { Progress } from './run-stage.js';
import type { StageName } from './stage-names.js';

/** All that an interrupted run needs to resume. */
export interface Checkpoint extends Progress {
  /** The options that the resumed run must repeat, as JSON. */
  settings: string;
  stage: StageName;
  /** The networks' weights, unrounded, and the optimiser's state. */
  weights: WeightValues;
}

type Header = Omit<Checkpoint, 'weights'> & { shapes: [name: string, shape: number[]][] };

export function writeCheckpoint(file: string, { weights, ...header }: Checkpoint): Promise<void> {
  const shapes = [...weights].map(([name, { shape }]) => [name, shape]);
  const arrays = [...weights.values()].map(({ values }) => values);
  return writeArrayFile(file, { ...header, shapes }, arrays);
}

function checkpointOf({ shapes, ...header }: Header, read: () => ArrayBuffer[]): Checkpoint {
  const arrays = read();
  const weights = new Map(shapes.map(([name, shape], i) => [name, { shape, values: new Float32Array(arrays[i]!) }]));
  return { ...header, weights };
}

export function readCheckpoint(file: string): Checkpoint | undefined {
  if (!existsSync(file)) return undefined;
  try {
    return withArrayFile(file, checkpointOf);
  } catch (error) {
    const { code, cause } = error as FactloomError;
    if (code !== 'INVALID_MODEL' || (cause as NodeJS.ErrnoException).syscall) throw error;
    const message = `${file} is damaged, or from an earlier version. Delete it, and keep the finished stages with --from.`;
    throw new FactloomError(code, message, { cause });
  }
}
