import { retryOnOutage, pause } from '../pipeline/retry.js';
import { Attempt, type WorkerContext } from './attempt.js';
import type { Delivery } from './job-queue.js';
import { isFinished, type Job } from './job.js';
import { eraseJobsWithoutDocuments, reconcileJobs } from './maintenance.js';

/** One being read, one being written and one being fetched. Taking more would keep jobs from other workers. */
const JOBS_PER_READER = 3;
const MAINTENANCE_MS = 3000;
/** Keeps a job whose attempts cannot even be recorded from being tried in a tight loop. */
const AFTER_FAULT_MS = 1000;

function markRunning(job: Job, round: number): Partial<Job> | undefined {
  if (isFinished(job) || job.round !== round) return undefined;
  const interruptions = job.interruptions + (job.state === 'running' ? 1 : 0);
  return { state: 'running', attempts: job.attempts + 1, interruptions, pagesRead: 0, error: undefined };
}

/** Works through the queue until the signal is aborted, and then finishes the jobs that it has begun. */
export async function runJobs(context: WorkerContext, signal: AbortSignal): Promise<void> {
  const { jobs, graph, pipeline, log } = context;
  const retry = retryOnOutage({ signal, onWait: (error) => log.warn({ error }, 'worker waits') });

  async function work({ id, round }: Delivery): Promise<void> {
    try {
      const job = await retry(() => jobs.change(id, (job) => (signal.aborted ? undefined : markRunning(job, round))));
      if (job) await new Attempt(context, job, signal).run();
    } catch (error) {
      log.error({ job: id, error }, 'attempt was cut short');
      await pause(AFTER_FAULT_MS, signal);
    }
  }

  async function maintain(): Promise<void> {
    const tryTo = (step: () => Promise<void>) =>
      retry(step).catch((error: unknown) => log.error({ error }, 'maintenance failed'));
    await tryTo(() => eraseJobsWithoutDocuments(jobs, graph));
    for (; !signal.aborted; await pause(MAINTENANCE_MS, signal)) await tryTo(() => reconcileJobs(jobs));
  }

  await Promise.all([retry(() => jobs.queue.consume(pipeline.readers * JOBS_PER_READER, work, signal)), maintain()]);
}
