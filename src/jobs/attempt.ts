import { type ErrorCode, type ErrorReport, FactloomError, reportOf } from '../domain/errors.js';
import { ingestFile, type Ingestion } from '../pipeline/ingest.js';
import type { Log } from '../pipeline/log.js';
import type { Ingested } from '../pipeline/outcomes.js';
import { isOutage, retryOnOutage, type Retry, pause } from '../pipeline/retry.js';
import { CLASSES } from '../pipeline/trained-classes.js';
import type { Job } from './job.js';
import type { Jobs } from './jobs.js';
import { isWorthKeeping, trimKeptFiles } from './kept-files.js';

export interface WorkerContext extends Ingestion {
  jobs: Jobs;
  log: Log;
}

/** The machine may be at fault rather than the file, so these errors get further attempts. */
const RETRIED_ERRORS: readonly ErrorCode[] = ['READER_CRASHED', 'PAGE_TIMEOUT', 'INTERNAL'];
export const MAX_CRASHES = 3;
/**
 * An interruption is the death of a job's worker. Files are read in other processes, so the job is hardly ever the
 * cause. This limit only ends a loop, and no series of restarts should reach it.
 */
export const MAX_INTERRUPTIONS = 200;
/** How often progress is stored, which is also how soon a cancellation is noticed. */
const REPORT_MS = 250;
/** Clients poll a job many times a second, so it lists only this many failed documents. */
const MAX_LISTED_FAILURES = 100;

const superseded = (): FactloomError =>
  new FactloomError('CONFLICT', 'The job was cancelled, or went to another worker.');

/** The message of an unexpected error is not shown to clients. */
const clientReport = (error: unknown): ErrorReport =>
  error instanceof FactloomError
    ? reportOf(error)
    : { code: 'INTERNAL', message: 'The job failed inside Factloom. The worker’s log has the details.' };

/** One worker's try at one job. It stops changing the job once that is cancelled or another attempt has begun. */
export class Attempt {
  private readonly stopped = new AbortController();
  private readonly retry: Retry;
  private progress: Pick<Job, 'pagesRead' | 'pageCount' | 'error'> = { pagesRead: 0, error: undefined };

  /** `job` has just been marked as running. Once `draining` is aborted, the attempt no longer waits out an outage. */
  constructor(
    private readonly context: WorkerContext,
    private job: Job,
    private readonly draining: AbortSignal,
  ) {
    const retryStep = retryOnOutage({
      signal: this.stopped.signal,
      onWait: (error) => {
        this.progress.error = reportOf(error);
        context.log.warn({ job: job.id, error }, 'job waits');
      },
    });
    this.retry = (step) => retryStep(step).finally(() => (this.progress.error = undefined));
  }

  async run(): Promise<void> {
    const { jobs, log } = this.context;
    const started = Date.now();
    // If an earlier attempt died while writing, this one may find the document stored. It still counts as added.
    const wroteBefore = Boolean(this.job.writing);
    const reporting = this.reportProgress();
    const outcome = await this.ingest()
      .then(
        ({ added, failed }) => this.success(added || wroteBefore, failed),
        (error: unknown) => this.failure(error),
      )
      .finally(() => this.stopped.abort());
    await reporting;

    const result = { ...this.progress, ...outcome, finishedAt: outcome.state === 'queued' ? undefined : Date.now() };
    const retry = retryOnOutage({ signal: this.draining });
    // Record a failure in the ticket, so that a rebuilt queue does not run the job again. `writing` is set first to
    // block cancellation: otherwise the ticket could bring back a job that was cancelled and dismissed meanwhile.
    if (result.state === 'failed' && (await retry(() => this.change({ writing: true })))) {
      await retry(() => jobs.uploads.storeTicket({ ...this.job, ...result }));
    }
    if (!(await retry(() => this.change(result)))) return;
    const { id, state, attempts, pageCount } = this.job;
    log.info({ job: id, state, attempts, pages: pageCount, ms: Date.now() - started }, 'attempt ended');
    if (state === 'done') await jobs.uploads.remove(id);
    if (state === 'failed') await (this.job.bytes === 0 ? jobs.uploads.removeFile(id) : trimKeptFiles(jobs));
  }

  private async ingest(): Promise<Ingested> {
    const { id, name, className, interruptions } = this.job;
    if (interruptions >= MAX_INTERRUPTIONS) {
      const message = `Its worker died ${interruptions} times. Check the machine's memory, then retry the job.`;
      throw new FactloomError('READER_CRASHED', message);
    }
    // The class may have been trained a moment ago, on another machine.
    if (className) await this.retry(() => this.context.files.mirror(CLASSES));
    const ingest = (path: string) =>
      ingestFile(this.context, path, {
        name,
        className,
        signal: this.stopped.signal,
        retry: this.retry,
        onPage: (pageCount) => Object.assign(this.progress, { pageCount, pagesRead: this.progress.pagesRead + 1 }),
        beforeWriting: async (unreadable, documentCount) => {
          const marked = { ...this.progress, writing: true, unreadable, documentCount };
          if (!(await this.retry(() => this.change(marked)))) throw superseded();
        },
      });
    const ingested = await this.retry(() => this.context.jobs.uploads.withFile(id, ingest));
    if (ingested) return ingested;
    const remedy = 'Give every process the same data folder or FACTLOOM_BUCKET, then retry the job.';
    throw new FactloomError('NOT_FOUND', `The worker cannot find the uploaded file. ${remedy}`);
  }

  private success(added: boolean, failed: Ingested['failed'] = []): Partial<Job> {
    const [first] = failed;
    if (first) {
      const message = `${failed.length} of ${this.job.documentCount} documents failed. Document ${first.index}: ${first.error.message}`;
      return { state: 'done', added, failed: failed.slice(0, MAX_LISTED_FAILURES), error: { ...first.error, message } };
    }
    const page = this.job.unreadable?.[0];
    const error = page?.error && { ...page.error, message: `Page ${page.number}: ${page.error.message}` };
    return { state: 'done', added, error };
  }

  private async failure(error: unknown): Promise<Partial<Job>> {
    const { graph, log } = this.context;
    const requeued = { state: 'queued', round: this.job.round + 1, error: undefined } as const;
    if (this.stopped.signal.aborted || isOutage(error)) return requeued;
    log[error instanceof FactloomError ? 'warn' : 'error']({ job: this.job.id, error }, 'attempt failed');

    // This attempt or an earlier one may have stored the document after all.
    const stored = await this.retry(() => graph.hasDocument(this.job.hash)).catch((cause: unknown) =>
      this.stopped.signal.aborted || isOutage(cause) ? undefined : false,
    );
    if (stored === undefined) return requeued;
    // The documents of an office file are stored one by one, so finding the first says nothing about the rest.
    if (stored && (this.job.documentCount ?? 1) === 1) return this.success(Boolean(this.job.writing));
    const crashes = this.job.crashes + 1;
    const isFinal = !RETRIED_ERRORS.includes(clientReport(error).code) || crashes >= MAX_CRASHES;
    return {
      ...requeued,
      ...(isFinal && { state: 'failed', round: this.job.round }),
      ...(!isWorthKeeping(clientReport(error).code) && { bytes: 0 }),
      crashes,
      writing: false,
      error: clientReport(error),
    };
  }

  /** Stores the progress as it changes, and stops the attempt when it no longer owns the job. */
  private async reportProgress(): Promise<void> {
    const { signal } = this.stopped;
    for (await pause(REPORT_MS, signal); !signal.aborted; await pause(REPORT_MS, signal)) {
      const { pagesRead, error } = this.progress;
      const hasChanged = pagesRead !== this.job.pagesRead || error?.message !== this.job.error?.message;
      const ownership = hasChanged
        ? this.change(this.progress)
        : this.context.jobs.get(this.job.id).then((job) => this.owns(job));
      const isOwn = await ownership.catch(() => true);
      if (!isOwn || (this.draining.aborted && this.progress.error)) this.stopped.abort(superseded());
    }
  }

  private owns(job: Job | undefined): boolean {
    return job?.state === 'running' && job.round === this.job.round && job.attempts === this.job.attempts;
  }

  private async change(changes: Partial<Job>): Promise<boolean> {
    const changed = await this.context.jobs.change(this.job.id, (job) => (this.owns(job) ? changes : undefined));
    this.job = changed ?? this.job;
    return changed !== undefined;
  }
}
