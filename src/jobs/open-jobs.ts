import { join } from 'node:path';
import type { FileStore } from '../pipeline/file-store.js';
import type { JobQueue } from './job-queue.js';
import { Jobs, type JobSettings } from './jobs.js';
import { Uploads } from './uploads.js';

interface JobsOptions extends JobSettings {
  data: string;
  /** Each kind of store has a queue of its own, so that a worker on the wrong one takes no job. */
  graph: 'sqlite' | 'neo4j';
  files: FileStore;
  redisUrl?: string;
}

export const queueFile = ({ data, graph }: JobsOptions): string => join(data, `jobs-${graph}.db`);

async function openQueue(options: JobsOptions): Promise<JobQueue> {
  const { graph, redisUrl } = options;
  if (redisUrl) return (await import('./redis-queue.js')).RedisQueue.open(redisUrl, graph);
  const { EmbeddedQueue } = await import('./embedded-queue.js');
  return EmbeddedQueue.open(queueFile(options));
}

export async function openJobs(options: JobsOptions): Promise<Jobs> {
  return new Jobs(await openQueue(options), new Uploads(options.files, `uploads/${options.graph}`), options);
}
