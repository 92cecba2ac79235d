import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type ErrorReport, FactloomError } from '../../domain/errors.js';
import { packagePath } from '../../domain/package-path.js';
import type { Sample } from './corpus.js';
import type { Jobs } from './render-worker.js';

type Input<Job extends keyof Jobs> = Parameters<Jobs[Job]>[0];
type Result<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

/** A thread draws about five batches a second, and a GPU takes about thirty. */
const MAX_THREADS = 12;

/** Worker threads that render and distort words, while the main thread trains. */
export class RenderPool {
  private readonly workers: Worker[];
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private sent = 0;

  constructor(fontFiles: readonly string[]) {
    const script = packagePath('dist/train/handwriting/render-worker.js');
    this.workers = Array.from({ length: Math.max(1, Math.min(MAX_THREADS, availableParallelism() - 1)) }, () =>
      new Worker(script, { workerData: fontFiles })
        .on('message', ({ id, result, error }: { id: number; result: never; error?: ErrorReport }) => {
          if (error) this.waiting.get(id)!.reject(new FactloomError(error.code, error.message));
          else this.waiting.get(id)!.resolve(result);
          this.waiting.delete(id);
        })
        .on('error', (error) => this.waiting.forEach(({ reject }) => reject(error))),
    );
  }

  run<Job extends keyof Jobs>(job: Job, input: Input<Job>): Promise<Result<Job>> {
    const id = this.sent++;
    this.workers[id % this.workers.length]!.postMessage({ id, job, input });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** Sends every thread the samples, with their pixels in shared memory. */
  async shareSamples(samples: readonly Sample[]): Promise<void> {
    const memory = new Uint8Array(new SharedArrayBuffer(samples.reduce((sum, s) => sum + s.upright.pixels.length, 0)));
    let at = 0;
    const shared = samples.map(({ upright, ...rest }) => {
      memory.set(upright.pixels, at);
      return { ...rest, upright: { ...upright, pixels: memory.subarray(at, (at += upright.pixels.length)) } };
    });
    await Promise.all(this.workers.map(() => this.run('shareSamples', shared)));
  }

  /** Runs a job on each input and yields the results in order, with every thread working ahead. */
  async *each<Job extends keyof Jobs>(job: Job, inputs: Iterable<Input<Job>>): AsyncGenerator<Result<Job>> {
    const ahead: Promise<Result<Job>>[] = [];
    for (const input of inputs) {
      ahead.push(this.run(job, input));
      // A failure is thrown when its result is yielded. If the caller stops early, it must not go unhandled.
      ahead.at(-1)!.catch(() => undefined);
      if (ahead.length > this.workers.length) yield ahead.shift()!;
    }
    for (const result of ahead) yield result;
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}
