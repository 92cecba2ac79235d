import DataLoader from 'dataloader';
import { v7 as sortableId } from 'uuid';
import { FactloomError } from '../domain/errors.js';
import { isSliceOver, StepQueue } from '../domain/time-slices.js';
import { isOutage, pause } from '../pipeline/retry.js';
import type { JobListing, JobQueue } from './job-queue.js';
import { isFinished, type Job, JOB_STATES, type JobState, UNFINISHED } from './job.js';
import { isWorthKeeping, trimKeptFiles } from './kept-files.js';
import type { Uploads } from './uploads.js';

/** More than anyone drops on a page at once; a folder of that size is for `factloom ingest`. */
const MAX_QUEUED = 5000;
/** Without it, a full queue of the largest files would take a terabyte. */
const MAX_QUEUED_BYTES = 20 * 2 ** 30;
/** Adding up the queue's bytes reads every unfinished job, so the sum is cached for this long. */
const SIZE_CACHE_MS = 1000;
const BATCH = 500;
/** Followers poll. That needs no channel between processes, and misses nothing when a server restarts. */
const FOLLOW_MS = 100;
const FRESH = { state: 'queued', pagesRead: 0, crashes: 0, interruptions: 0 } as const;

const notFound = (): FactloomError =>
  new FactloomError('NOT_FOUND', 'There is no job with this id. List the ids with the query "jobs".');
const conflict = ({ state }: Job, rule: string): FactloomError =>
  new FactloomError('CONFLICT', `The job is ${state}. ${rule}`);
const whyFileIsGone = ({ error }: Job): string =>
  error && !isWorthKeeping(error.code)
    ? `Its file was not kept, because no retry could read it (${error.code}). Mend the file, and upload it again.`
    : 'Its file was removed to make room for those of later jobs. Upload it again.';

export interface JobSettings {
  maxQueued?: number;
  /** Limits on the total size of files: those of unfinished jobs, and those of failed and cancelled ones. */
  maxQueuedBytes?: number;
  maxKeptBytes?: number;
  /** For uploads that name no class. */
  className?: string;
}

interface UploadOptions {
  className?: string;
  isIngested?(hash: string): Promise<boolean>;
}

/** What users do with jobs. Any number of processes may do it at once. */
export class Jobs {
  /** Uploads that count against the limit, but are not in the queue yet. */
  private arriving = 0;
  private cachedSize?: { at: number; bytes: Promise<number> };
  private readonly lookups = new DataLoader((ids: readonly string[]) => this.queue.get(ids), {
    cache: false,
    batchScheduleFn: setImmediate,
  });

  constructor(
    readonly queue: JobQueue,
    readonly uploads: Uploads,
    readonly settings: JobSettings = {},
  ) {}

  /**
   * Resolves once the file and the job are durable. If `isIngested` says true of the file's hash, the job is done at
   * once: no worker sees it, and its file is not kept.
   */
  async accept(
    name: string,
    content: AsyncIterable<Uint8Array>,
    { className = this.settings.className, isIngested }: UploadOptions = {},
  ): Promise<Job> {
    const { maxQueued = MAX_QUEUED, maxQueuedBytes = MAX_QUEUED_BYTES } = this.settings;
    if ((await this.queuedBytes()) >= maxQueuedBytes) {
      const message = `The unfinished jobs hold ${maxQueuedBytes / 2 ** 30} GB, which is the limit. Send this file later.`;
      throw new FactloomError('QUEUE_FULL', message);
    }
    if ((await this.count(UNFINISHED)) + this.arriving >= maxQueued) {
      const message = `${maxQueued} jobs are unfinished, which is the limit. Send this file later, or raise --max-queued.`;
      throw new FactloomError('QUEUE_FULL', message);
    }
    const id = sortableId();
    this.arriving++;
    try {
      const { known, ...file } = await this.uploads.storeFile(id, content, isIngested);
      const createdAt = Date.now();
      const job: Job = { id, name, ...file, className, ...FRESH, attempts: 0, createdAt, version: 0, round: 0 };
      if (known) {
        const done: Job = { ...job, state: 'done', added: false, finishedAt: createdAt };
        await this.queue.insert(done);
        return done;
      }
      await this.uploads.storeTicket(job);
      // From here on the job will run from its ticket whatever fails, so the sender must not get an error.
      await this.enqueue(job).catch(() => undefined);
      return job;
    } catch (error) {
      await this.uploads.remove(id).catch(() => undefined);
      throw error;
    } finally {
      this.arriving--;
    }
  }

  /** A job that the queue has lost is restored from its ticket. */
  async get(id: string): Promise<Job | undefined> {
    const known = await this.lookups.load(id);
    if (known) return known;
    const ticket = await this.uploads.ticket(id);
    if (!ticket) return undefined;
    await this.enqueue(ticket);
    return this.lookups.load(id);
  }

  /** The newest first, unless the listing says otherwise. */
  list(listing: JobListing): Promise<Job[]> {
    return this.queue.list(listing);
  }

  /** Every job in these states, the newest first. */
  async *all(states: readonly JobState[]): AsyncGenerator<Job> {
    const line = new StepQueue();
    for (let after: string | undefined; ;) {
      const batch = await this.list({ states, after, limit: BATCH });
      if (batch.length === 0) return;
      yield* batch;
      after = batch.at(-1)!.id;
      if (isSliceOver()) await line.wait();
    }
  }

  /** How many jobs are in any of these states. */
  count(states: readonly JobState[]): Promise<number> {
    return this.queue.count(states);
  }

  async counts(): Promise<Record<JobState, number>> {
    const counts = await Promise.all(JOB_STATES.map(async (state) => [state, await this.count([state])]));
    return Object.fromEntries(counts) as Record<JobState, number>;
  }

  workers(): Promise<number> {
    return this.queue.workers();
  }

  /** Nothing of a cancelled job is stored, so one that has begun to write cannot be cancelled. */
  async cancel(id: string): Promise<Job> {
    const cancelled = await this.changeByUser(id, (job) => {
      if (job.state === 'cancelled') return {};
      if (isFinished(job)) throw conflict(job, 'Only an unfinished one can be cancelled.');
      if (job.writing) throw conflict(job, 'Its document is being stored. Delete that when the job is done.');
      return { state: 'cancelled', error: undefined, finishedAt: Date.now() };
    });
    // If this fails, `reconcileJobs` does it later.
    await trimKeptFiles(this).catch(() => undefined);
    return cancelled;
  }

  retry(id: string): Promise<Job> {
    return this.changeByUser(id, (job) => {
      if (job.state === 'done' || !isFinished(job))
        throw conflict(job, 'Only a failed or cancelled one can be retried.');
      if (job.bytes === 0) throw conflict(job, whyFileIsGone(job));
      return { ...FRESH, round: job.round + 1, error: undefined, finishedAt: undefined };
    });
  }

  /** Forgets a finished job and its upload. Its document stays. */
  async dismiss(id: string): Promise<Job> {
    const job = await this.get(id);
    if (!job) throw notFound();
    if (!isFinished(job)) throw conflict(job, 'Cancel it first.');
    // The ticket goes first, or it would restore the job. The file goes last, since a concurrent retry needs it.
    await this.uploads.removeTicket(id);
    if (await this.queue.replace(job, undefined)) return this.uploads.remove(id).then(() => job);
    const now = await this.get(id);
    if (now) await this.uploads.storeTicket(now);
    return this.dismiss(id);
  }

  /**
   * Removes the matching jobs in any state, with every trace of their names and files. A worker abandons an erased job.
   */
  async erase(matches: (job: Job) => boolean): Promise<void> {
    // Restore any jobs that the queue has lost, so that they are erased too.
    const uploads = await this.uploads.list();
    await Promise.all(uploads.flatMap(({ id, hasTicket }) => (hasTicket ? this.get(id) : [])));
    for await (const found of this.all(JOB_STATES)) {
      if (!matches(found)) continue;
      await this.uploads.remove(found.id);
      let job: Job | undefined = found;
      while (job && !(await this.queue.replace(job, undefined))) job = await this.get(job.id);
    }
    await this.queue.scrub();
  }

  /** Yields the job, and then each change until it is finished. An outage only delays the next change. */
  async *follow(id: string, signal?: AbortSignal): AsyncGenerator<Job> {
    let job = await this.get(id);
    if (!job) throw notFound();
    yield job;
    while (!isFinished(job)) {
      // All followers wake at the same moments, so their lookups are batched.
      await pause(FOLLOW_MS - (Date.now() % FOLLOW_MS), signal);
      if (signal?.aborted) return;
      const now: Job | undefined = await this.get(id).catch((error: unknown) => {
        if (!isOutage(error)) throw error;
        return job;
      });
      if (!now) throw notFound();
      if (now.version !== job.version) yield now;
      job = now;
    }
  }

  /**
   * Applies `changes` to the current job, and tries again if another process changed it meanwhile. Returns undefined if
   * there is no such job, or if `changes` returns undefined.
   */
  async change(id: string, changes: (job: Job) => Partial<Job> | undefined): Promise<Job | undefined> {
    for (;;) {
      const job = await this.get(id);
      const changed = job && changes(job);
      if (!changed) return undefined;
      const next = { ...job, ...changed, version: job.version + 1 };
      if (!(await this.queue.replace(job, next))) continue;
      // If the offer fails, `reconcileJobs` repeats it.
      if (next.round !== job.round) await this.queue.offer([next]).catch(() => undefined);
      return next;
    }
  }

  close(): Promise<void> {
    return this.queue.close();
  }

  private queuedBytes(): Promise<number> {
    const sum = async (): Promise<number> => {
      let total = 0;
      for await (const { bytes = 0 } of this.all(UNFINISHED)) total += bytes;
      return total;
    };
    if (!this.cachedSize || Date.now() - this.cachedSize.at > SIZE_CACHE_MS)
      this.cachedSize = { at: Date.now(), bytes: sum().catch(() => 0) };
    return this.cachedSize.bytes;
  }

  private async enqueue(job: Job): Promise<void> {
    await this.queue.insert(job);
    if (!isFinished(job)) await this.queue.offer([job]);
  }

  /** A user's change also goes into the ticket, so that a rebuilt queue keeps it. */
  private async changeByUser(id: string, decision: (job: Job) => Partial<Job>): Promise<Job> {
    const job = await this.change(id, decision);
    if (!job) throw notFound();
    await this.uploads.storeTicket(job);
    return job;
  }
}
