import { basename } from 'node:path';
import { FactloomError } from '../../domain/errors.js';
import { identify } from '../files.js';
import type { Ingested } from '../ingest.js';
import type { KnowledgeGraph } from '../knowledge-graph.js';
import { verifiedBytes } from '../originals.js';
import { isOutage, type Patiently, pause } from '../patience.js';
import type { IdentifiedFile } from '../tasks.js';
import type { Job } from './job.js';
import type { Jobs } from './jobs.js';

const QUEUE_FULL_MS = 1000;

export interface HandOver {
  jobs: Jobs;
  graph: KnowledgeGraph;
  patiently: Patiently;
  className?: string;
}

async function queued({ jobs, patiently, className }: HandOver, file: IdentifiedFile): Promise<Job> {
  for (; ; await pause(QUEUE_FULL_MS)) {
    try {
      return await patiently(() => jobs.accept(basename(file.path), verifiedBytes(file), className));
    } catch (error) {
      if (!(error instanceof FactloomError && error.code === 'QUEUE_FULL')) throw error;
    }
  }
}

/** Has the workers ingest a file, and ends as if it had been read here. */
export async function handOver(to: HandOver, path: string): Promise<Ingested> {
  const { jobs, graph, patiently } = to;
  const file = await identify(path);
  if (await patiently(() => graph.hasDocument(file.id))) return { id: file.id, added: false, unreadable: [] };

  let job = await queued(to, file);
  try {
    await patiently(async () => {
      for await (const now of jobs.follow(job.id)) job = now;
    });
  } catch (error) {
    // A queue that loses its data forgets the jobs that were done.
    if (isOutage(error) || !(await patiently(() => graph.hasDocument(file.id)))) throw error;
    return { id: file.id, added: true, unreadable: [] };
  }
  if (job.state === 'done') return { id: file.id, added: job.added!, unreadable: job.unreadable ?? [] };
  throw new FactloomError(job.error?.code ?? 'CONFLICT', job.error?.message ?? 'Somebody cancelled its job.');
}
