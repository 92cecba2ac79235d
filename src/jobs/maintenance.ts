import DataLoader from 'dataloader';
import pLimit from 'p-limit';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import type { Jobs } from './jobs.js';
import { type Job, type JobState, UNFINISHED } from './job.js';
import { RETRYABLE, trimKeptFiles } from './kept-files.js';
import type { StoredUpload } from './uploads.js';

const DAY_MS = 24 * 3600_000;
/** How many done jobs are remembered. Failed and cancelled jobs together get the same number. */
const FINISHED_KEPT = 10_000;
/** Time enough to notice a failure and to retry it. */
const FAILED_KEPT_MS = 30 * DAY_MS;
const SWEEP_SECONDS = 60;
const BATCH = 200;

/** A process that died between two steps, or a queue that lost data, leaves uploads and jobs that do not match. */
async function reconcile(jobs: Jobs, { id, hasTicket, bytes, modifiedAt }: StoredUpload): Promise<void> {
  // This also restores a lost job from its ticket.
  const job = await jobs.get(id);
  const neverAccepted = !job && !hasTicket && Date.now() - modifiedAt > DAY_MS;
  if (job?.state === 'done' || neverAccepted) await jobs.uploads.remove(id);
  else if (job?.bytes === 0 && bytes > 0) await jobs.uploads.removeFile(id);
  else if (job && job.bytes === undefined) await jobs.change(id, (now) => ({ bytes: now.bytes ?? bytes }));
}

/** Such jobs remain if the deleting process did not know of the queue, and in a queue of format 1. */
export async function eraseJobsWithoutDocuments(jobs: Jobs, graph: KnowledgeGraph): Promise<void> {
  const documents = new DataLoader((ids: readonly string[]) => graph.store.documents(ids), { maxBatchSize: BATCH });
  const done: Job[] = [];
  for await (const job of jobs.all(['done'])) done.push(job);
  const stored = await Promise.all(done.map(({ hash }) => documents.load(hash)));
  const orphans = new Set(done.filter((_, i) => !stored[i]).map(({ id }) => id));
  if (orphans.size > 0) await jobs.erase(({ id }) => orphans.has(id));
}

/** Removes jobs, the oldest first, for as long as `isOld` holds. */
async function removeOldJobs(jobs: Jobs, states: readonly JobState[], isOld: (job: Job) => boolean): Promise<void> {
  for (;;) {
    const oldest = await jobs.list({ states, limit: BATCH, oldestFirst: true });
    const old = oldest.filter(isOld);
    await Promise.all(
      old.map((job) => (job.state === 'done' ? jobs.queue.replace(job, undefined) : jobs.dismiss(job.id))),
    );
    if (old.length < BATCH) return;
  }
}

/** Makes sure that no job is lost, stuck or kept for ever. Each worker calls it every few seconds. */
export async function reconcileJobs(jobs: Jobs): Promise<void> {
  // A job whose delivery was lost ends up among the oldest.
  await jobs.queue.offer(await jobs.list({ states: UNFINISHED, limit: BATCH, oldestFirst: true }));
  if (!(await jobs.queue.claimMaintenance(SWEEP_SECONDS))) return;
  // One unreadable ticket must not block the rest.
  const errors: unknown[] = [];
  await pLimit(BATCH).map(await jobs.uploads.list(), (upload) =>
    reconcile(jobs, upload).catch((error) => errors.push(error)),
  );
  let [done, stopped] = [await jobs.count(['done']), await jobs.count(RETRYABLE)];
  await removeOldJobs(jobs, ['done'], () => done-- > FINISHED_KEPT);
  await removeOldJobs(
    jobs,
    RETRYABLE,
    ({ finishedAt = 0 }) => stopped-- > FINISHED_KEPT || Date.now() - finishedAt > FAILED_KEPT_MS,
  );
  await trimKeptFiles(jobs);
  if (errors.length > 0) throw errors[0];
}
