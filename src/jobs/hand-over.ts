import pLimit from 'p-limit';
import { FactloomError } from '../domain/errors.js';
import { documentIds } from '../domain/origin.js';
import { nameOf } from '../ingest/file-names.js';
import { identify } from '../pipeline/files.js';
import { ingested, storedFile } from '../pipeline/ingest.js';
import type { Ingested } from '../pipeline/outcomes.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { verifiedBytes } from '../pipeline/originals.js';
import { isOutage, type Retry, pause } from '../pipeline/retry.js';
import type { Job } from './job.js';
import type { Jobs } from './jobs.js';

const QUEUE_FULL_MS = 1000;
/** Hundreds of files are with the workers at a time, but each that is being sent takes memory and a connection. */
const SENT_AT_ONCE = 8;

export interface HandOver {
  jobs: Jobs;
  graph: KnowledgeGraph;
  retry: Retry;
  className?: string;
}

/** The file's job, or else its documents' ids where the graph holds them already. */
async function send({ jobs, graph, retry, className }: HandOver, path: string): Promise<Job | string[]> {
  const file = await identify(path);
  const stored = await retry(() => storedFile(graph.store, file.id));
  if (stored?.isWhole) return stored.ids;
  for (; ; await pause(QUEUE_FULL_MS)) {
    try {
      return await retry(() => jobs.accept(nameOf(file.path), verifiedBytes(file), { className }));
    } catch (error) {
      if (!(error instanceof FactloomError && error.code === 'QUEUE_FULL')) throw error;
    }
  }
}

async function outcome({ jobs, graph, retry }: HandOver, job: Job): Promise<Ingested> {
  const storedIds = async () => (await retry(() => storedFile(graph.store, job.hash)))?.ids;
  try {
    await retry(async () => {
      for await (const now of jobs.follow(job.id)) job = now;
    });
  } catch (error) {
    // A queue that loses its data forgets the jobs that were done.
    const ids = !isOutage(error) && (await storedIds());
    if (!ids) throw error;
    return ingested(ids, true);
  }
  if (job.state === 'done' && job.failed) {
    const ids = documentIds(job.hash, job.documentCount!);
    const stored = await retry(() => graph.store.documents(ids));
    const documents = ids.filter((_, i) => stored[i]);
    return { id: job.hash, documents, added: job.added!, unreadable: [], failed: job.failed };
  }
  if (job.state === 'done') return ingested((await storedIds()) ?? [job.hash], job.added!, job.unreadable);
  throw new FactloomError(job.error?.code ?? 'CONFLICT', job.error?.message ?? 'Somebody cancelled its job.');
}

/** Has the workers ingest each file, and ends as if it had been read here. */
export function handingOver(to: HandOver): (path: string) => Promise<Ingested> {
  const sending = pLimit(SENT_AT_ONCE);
  return async (path) => {
    const sent = await sending(() => send(to, path));
    return Array.isArray(sent) ? ingested(sent, false) : outcome(to, sent);
  };
}
