import { runJobs } from '../jobs/run-jobs.js';
import type { Log } from '../pipeline/log.js';
import { isOutage, retryOnOutage } from '../pipeline/retry.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { syncClasses } from '../pipeline/trained-classes.js';
import { fetchClasses } from '../server/file-stores.js';
import { lowerPriority } from './priority.js';
import { openQueue } from './open-queue.js';
import { type ExtractionOptions, pipelineOptions } from './reading-options.js';
import { openGraph, type StoreOptions } from '../server/stores.js';

export type WorkerOptions = ExtractionOptions & StoreOptions;

async function runUntilAborted(options: WorkerOptions, log: Log, signal: AbortSignal): Promise<void> {
  const retry = retryOnOutage({ signal, onWait: (error) => log.warn({ error }, 'worker waits') });
  const pipeline = await Pipeline.open(pipelineOptions(options));
  const { graph, files, close } = await retry(() => openGraph(options));
  try {
    await retry(() => fetchClasses(options.data));
    const jobs = await retry(() => openQueue(options, files));
    lowerPriority();
    log.info({ readers: pipeline.readers }, 'worker started');
    void syncClasses(files, signal);
    await runJobs({ jobs, graph, files, pipeline, log }, signal).finally(() => jobs.close());
  } finally {
    await Promise.all([pipeline.close(), close()]);
  }
}

/** Runs queued jobs until the signal is aborted. If the store, queue or bucket is down, it waits for it. */
export async function runWorker(options: WorkerOptions, log: Log, signal: AbortSignal): Promise<void> {
  await runUntilAborted(options, log, signal).catch((error: unknown) => {
    if (!(signal.aborted && isOutage(error))) throw error;
  });
  log.info('worker stopped');
}
