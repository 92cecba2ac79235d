import type { Jobs } from '../jobs/jobs.js';
import { openJobs } from '../jobs/open-jobs.js';
import type { FileStore } from '../pipeline/file-store.js';
import { storeKind, type StoreOptions } from '../server/stores.js';

export interface QueueOptions extends StoreOptions {
  maxQueued?: number;
  class?: string;
}

/** The queue in the Redis that REDIS_URL names, or else in the data folder. */
export const openQueue = (
  { data, neo4j, maxQueued, class: className }: QueueOptions,
  files: FileStore,
): Promise<Jobs> =>
  openJobs({
    data,
    files,
    maxQueued,
    className,
    graph: storeKind({ data, neo4j }),
    redisUrl: process.env.REDIS_URL,
  });
