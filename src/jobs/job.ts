import type { ErrorReport } from '../domain/errors.js';
import type { Ingested } from '../pipeline/outcomes.js';

export const JOB_STATES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
export type JobState = (typeof JOB_STATES)[number];
export const UNFINISHED: readonly JobState[] = ['queued', 'running'];

/** One uploaded file on its way into the graph. */
export interface Job {
  /** A version 7 UUID, so ids sort by arrival. */
  id: string;
  /** Only ever shown: it never becomes a path. */
  name: string;
  /** Of the file, and so the id that its document gets. */
  hash: string;
  /** The size of its file, and 0 once that is no longer kept for a retry. A job of format 1 gets it from the maintenance. */
  bytes?: number;
  className?: string;
  state: JobState;
  /** How often a worker has begun it. */
  attempts: number;
  pagesRead: number;
  pageCount?: number;
  /** Once it is done: false where the graph held these bytes already. */
  added?: boolean;
  /** Once it is read: the pages that are stored with an error in place of their text. */
  unreadable?: Ingested['unreadable'];
  /** Of an office's file, once it is being stored: how many documents it holds. */
  documentCount?: number;
  /** Of such a file, once it is done: the first of the documents that are left out. */
  failed?: Ingested['failed'];
  /** Why it failed, why it waits or, if it is done, its first unreadable page or document. */
  error?: ErrorReport;
  /** In milliseconds since 1970. */
  createdAt: number;
  finishedAt?: number;

  /** Counts its changes. Of two that start from the same version, only one is stored. */
  version: number;
  /** Counts the times that it was queued. A delivery from an earlier round is ignored. */
  round: number;
  /** Since it was uploaded or retried: the attempts that ended in a crash, and those that never ended. */
  crashes: number;
  interruptions: number;
  /** Its document, or its failure, may be stored by now, so it is too late to cancel. */
  writing?: boolean;
}

export const isFinished = ({ state }: Job): boolean => !UNFINISHED.includes(state);
