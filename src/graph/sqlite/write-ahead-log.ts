import { setTimeout as sleep } from 'node:timers/promises';
import { Connection } from './connection.js';
import { type LogFile, readLog } from './log-file.js';
import { clearUnusedSpace, hasLeftoverData } from './unused-space.js';

/** A long log lets one checkpoint cover many commits to the same pages. */
const LOG_PAGES = 10_000;
/** Writers wait while the last frames are checkpointed. This many take about as long as one commit. */
const LAST_FRAMES = 2000;
/** If the background checkpoint has not caught up at this length, writers wait for the rest. */
const MAX_PAGES = 3 * LOG_PAGES;
const PAGE_BYTES = 4096;
/** A query in progress holds the log for milliseconds, and a deletion waits that out. A backup holds it for longer. */
const WAIT_MS = 2000;
const POLL_MS = 10;
const RETRY_MS = 1000;

/** The log grows beyond its usual size while a snapshot is held, and is cut back afterwards. */
export const LOG_SETTINGS = `PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = ${(MAX_PAGES + LOG_PAGES) * PAGE_BYTES}`;

function checkpoint(db: Connection, mode: 'PASSIVE' | 'TRUNCATE'): boolean {
  const [{ busy, log, checkpointed }] = db.withoutWaiting(() => db.all(`PRAGMA wal_checkpoint(${mode})`)) as [
    Record<'busy' | 'log' | 'checkpointed', number>,
  ];
  return busy === 0 && checkpointed === log;
}

/** Does `work` in a transaction if the write lock is free, and says whether it was. */
function writeIfFree(db: Connection, work: () => void): boolean {
  if (!db.tryToBegin()) return false;
  try {
    work();
    db.exec('COMMIT');
    return true;
  } finally {
    db.rollBack();
  }
}

/** A checkpoint can fail on a full disk. Nothing is lost, since the next opening reads the log. */
function falseOnError(attempt: () => boolean): boolean {
  try {
    return attempt();
  } catch {
    return false;
  }
}

/**
 * Checkpoints the log in place of SQLite's automatic checkpoints, for two reasons.
 *
 * First, each page's unused space is zeroed beforehand, so that the database file never holds a stray copy of a row.
 *
 * Second, before version 3.51.3 a checkpoint can lose a commit if a writer restarts the log at that moment
 * (https://sqlite.org/wal.html#the_wal_reset_bug). So a checkpoint runs either under the write lock or beside an open
 * read transaction, which stops it at the cleared frames and keeps the log from restarting.
 */
export class WriteAheadLog {
  private readonly file: string;
  /** How many frames have been checked for leftover data in their unused space. */
  private cleared = { salt: -1n, frames: 0 };
  private retrying: NodeJS.Timeout | undefined;
  /** The connections for background checkpoints. They are opened on demand, since a short run never needs them. */
  private background: { holder: Connection; checkpointer: Connection } | undefined;
  private checkpointing: Promise<void> | undefined;

  /**
   * `db` must never be inside a transaction between two turns of the event loop. Pages are cleared through `writer`,
   * since a commit by any other connection would empty its page cache.
   */
  constructor(
    private readonly db: Connection,
    private readonly writer: Connection,
  ) {
    db.exec(LOG_SETTINGS);
    // Where the database is a symbolic link, the log lies beside its target.
    this.file = db.result("SELECT file AS result FROM pragma_database_list WHERE name = 'main'");
  }

  /** Call it after each commit. Most of a long log is checkpointed in the background, beside the next commits. */
  checkpointIfLong(): void {
    if (this.checkpointing) return;
    falseOnError(() => {
      const step = readLog(this.file, (log) => {
        if (!log.has(LOG_PAGES)) return undefined;
        const isNearlyDone = !log.has(this.clearedIn(log) + LAST_FRAMES);
        return isNearlyDone || log.has(MAX_PAGES) ? () => this.checkpointNow() : () => this.checkpointInBackground();
      });
      return step?.() ?? false;
    });
  }

  /** Checkpoints and empties the log, unless it is in use. Returns whether it is now empty. */
  truncate(): boolean {
    const { db } = this;
    const changeNothing = () =>
      db.exec(`PRAGMA user_version = ${db.result<number>('SELECT user_version AS result FROM pragma_user_version')}`);
    // TRUNCATE proceeds even if it cannot get the lock. The empty write leaves a frame to checkpoint, and no writer can
    // restart a log that has one.
    return falseOnError(
      () =>
        !readLog(this.file, () => true) ||
        (this.checkpointNow() && writeIfFree(db, changeNothing) && checkpoint(db, 'TRUNCATE')),
    );
  }

  /** After a deletion, the log and the database still hold the old pages. This keeps trying until the log is empty. */
  async erase(): Promise<void> {
    clearInterval(this.retrying);
    for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      if (!this.checkpointing && this.truncate()) return;
    }
    this.retrying = setInterval(() => this.truncate() && clearInterval(this.retrying), RETRY_MS).unref();
  }

  /** libsql closes a file only when its statements are garbage-collected, so the last checkpoint is made here. */
  async close(): Promise<void> {
    clearInterval(this.retrying);
    await this.checkpointing;
    this.truncate();
    for (const connection of Object.values(this.background ?? {})) connection.close();
  }

  private checkpointNow(): boolean {
    return this.whileAllCleared(() => checkpoint(this.db, 'PASSIVE'));
  }

  private checkpointInBackground(): boolean {
    const { holder, checkpointer } = (this.background ??= {
      holder: new Connection(this.file),
      checkpointer: new Connection(this.file),
    });
    return this.whileAllCleared(() => {
      holder.holdSnapshot();
      this.checkpointing = checkpointer
        .execInBackground('PRAGMA wal_checkpoint(PASSIVE)')
        .finally(() => {
          this.checkpointing = undefined;
          holder.rollBack();
        })
        // The next checkpoint does whatever this one left.
        .catch(() => undefined);
      return true;
    });
  }

  /** Clears the new frames, and calls `use` under the write lock unless another process has written in between. */
  private whileAllCleared(use: () => boolean): boolean {
    const { writer } = this;
    const othersCommits = () => writer.result<number>('SELECT data_version AS result FROM pragma_data_version');
    let [cleared, seen] = [this.cleared, 0];
    if (!writeIfFree(writer, () => ([cleared, seen] = [this.clearNewFrames(), othersCommits()]))) return false;
    this.cleared = cleared;
    if (!writer.tryToBegin()) return false;
    try {
      return othersCommits() === seen && use();
    } finally {
      writer.rollBack();
    }
  }

  private clearedIn({ salt }: LogFile): number {
    return salt === this.cleared.salt ? this.cleared.frames : 0;
  }

  /** Returns how far it got. Frames after the last commit will be overwritten, so they do not count. */
  private clearNewFrames(): WriteAheadLog['cleared'] {
    const numbers = new Set<number>();
    const cleared = readLog(this.file, (log) => {
      let frames = this.clearedIn(log);
      for (const { index, number, page, endsTransaction } of log.framesFrom(frames)) {
        if (!numbers.has(number) && hasLeftoverData(page)) numbers.add(number);
        if (endsTransaction) frames = index + 1;
      }
      return { salt: log.salt, frames };
    });
    clearUnusedSpace(this.writer, [...numbers]);
    return cleared ?? this.cleared;
  }
}
