import { type ErrorCode, type ErrorReport, FactloomError, reportOf } from '../domain/errors.js';
import { ingestFile, type Ingestion } from '../pipeline/ingest.js';
import type { Log } from '../pipeline/log.js';
import type { Ingested } from '../pipeline/outcomes.js';
import { isOutage, retryOnOutage, type Retry, pause } from '../pipeline/retry.js';
import { CLASSES } from '../pipeline/trained-classes.js';
import type { Job } from './job.js';
import type { Jobs } from './jobs.js';
import { isWorthKeeping, trimKeptFiles } from './kept-files.js';

export interface Workplace extends Ingestion {
  jobs: Jobs;
  log: Log;
}

/** These may be the machine's fault as well as the file's, so the file gets further attempts. */
const CRASHES: readonly ErrorCode[] = ['READER_CRASHED', 'PAGE_TIMEOUT', 'INTERNAL'];
export const MOST_CRASHES = 3;
/**
 * Files are read in other processes, so it is hardly ever a job's fault when its runner dies. The bound is there only
 * to end a loop, and no run of restarts should reach it.
 */
export const MOST_INTERRUPTIONS = 200;
/** How often progress is stored, which is also how soon a cancellation is noticed. */
const REPORT_MS = 250;
/** A job is read many times a second, so it lists only so many of its file's failed documents. */
const FAILURES_KEPT = 100;

const superseded = (): FactloomError =>
  new FactloomError('CONFLICT', 'The job was cancelled, or went to another worker.');

/** The message of an error that nobody foresaw is not for clients. */
const shown = (error: unknown): ErrorReport =>
  error instanceof FactloomError
    ? reportOf(error)
    : { code: 'INTERNAL', message: 'The job failed inside Factloom. The worker’s log has the details.' };

/** One worker's try at one job. It changes the job only while no cancellation and no later attempt has come between. */
export class Attempt {
  private readonly stopped = new AbortController();
  private readonly retry: Retry;
  private progress: Pick<Job, 'pagesRead' | 'pageCount' | 'error'> = { pagesRead: 0, error: undefined };

  /** `job` is as this attempt's beginning left it. Once `draining` is aborted, it waits for no outage. */
  constructor(
    private readonly workplace: Workplace,
    private job: Job,
    private readonly draining: AbortSignal,
  ) {
    const waiting = retryOnOutage({
      signal: this.stopped.signal,
      onWait: (error) => {
        this.progress.error = reportOf(error);
        workplace.log.warn({ job: job.id, error }, 'job waits');
      },
    });
    this.retry = (step) => waiting(step).finally(() => (this.progress.error = undefined));
  }

  async run(): Promise<void> {
    const { jobs, log } = this.workplace;
    const started = Date.now();
    // An attempt that died while it wrote leaves this one to find the document stored.
    const wroteBefore = Boolean(this.job.writing);
    const reporting = this.report();
    const outcome = await this.ingest()
      .then(
        ({ added, failed }) => this.success(added || wroteBefore, failed),
        (error: unknown) => this.failure(error),
      )
      .finally(() => this.stopped.abort());
    await reporting;

    const ending = { ...this.progress, ...outcome, finishedAt: outcome.state === 'queued' ? undefined : Date.now() };
    const retry = retryOnOutage({ signal: this.draining });
    // A queue that is rebuilt from the tickets must not run a job again that its user has seen fail. Nor must the
    // ticket bring back a job that was cancelled and dismissed meanwhile.
    if (ending.state === 'failed' && (await retry(() => this.change({ writing: true })))) {
      await retry(() => jobs.uploads.storeTicket({ ...this.job, ...ending }));
    }
    if (!(await retry(() => this.change(ending)))) return;
    const { id, state, attempts, pageCount } = this.job;
    log.info({ job: id, state, attempts, pages: pageCount, ms: Date.now() - started }, 'attempt ended');
    if (state === 'done') await jobs.uploads.remove(id);
    if (state === 'failed') await (this.job.bytes === 0 ? jobs.uploads.removeFile(id) : trimKeptFiles(jobs));
  }

  private async ingest(): Promise<Ingested> {
    const { id, name, className, interruptions } = this.job;
    if (interruptions >= MOST_INTERRUPTIONS) {
      const message = `Its worker died ${interruptions} times. Check the machine's memory, then retry the job.`;
      throw new FactloomError('READER_CRASHED', message);
    }
    // The class may have been trained a moment ago, on another machine.
    if (className) await this.retry(() => this.workplace.files.mirror(CLASSES));
    const ingest = (path: string) =>
      ingestFile(this.workplace, path, {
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
    const ingested = await this.retry(() => this.workplace.jobs.uploads.withFile(id, ingest));
    if (ingested) return ingested;
    const remedy = 'Give every process the same data folder or FACTLOOM_BUCKET, then retry the job.';
    throw new FactloomError('NOT_FOUND', `The worker cannot find the uploaded file. ${remedy}`);
  }

  private success(added: boolean, failed: Ingested['failed'] = []): Partial<Job> {
    const [first] = failed;
    if (first) {
      const message = `${failed.length} of ${this.job.documentCount} documents failed. Document ${first.index}: ${first.error.message}`;
      return { state: 'done', added, failed: failed.slice(0, FAILURES_KEPT), error: { ...first.error, message } };
    }
    const page = this.job.unreadable?.[0];
    const error = page?.error && { ...page.error, message: `Page ${page.number}: ${page.error.message}` };
    return { state: 'done', added, error };
  }

  private async failure(error: unknown): Promise<Partial<Job>> {
    const { graph, log } = this.workplace;
    const again = { state: 'queued', round: this.job.round + 1, error: undefined } as const;
    if (this.stopped.signal.aborted || isOutage(error)) return again;
    log[error instanceof FactloomError ? 'warn' : 'error']({ job: this.job.id, error }, 'attempt failed');

    // This attempt or an earlier one may have stored the document after all.
    const stored = await this.retry(() => graph.hasDocument(this.job.hash)).catch(() => undefined);
    if (stored === undefined) return again;
    // An office's documents are stored one by one, so its first says nothing of the rest.
    if (stored && (this.job.documentCount ?? 1) === 1) return this.success(Boolean(this.job.writing));
    const crashes = this.job.crashes + 1;
    const isFinal = !CRASHES.includes(shown(error).code) || crashes >= MOST_CRASHES;
    return {
      ...again,
      ...(isFinal && { state: 'failed', round: this.job.round }),
      ...(!isWorthKeeping(shown(error).code) && { bytes: 0 }),
      crashes,
      writing: false,
      error: shown(error),
    };
  }

  /** Stores the progress as it changes, and stops the attempt when the job is no longer its own. */
  private async report(): Promise<void> {
    const { signal } = this.stopped;
    for (await pause(REPORT_MS, signal); !signal.aborted; await pause(REPORT_MS, signal)) {
      const { pagesRead, error } = this.progress;
      const isNews = pagesRead !== this.job.pagesRead || error?.message !== this.job.error?.message;
      const looking = isNews
        ? this.change(this.progress)
        : this.workplace.jobs.get(this.job.id).then((job) => this.owns(job));
      const isOwn = await looking.catch(() => true);
      if (!isOwn || (this.draining.aborted && this.progress.error)) this.stopped.abort(superseded());
    }
  }

  private owns(job: Job | undefined): boolean {
    return job?.state === 'running' && job.round === this.job.round && job.attempts === this.job.attempts;
  }

  private async change(changes: Partial<Job>): Promise<boolean> {
    const changed = await this.workplace.jobs.change(this.job.id, (job) => (this.owns(job) ? changes : undefined));
    this.job = changed ?? this.job;
    return changed !== undefined;
  }
}
