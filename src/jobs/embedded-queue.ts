import { Connection } from '../graph/sqlite/connection.js';
import { pause } from '../pipeline/retry.js';
import { checkQueueFormat, type Delivery, type JobListing, type JobQueue, QUEUE_FORMAT } from './job-queue.js';
import { type Job, JOB_STATES, type JobState, UNFINISHED } from './job.js';

/** The longest that a new job waits to be noticed. A poll costs microseconds. */
const POLL_MS = 50;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS jobs (id TEXT PRIMARY KEY, state TEXT NOT NULL, version INTEGER NOT NULL, json TEXT NOT NULL) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS jobs_by_state ON jobs (state, id);
  PRAGMA user_version = ${QUEUE_FORMAT}`;

const IN_STATES = 'state IN (SELECT value FROM json_each($states))';

const row = (job: Job) => ({ id: job.id, state: job.state, version: job.version, json: JSON.stringify(job) });

/**
 * Jobs in a SQLite file. One process at a time consumes them, under a file lock. The system frees the lock when that
 * process dies, so the next one resumes at once and no lease has to expire.
 */
export class EmbeddedQueue implements JobQueue {
  private consuming = false;
  private maintenanceAt = 0;

  private constructor(
    private readonly db: Connection,
    private readonly lock: Connection,
  ) {}

  static async open(file: string): Promise<EmbeddedQueue> {
    const db = new Connection(file);
    try {
      const format = db.result<number>('SELECT user_version AS result FROM pragma_user_version');
      checkQueueFormat(format);
      await db.enableWal();
      if (format < QUEUE_FORMAT) await db.transaction(() => db.exec(SCHEMA));
      const lock = new Connection(`${file}.lock`);
      // The lock must work on a full disk, and leave no journal behind.
      lock.exec('PRAGMA journal_mode = MEMORY');
      return new EmbeddedQueue(db, lock);
    } catch (error) {
      db.close();
      throw error;
    }
  }

  async insert(job: Job): Promise<void> {
    this.withoutFlush(() => this.db.run('INSERT OR IGNORE INTO jobs VALUES ($id, $state, $version, $json)', row(job)));
  }

  async replace({ id, version }: Job, next: Job | undefined): Promise<boolean> {
    const change = next ? 'UPDATE jobs SET state = $state, version = $version, json = $json' : 'DELETE FROM jobs';
    const values = { ...(next && row(next)), id, previous: version };
    const run = () => this.db.all(`${change} WHERE id = $id AND version = $previous RETURNING id`, values).length > 0;
    const isOnlyProgress = next?.state === 'running' && !next.writing;
    return isOnlyProgress ? this.withoutFlush(run) : run();
  }

  async get(ids: readonly string[]): Promise<(Job | undefined)[]> {
    return ids.map((id) => this.select('id = $id', { id })[0]);
  }

  async list({ states = JOB_STATES, after, limit, oldestFirst }: JobListing): Promise<Job[]> {
    const [beyond, order] = oldestFirst ? ['>', 'ASC'] : ['<', 'DESC'];
    const condition = `${IN_STATES} AND ($after IS NULL OR id ${beyond} $after)`;
    return this.select(
      `id IN (SELECT id FROM jobs WHERE ${condition} ORDER BY id ${order} LIMIT $limit) ORDER BY id ${order}`,
      {
        states: JSON.stringify(states),
        after: after ?? null,
        limit,
      },
    );
  }

  async count(states: readonly JobState[]): Promise<number> {
    return this.db.result<number>(`SELECT count(*) AS result FROM jobs WHERE ${IN_STATES}`, {
      states: JSON.stringify(states),
    });
  }

  /**
   * The queue is a few megabytes at most, so VACUUM makes its copy in memory and not in the system's temporary folder.
   */
  async scrub(): Promise<void> {
    this.db.exec('PRAGMA temp_store = MEMORY; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
  }

  /** There is nothing to send, because the consumer polls. */
  async offer(): Promise<void> {}

  async consume(concurrency: number, work: (delivery: Delivery) => Promise<void>, signal: AbortSignal): Promise<void> {
    while (!signal.aborted && !(this.consuming = this.lock.tryToBegin())) await pause(POLL_MS, signal);
    const running = new Map<string, Promise<unknown>>();
    let wake = (): void => undefined;
    try {
      while (!signal.aborted) {
        const freeSlots = concurrency - running.size;
        const oldest =
          freeSlots > 0 ? await this.list({ states: UNFINISHED, limit: concurrency, oldestFirst: true }) : [];
        for (const job of oldest.filter(({ id }) => !running.has(id)).slice(0, freeSlots)) {
          running.set(
            job.id,
            work(job).then(() => running.delete(job.id) && wake()),
          );
        }
        await new Promise<void>((resolve) => setTimeout((wake = resolve), POLL_MS));
      }
    } finally {
      await Promise.all(running.values());
      this.consuming = false;
      this.lock.rollBack();
    }
  }

  async workers(): Promise<number> {
    if (this.consuming || !this.lock.tryToBegin()) return 1;
    this.lock.rollBack();
    return 0;
  }

  async claimMaintenance(seconds: number): Promise<boolean> {
    if (!this.consuming || Date.now() < this.maintenanceAt) return false;
    this.maintenanceAt = Date.now() + seconds * 1000;
    return true;
  }

  async close(): Promise<void> {
    this.db.close();
    this.lock.close();
  }

  /**
   * Such a write survives a killed process, but maybe not a power cut. That is enough for a new job, which its ticket
   * brings back, and for progress. A flush would block this thread, and the other processes' writes, for its duration.
   */
  private withoutFlush<T>(write: () => T): T {
    this.db.exec('PRAGMA synchronous = NORMAL');
    try {
      return write();
    } finally {
      this.db.exec('PRAGMA synchronous = FULL');
    }
  }

  private select(condition: string, values: Record<string, unknown>): Job[] {
    return this.db
      .all<{ json: string }>(`SELECT json FROM jobs WHERE ${condition}`, values)
      .map(({ json }) => JSON.parse(json) as Job);
  }
}
