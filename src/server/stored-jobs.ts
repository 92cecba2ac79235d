import { existsSync } from 'node:fs';
import type { FileStore } from '../pipeline/file-store.js';
import { storeKind, type StoreOptions } from './stores.js';

/** Erases a file's jobs from a process that has no queue open. A server may have left some, or be running now. */
export const jobEraser =
  (options: StoreOptions, files: FileStore) =>
  async (hash: string): Promise<void> => {
    const { openJobs, queueFile } = await import('../jobs/open-jobs.js');
    const where = { data: options.data, graph: storeKind(options), files, redisUrl: process.env.REDIS_URL };
    const isUsed = where.redisUrl || existsSync(queueFile(where)) || (await files.list('uploads')).length > 0;
    if (!isUsed) return;
    const jobs = await openJobs(where);
    await jobs.erase((job) => job.hash === hash).finally(() => jobs.close());
  };
