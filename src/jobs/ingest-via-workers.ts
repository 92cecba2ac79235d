import pLimit from 'p-limit';
import { FactloomError } from '../domain/errors.js';
import { documentIds } from '../domain/origin.js';
import { displayNameOf } from '../ingest/file-names.js';
import { identify } from '../pipeline/files.js';
import { ingested, storedFile } from '../pipeline/ingest.js';
import { countWithoutClass, type Ingested } from '../pipeline/outcomes.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { verifiedBytes } from '../pipeline/originals.js';
import { isOutage, type Retry, pause } from '../pipeline/retry.js';
import type { Job } from './job.js';
import type { Jobs } from './jobs.js';

const QUEUE_FULL_MS = 1000;
/** Hundreds of files may be queued at a time, but each upload in progress takes memory and a connection. */
const CONCURRENT_UPLOADS = 8;

interface Destination {
  jobs: Jobs;
  graph: KnowledgeGraph;
  retry: Retry;
  className?: string;
}

/** Queues the file and returns its job. If the graph already holds its documents, returns their ids instead. */
async function send({ jobs, graph, retry, className }: Destination, path: string): Promise<Job | string[]> {
  const file = await identify(path);
  const stored = await retry(() => storedFile(graph.store, file.id));
  if (stored?.isWhole) return stored.ids;
  for (; ; await pause(QUEUE_FULL_MS)) {
    try {
      return await retry(() => jobs.accept(displayNameOf(file.path), verifiedBytes(file), { className }));
    } catch (error) {
      if (!(error instanceof FactloomError && error.code === 'QUEUE_FULL')) throw error;
    }
  }
}

async function awaitResult({ jobs, graph, retry }: Destination, job: Job): Promise<Ingested> {
  const lookUp = () => retry(() => storedFile(graph.store, job.hash));
  try {
    await retry(async () => {
      for await (const now of jobs.follow(job.id)) job = now;
    });
  } catch (error) {
    // A queue that loses its data forgets the jobs that were done.
    const stored = !isOutage(error) && (await lookUp());
    if (!stored) throw error;
    return ingested(stored.ids, true, [], stored.withoutClass);
  }
  if (job.state !== 'done')
    throw new FactloomError(job.error?.code ?? 'CONFLICT', job.error?.message ?? 'Somebody cancelled its job.');
  if (!job.failed) {
    const stored = await lookUp();
    return ingested(stored?.ids ?? [job.hash], job.added!, job.unreadable, stored?.withoutClass);
  }
  const ids = documentIds(job.hash, job.documentCount!);
  const stored = await retry(() => graph.store.documents(ids));
  const documents = ids.filter((_, i) => stored[i]);
  return { ...ingested(ids, job.added!, [], countWithoutClass(stored)), documents, failed: job.failed };
}

/** Returns a function that has the queue's workers ingest a file, with the same result as `ingestFile`. */
export function ingestViaWorkers(to: Destination): (path: string) => Promise<Ingested> {
  const sending = pLimit(CONCURRENT_UPLOADS);
  return async (path) => {
    const sent = await sending(() => send(to, path));
    return Array.isArray(sent) ? ingested(sent, false) : awaitResult(to, sent);
  };
}
