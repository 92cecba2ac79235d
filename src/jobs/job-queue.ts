import { FactloomError } from '../domain/errors.js';
import type { Job, JobState } from './job.js';

/**
 * Of the embedded queue, the one in Redis and each ticket. Raised when the form of a stored job changes. Format 2 added
 * `bytes`, and jobs without a file. A job of format 1 is read as it is.
 */
export const QUEUE_FORMAT = 2;

export function checkQueueFormat(format: number, what = 'The job queue'): void {
  if (format <= QUEUE_FORMAT) return;
  const message = `${what} has format ${format}, and this Factloom knows ${QUEUE_FORMAT}. It was left untouched. Upgrade Factloom.`;
  throw new FactloomError('NEWER_FORMAT', message);
}

export interface JobListing {
  states?: readonly JobState[];
  /** The id of the job that the previous page ended with. */
  after?: string;
  limit: number;
  oldestFirst?: boolean;
}

export type Delivery = Pick<Job, 'id' | 'round'>;

/** Keeps jobs and hands them to workers. It knows none of their rules, which stand once, above it. */
export interface JobQueue {
  /** Leaves a job with the same id as it is. */
  insert(job: Job): Promise<void>;
  /** Stores `next`, or removes the job, if it still has `previous`'s version. Says whether it had. */
  replace(previous: Job, next: Job | undefined): Promise<boolean>;
  get(ids: readonly string[]): Promise<(Job | undefined)[]>;
  list(listing: JobListing): Promise<Job[]>;
  /** How many jobs are in any of these states. */
  count(states: readonly JobState[]): Promise<number>;
  /** Rewrites the queue's files, in which the bytes of removed jobs would otherwise linger. */
  scrub(): Promise<void>;

  /** Has each job delivered, unless that round of it is already on its way or with a worker. */
  offer(jobs: readonly Delivery[]): Promise<void>;
  /**
   * Delivers each unfinished job at least once, and again if its worker dies. Takes no more once the signal is aborted,
   * and resolves when those in hand are done. `work` must not throw.
   */
  consume(concurrency: number, work: (delivery: Delivery) => Promise<void>, signal: AbortSignal): Promise<void>;
  /** How many processes are consuming. */
  workers(): Promise<number>;
  /** True for one consumer in each period, and at once where the queue has lost its data. */
  claimMaintenance(seconds: number): Promise<boolean>;
  close(): Promise<void>;
}
