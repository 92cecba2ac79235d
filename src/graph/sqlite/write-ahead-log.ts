import { setTimeout as sleep } from 'node:timers/promises';
import { Connection } from './connection.js';
import { type LogFile, readLog } from './log-file.js';
import { clearUnusedSpace, hasRemains } from './unused-space.js';

/** A long log lets one checkpoint cover many commits to the same pages. */
const LOG_PAGES = 10_000;
/** Writers wait while the last frames of a log are folded in. So many take about as long as one commit. */
const LAST_FRAMES = 2000;
/** Where folding in the background has not caught up by this length, writers wait for the rest. */
const MOST_PAGES = 3 * LOG_PAGES;
const PAGE_BYTES = 4096;
/** A query in progress holds the log for milliseconds, and a deletion waits that out. A backup holds it for longer. */
const WAIT_MS = 2000;
const POLL_MS = 10;
const RETRY_MS = 1000;

/** The log outgrows its length while a snapshot is held, and is then cut back. */
export const LOG_SETTINGS = `PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = ${(MOST_PAGES + LOG_PAGES) * PAGE_BYTES}`;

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

/** On a full disk the log stays as it is. What was committed stands, and the next opening reads it. */
function unlessFailing(attempt: () => boolean): boolean {
  try {
    return attempt();
  } catch {
    return false;
  }
}

/**
 * Folds the log into the database, in place of SQLite's own checkpoints, for two reasons. A page's unused space is cleared
 * first, so that the database never holds a stray copy of a row. And before version 3.51.3 a checkpoint can lose a commit
 * if a writer restarts the log just then (https://sqlite.org/wal.html#the_wal_reset_bug). So a checkpoint runs under the
 * write lock, or beside an open read transaction: that ends it at the cleared frames, and keeps the log from restarting.
 */
export class WriteAheadLog {
  private readonly file: string;
  /** The frames that have been looked through for unused space. */
  private cleared = { salt: -1n, frames: 0 };
  private retrying: NodeJS.Timeout | undefined;
  /** The connections of a checkpoint in the background, which a short run never needs. */
  private background: { holder: Connection; folder: Connection } | undefined;
  private folding: Promise<void> | undefined;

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

  /** Call it after each commit. Most of a long log is folded in the background, while the next ones are made. */
  foldIfLong(): void {
    if (this.folding) return;
    unlessFailing(() => {
      const step = readLog(this.file, (log) => {
        if (!log.has(LOG_PAGES)) return undefined;
        const isNearlyFolded = !log.has(this.clearedIn(log) + LAST_FRAMES);
        return isNearlyFolded || log.has(MOST_PAGES) ? () => this.fold() : () => this.foldInBackground();
      });
      return step?.() ?? false;
    });
  }

  /** Folds the log in and empties its file, unless it is in use. Says whether it is empty. */
  empty(): boolean {
    const { db } = this;
    const changeNothing = () =>
      db.exec(`PRAGMA user_version = ${db.result<number>('SELECT user_version AS result FROM pragma_user_version')}`);
    // Truncating goes on without the lock where that is taken. No writer can restart a log that has a frame left to fold.
    return unlessFailing(
      () =>
        !readLog(this.file, () => true) ||
        (this.fold() && writeIfFree(db, changeNothing) && checkpoint(db, 'TRUNCATE')),
    );
  }

  /** After a deletion, both the log and the database hold the pages as they were. Where it stays in use, this keeps trying. */
  async erase(): Promise<void> {
    clearInterval(this.retrying);
    for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      if (!this.folding && this.empty()) return;
    }
    this.retrying = setInterval(() => this.empty() && clearInterval(this.retrying), RETRY_MS).unref();
  }

  /** libsql closes a file only when its statements are collected, so the log is folded in here. */
  async close(): Promise<void> {
    clearInterval(this.retrying);
    await this.folding;
    this.empty();
    for (const connection of Object.values(this.background ?? {})) connection.close();
  }

  private fold(): boolean {
    return this.whileAllCleared(() => checkpoint(this.db, 'PASSIVE'));
  }

  private foldInBackground(): boolean {
    const { holder, folder } = (this.background ??= {
      holder: new Connection(this.file),
      folder: new Connection(this.file),
    });
    return this.whileAllCleared(() => {
      holder.holdSnapshot();
      this.folding = folder
        .execInBackground('PRAGMA wal_checkpoint(PASSIVE)')
        .finally(() => {
          this.folding = undefined;
          holder.rollBack();
        })
        // What it has left is folded in later.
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
        if (!numbers.has(number) && hasRemains(page)) numbers.add(number);
        if (endsTransaction) frames = index + 1;
      }
      return { salt: log.salt, frames };
    });
    clearUnusedSpace(this.writer, [...numbers]);
    return cleared ?? this.cleared;
  }
}
