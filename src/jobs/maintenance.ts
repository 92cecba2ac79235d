import DataLoader from 'dataloader';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import type { Jobs } from './jobs.js';
import { type Job, type JobState, UNFINISHED } from './job.js';
import { RETRYABLE, trimKeptFiles } from './kept-files.js';
import type { StoredUpload } from './uploads.js';

const DAY_MS = 24 * 3600_000;
/** Of the jobs that are done, and as many of those that failed or were cancelled. */
const FINISHED_KEPT = 10_000;
/** Time enough to notice a failure and to retry it. */
const FAILED_KEPT_MS = 30 * DAY_MS;
const SWEEP_SECONDS = 60;
const BATCH = 200;

/** A process that died between two steps, or a queue that lost data, leaves uploads and jobs that do not match. */
async function reconcile(jobs: Jobs, { id, hasTicket, bytes, modifiedAt }: StoredUpload): Promise<void> {
  // Asking for a job brings it back from its ticket.
  const job = await jobs.get(id);
  const neverAccepted = !job && !hasTicket && Date.now() - modifiedAt > DAY_MS;
  if (job?.state === 'done' || neverAccepted) await jobs.uploads.remove(id);
  else if (job?.bytes === 0 && bytes > 0) await jobs.uploads.removeFile(id);
  else if (job && job.bytes === undefined) await jobs.change(id, (now) => ({ bytes: now.bytes ?? bytes }));
}

/** Gives the errors, so that one ticket that cannot be read holds up no other. */
async function reconcileAll(jobs: Jobs): Promise<unknown[]> {
  const [uploads, faults] = [await jobs.uploads.list(), [] as unknown[]];
  for (let start = 0; start < uploads.length; start += BATCH) {
    const batch = uploads.slice(start, start + BATCH);
    await Promise.all(batch.map((upload) => reconcile(jobs, upload).catch((error: unknown) => faults.push(error))));
  }
  return faults;
}

/** A queue of format 1 kept the jobs of deleted documents. So does one that the deleting process was not told of. */
export async function eraseJobsWithoutDocuments(jobs: Jobs, graph: KnowledgeGraph): Promise<void> {
  const documents = new DataLoader((ids: readonly string[]) => graph.store.documents(ids), { maxBatchSize: BATCH });
  const done: Job[] = [];
  for await (const job of jobs.all(['done'])) done.push(job);
  const stored = await Promise.all(done.map(({ hash }) => documents.load(hash)));
  const orphans = new Set(done.filter((_, i) => !stored[i]).map(({ id }) => id));
  if (orphans.size > 0) await jobs.erase(({ id }) => orphans.has(id));
}

/** Goes through jobs from the oldest, for as long as `isOld` holds. */
async function forget(jobs: Jobs, states: readonly JobState[], isOld: (job: Job) => boolean): Promise<void> {
  for (;;) {
    const oldest = await jobs.list({ states, limit: BATCH, oldestFirst: true });
    const old = oldest.filter(isOld);
    await Promise.all(
      old.map((job) => (job.state === 'done' ? jobs.queue.replace(job, undefined) : jobs.dismiss(job.id))),
    );
    if (old.length < BATCH) return;
  }
}

/** Sees to it that no job is lost, stuck or kept for ever. Each worker calls it every few seconds. */
export async function reconcileJobs(jobs: Jobs): Promise<void> {
  // A job whose delivery was lost ends up among the oldest.
  await jobs.queue.offer(await jobs.list({ states: UNFINISHED, limit: BATCH, oldestFirst: true }));
  if (!(await jobs.queue.claimMaintenance(SWEEP_SECONDS))) return;
  const faults = await reconcileAll(jobs);
  const counts = await jobs.counts();
  let [done, stopped] = [counts.done, counts.failed + counts.cancelled];
  await forget(jobs, ['done'], () => done-- > FINISHED_KEPT);
  await forget(
    jobs,
    RETRYABLE,
    ({ finishedAt = 0 }) => stopped-- > FINISHED_KEPT || Date.now() - finishedAt > FAILED_KEPT_MS,
  );
  await trimKeptFiles(jobs);
  if (faults.length > 0) throw faults[0];
}
