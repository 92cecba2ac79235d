import { FactloomError } from '../domain/errors.js';
import type { Job, JobState } from './job.js';

/**
 * The version of a stored job, in either queue and in tickets. Raise it when `Job` changes. Format 2 added `bytes` and
 * jobs without a file. A job of format 1 is read as it is.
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

/** Stores jobs and delivers them to workers. The rules of a job's life are in `Jobs` and `Attempt`, for both queues. */
export interface JobQueue {
  /** Does nothing if a job with this id exists. */
  insert(job: Job): Promise<void>;
  /**
   * Compare and swap: if the job still has the version of `previous`, stores `next` (or removes the job) and returns
   * true.
   */
  replace(previous: Job, next: Job | undefined): Promise<boolean>;
  get(ids: readonly string[]): Promise<(Job | undefined)[]>;
  list(listing: JobListing): Promise<Job[]>;
  /** How many jobs are in any of these states. */
  count(states: readonly JobState[]): Promise<number>;
  /** Rewrites the queue's files, in which the bytes of removed jobs would otherwise linger. */
  scrub(): Promise<void>;

  /** Asks for each job to be delivered, unless that round of it is already waiting or with a worker. */
  offer(jobs: readonly Delivery[]): Promise<void>;
  /**
   * Delivers each unfinished job at least once, and again if its worker dies. Once the signal is aborted it takes no
   * more, and resolves when the running ones are done. `work` must not throw.
   */
  consume(concurrency: number, work: (delivery: Delivery) => Promise<void>, signal: AbortSignal): Promise<void>;
  /** How many processes are consuming. */
  workers(): Promise<number>;
  /** True for one consumer in each period, and immediately if the queue has lost its data. */
  claimMaintenance(seconds: number): Promise<boolean>;
  close(): Promise<void>;
}
