import type { ErrorReport } from '../domain/errors.js';
import type { Ingested } from '../pipeline/outcomes.js';

export const JOB_STATES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
export type JobState = (typeof JOB_STATES)[number];
export const UNFINISHED: readonly JobState[] = ['queued', 'running'];

/** One uploaded file on its way into the graph. */
export interface Job {
  /** A version 7 UUID, so ids sort by arrival. */
  id: string;
  /** For display only. It never becomes a path. */
  name: string;
  /** The SHA-256 of the file, which is also the id of its first document. */
  hash: string;
  /** The size of its file, or 0 if that is not kept. `reconcileJobs` fills it in for a job of format 1. */
  bytes?: number;
  className?: string;
  state: JobState;
  /** How often a worker has begun it. */
  attempts: number;
  pagesRead: number;
  pageCount?: number;
  /** Set when it is done. False if the graph held these bytes already. */
  added?: boolean;
  /** The pages that are stored with an error in place of their text. */
  unreadable?: Ingested['unreadable'];
  /** How many documents an office file holds. Set when storing begins. */
  documentCount?: number;
  /** The first documents of an office file that failed. Set when it is done. */
  failed?: Ingested['failed'];
  /** Why it failed, why it waits or, if it is done, its first unreadable page or document. */
  error?: ErrorReport;
  /** In milliseconds since 1970. */
  createdAt: number;
  finishedAt?: number;

  /** Goes up with each change. Of two changes that start from the same version, only one is stored. */
  version: number;
  /** Counts the times that it was queued. A delivery from an earlier round is ignored. */
  round: number;
  /** Counts since the upload or the last retry: attempts that failed, and attempts whose worker died. */
  crashes: number;
  interruptions: number;
  /** Its document, or its failure, may be stored by now, so it is too late to cancel. */
  writing?: boolean;
}

export const isFinished = ({ state }: Job): boolean => !UNFINISHED.includes(state);
