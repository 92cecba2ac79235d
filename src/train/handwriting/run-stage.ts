import { Random } from '../../domain/random.js';
import { Dropout, type Optimiser } from './optimiser.js';
import type { Stage, StageContext } from './stages.js';

export interface Progress {
  step: number;
  seconds: number;
}

interface StageRun {
  seed: number;
  /** The stage ends by this time, with its learning rate brought down to match. */
  seconds: number;
  /** The share of the stage's examples to go through. */
  share: number;
  from: Progress;
  /** Called now and then, with the mean loss since the last call. */
  onProgress(progress: Progress, done: number, loss: number): Promise<void>;
}

/** The learning rate warms up over the first steps (sooner in a short stage), and falls linearly at the end. */
const [WARM_STEPS, WARM_PART, FALLING_PART] = [100, 0.2, 0.7];
const REPORT_STEPS = 50;

const rateAt = ({ rate, keepsRate }: Stage, step: number, done: number): number =>
  rate *
  Math.min(1, Math.max((step + 1) / WARM_STEPS, done / WARM_PART), keepsRate ? 1 : 0.01 + (1 - done) / FALLING_PART);

/** A step's randomness depends on its number alone, so a resumed run sees the batches that it would have seen. */
const seedOf = (seed: number, step: number): number => Math.floor(new Random(seed * 1_000_003 + step).next() * 2 ** 31);

export async function runStage(
  stage: Stage,
  context: StageContext,
  optimiser: Optimiser,
  run: StageRun,
): Promise<void> {
  const steps = Math.ceil((run.share * stage.examples) / context.batch);
  const seeds = Array.from({ length: steps }, (_, step) => seedOf(run.seed, step)).slice(run.from.step);
  const batches = await stage.batches(context, seeds);
  const dropout = new Dropout(stage.dropout);
  const started = performance.now() - 1000 * run.from.seconds;
  let [{ step }, done] = [run.from, Math.max(run.from.step / steps, run.from.seconds / run.seconds)];
  let losses: Promise<number>[] = [];
  try {
    for await (const batchLoss of batches) {
      const random = new Random(seedOf(run.seed, step) + 1);
      const loss = optimiser.update(() => batchLoss(dropout.forStep(random), random), rateAt(stage, step, done), step);
      losses.push(loss.data().then(([value]) => (loss.dispose(), value!)));
      // Waiting for the step before this one keeps a GPU busy while the next is prepared.
      await losses.at(-2);
      const seconds = (performance.now() - started) / 1000;
      done = Math.min(1, Math.max(++step / steps, seconds / run.seconds));
      if (step % REPORT_STEPS && done < 1) continue;
      const mean = (await Promise.all(losses)).reduce((sum, value) => sum + value) / losses.length;
      losses = [];
      await run.onProgress({ step, seconds }, done, mean);
      if (done === 1) break;
    }
  } finally {
    dropout.dispose();
  }
}
