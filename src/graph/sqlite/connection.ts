import { closeSync, openSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import AsyncDatabase from 'libsql/promise';
import { LOCK_WAIT_MS, lockHeld } from '../outages.js';
import { BUSY, closedDatabase, explainError, NOT_WRITABLE, resultCode, unusableDatabase } from './failures.js';

export type Values = Record<string, unknown>;

/** Limits the statement cache. Statements normally repeat, but a client could try every combination of filters. */
export const MAX_PREPARED = 500;
/** How long a statement may block the thread. Under WAL only recovery and opening make it wait at all. */
const BUSY_MS = 5000;
/** Enough for the upper levels of every index of a large graph. The default of 2 MB is not. */
const CACHE_KIB = 32_000;
/** About as long as another process needs to write a document. */
const LOCK_POLL_MS = 2;
/** More rows per INSERT are no faster. */
const ROWS_PER_STATEMENT = 32;

/** On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore `fullfsync`. */
export const SETTINGS = `PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA fullfsync = ON; PRAGMA cache_size = -${CACHE_KIB}`;

/**
 * SQLite copies the database file's permissions to its log files. Only a new file is opened here, because closing a
 * file releases all of this process's locks on it.
 */
function createPrivately(file: string): void {
  try {
    closeSync(openSync(file, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/** One connection with its prepared statements. libsql binds every number as a float, and takes no booleans. */
export class Connection {
  private readonly database: Database.Database;
  private readonly prepared = new Map<string, Database.Statement>();
  private isInBackground = false;

  /** Creates the file if need be, for its owner only. */
  constructor(private readonly file: string) {
    try {
      createPrivately(file);
      // libsql would take a relative path that starts with "file:" for a URI.
      this.database = new Database(resolve(file));
    } catch (error) {
      throw unusableDatabase(file, error, NOT_WRITABLE);
    }
    this.exec(SETTINGS);
  }

  /** Lets readers work beside a writer, and makes each commit survive a power cut. */
  async enableWal(): Promise<void> {
    // If two processes switch a new file to WAL at once, SQLite refuses one of them without waiting.
    await this.execWhenFree('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
  }

  all<Row>(sql: string, values: Values = {}): Row[] {
    return this.guarded(() => this.statement(sql).all(values) as Row[]);
  }

  /** The column `result` of the only row. */
  result<T>(sql: string, values: Values = {}): T {
    return this.all<{ result: T }>(sql, values)[0]!.result;
  }

  /** The column `id` of every row. */
  ids(sql: string, values: Values): string[] {
    return this.all<{ id: string }>(sql, values).map(({ id }) => id);
  }

  /** Returns the id of the row that was last inserted. */
  run(sql: string, values: Values | unknown[] = {}): number {
    return this.guarded(() => Number(this.statement(sql).run(values).lastInsertRowid));
  }

  /**
   * Inserts many rows per statement, since a call costs more than a row, especially with a trigger. After a failure the
   * transaction must be rolled back: OR FAIL saves SQLite from copying pages in order to undo a single statement.
   */
  insert(table: string, rows: readonly unknown[][], onConflict = ''): void {
    for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
      const some = rows.slice(start, start + ROWS_PER_STATEMENT);
      const places = `(?${',?'.repeat(some[0]!.length - 1)})`;
      const sql = `INSERT OR FAIL INTO ${table} VALUES ${places}${`,${places}`.repeat(some.length - 1)} ${onConflict}`;
      this.run(sql, ([] as unknown[]).concat(...some));
    }
  }

  exec(sql: string): void {
    this.guarded(() => this.database.exec(sql));
  }

  /** Runs statements on one of libsql's threads. Until they have ended, any other call waits for them. */
  async execInBackground(sql: string): Promise<void> {
    this.isInBackground = true;
    try {
      // Both of libsql's classes wrap the same handle, but only one has a method for this.
      await this.guarded(() => AsyncDatabase.prototype.exec.call(this.database, sql));
    } catch (error) {
      throw explainError(error, this.file);
    } finally {
      this.isInBackground = false;
    }
  }

  /** Takes the write lock if it is free. It never waits, because waiting would stall everything else in the process. */
  tryToBegin(): boolean {
    return !this.isInBackground && !this.isInTransaction && this.tryExec('BEGIN IMMEDIATE');
  }

  /**
   * Runs `work` under the write lock, and commits unless it throws. A connection has one transaction at a time. The
   * commit runs in the background only if `isThreadFree`, since it must not wait for a thread while holding the lock.
   */
  async transaction<T>(
    work: () => T | Promise<T>,
    { waitMs, isThreadFree }: { waitMs?: number; isThreadFree?: () => boolean } = {},
  ): Promise<T> {
    await this.execWhenFree('BEGIN IMMEDIATE', waitMs);
    try {
      const result = await work();
      if (isThreadFree?.()) await this.execInBackground('COMMIT');
      else this.exec('COMMIT');
      return result;
    } finally {
      this.rollBack();
    }
  }

  /** All statements of `read` see the same snapshot. It may be called inside a transaction. */
  inReadTransaction<T>(read: () => T): T {
    if (this.isInTransaction) return read();
    this.exec('BEGIN');
    try {
      return read();
    } finally {
      this.rollBack();
    }
  }

  /** From now until `rollBack`, this connection sees the database as it is now. */
  holdSnapshot(): void {
    this.exec('BEGIN');
    try {
      // A read transaction starts with its first read.
      this.all('SELECT 1 FROM sqlite_schema LIMIT 1');
    } catch (error) {
      this.rollBack();
      throw error;
    }
  }

  /** A statement of `attempt` that would have to wait for another connection fails at once. */
  withoutWaiting<T>(attempt: () => T): T {
    this.exec('PRAGMA busy_timeout = 0');
    try {
      return attempt();
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_MS}`);
    }
  }

  /** Runs statements that need the write lock, as soon as that is free. */
  async execWhenFree(sql: string, waitMs = LOCK_WAIT_MS): Promise<void> {
    for (const deadline = Date.now() + waitMs; !this.tryExec(sql); await sleep(LOCK_POLL_MS)) {
      if (Date.now() > deadline) throw lockHeld(this.file);
    }
  }

  /** SQLite has already rolled back by itself after some failures, such as a full disk. */
  rollBack(): void {
    if (this.isInTransaction) this.exec('ROLLBACK');
  }

  /** libsql closes the file only when its statements are garbage-collected, so any lock is released here. */
  close(): void {
    this.rollBack();
    this.prepared.clear();
    this.database.close();
  }

  private get isInTransaction(): boolean {
    return this.database.open && this.database.inTransaction;
  }

  private tryExec(sql: string): boolean {
    try {
      this.withoutWaiting(() => this.exec(sql));
      return true;
    } catch (error) {
      if (resultCode(error) === BUSY) return false;
      throw error;
    }
  }

  private statement(sql: string): Database.Statement {
    let statement = this.prepared.get(sql);
    if (!statement) {
      if (this.prepared.size >= MAX_PREPARED) this.prepared.clear();
      this.prepared.set(sql, (statement = this.database.prepare(sql)));
    }
    return statement;
  }

  private guarded<T>(call: () => T): T {
    if (!this.database.open) throw closedDatabase(this.file);
    try {
      return call();
    } catch (error) {
      throw explainError(error, this.file);
    }
  }
}
