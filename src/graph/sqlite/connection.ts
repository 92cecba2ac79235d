import { closeSync, openSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import AsyncDatabase from 'libsql/promise';
import { LOCK_WAIT_MS, lockHeld } from '../outages.js';
import { BUSY, closed, explained, NOT_WRITABLE, resultCode, unusable } from './failures.js';

export type Values = Record<string, unknown>;

/** Filters are built from a few parts, so statements repeat; the bound guards against a client that tries them all. */
export const MOST_PREPARED = 500;
/** How long a statement may block the thread. Under WAL only recovery and opening make it wait at all. */
const BUSY_MS = 5000;
/** Room for the upper levels of every index of a large graph, which the default of 2 MB is not. */
const CACHE_KIB = 32_000;
/** About as long as another process needs to write a document. */
const LOCK_POLL_MS = 2;
/** A statement for more rows saves no more. */
const ROWS_A_STATEMENT = 32;

/** On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore `fullfsync`. */
export const SETTINGS = `PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA fullfsync = ON; PRAGMA cache_size = -${CACHE_KIB}`;

/**
 * SQLite gives a database's other files the permissions of the first. Only a new file is opened here, because closing
 * a file releases all of this process's locks on it.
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
  private isAway = false;

  /** Creates the file if need be, for its owner only. */
  constructor(private readonly file: string) {
    try {
      createPrivately(file);
      // libsql would take a relative path that starts with "file:" for a URI.
      this.database = new Database(resolve(file));
    } catch (error) {
      throw unusable(file, error, NOT_WRITABLE);
    }
    this.exec(SETTINGS);
  }

  /** Lets readers work beside a writer, and makes each commit survive a power cut. */
  async shareWithOthers(): Promise<void> {
    // Of two processes that switch a new file at once, SQLite refuses one without waiting.
    await this.execWhenFree('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
  }

  all<Row>(sql: string, values: Values = {}): Row[] {
    return this.calling(() => this.statement(sql).all(values) as Row[]);
  }

  /** The column `result` of the only row. */
  result<T>(sql: string, values: Values = {}): T {
    return this.all<{ result: T }>(sql, values)[0]!.result;
  }

  /** Returns the id of the row that was last inserted. */
  run(sql: string, values: Values | unknown[] = {}): number {
    return this.calling(() => Number(this.statement(sql).run(values).lastInsertRowid));
  }

  /**
   * Inserts whole rows, many to a statement: a call costs more than a row, most of all where there is a trigger. A failure
   * must end the transaction, since OR FAIL spares SQLite the copy of each page with which it would undo one statement.
   */
  insert(table: string, rows: readonly unknown[][], onConflict = ''): void {
    for (let start = 0; start < rows.length; start += ROWS_A_STATEMENT) {
      const some = rows.slice(start, start + ROWS_A_STATEMENT);
      const places = `(?${',?'.repeat(some[0]!.length - 1)})`;
      const sql = `INSERT OR FAIL INTO ${table} VALUES ${places}${`,${places}`.repeat(some.length - 1)} ${onConflict}`;
      this.run(sql, ([] as unknown[]).concat(...some));
    }
  }

  exec(sql: string): void {
    this.calling(() => this.database.exec(sql));
  }

  /** Runs statements on one of libsql's threads. Until they have ended, any other call waits for them. */
  async execInBackground(sql: string): Promise<void> {
    this.isAway = true;
    try {
      // Both of libsql's classes wrap the same handle, but only one has a method for this.
      await this.calling(() => AsyncDatabase.prototype.exec.call(this.database, sql));
    } catch (error) {
      throw explained(error, this.file);
    } finally {
      this.isAway = false;
    }
  }

  /** Takes the write lock if it is free. It never waits, because waiting would stall everything else in the process. */
  tryToBegin(): boolean {
    return !this.isAway && !this.isInTransaction && this.unlessBusy('BEGIN IMMEDIATE');
  }

  /**
   * Runs `work` under the write lock, and commits unless it throws. A connection has one transaction at a time.
   * `isThreadFree` is asked at the end: a commit in the background must not wait for a thread while it holds the lock.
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

  /** All the statements of `read` see the database as it was at the first. It may be inside a transaction. */
  atOneMoment<T>(read: () => T): T {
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
    for (const deadline = Date.now() + waitMs; !this.unlessBusy(sql); await sleep(LOCK_POLL_MS)) {
      if (Date.now() > deadline) throw lockHeld(this.file);
    }
  }

  /** SQLite has already rolled back by itself after some failures, such as a full disk. */
  rollBack(): void {
    if (this.isInTransaction) this.exec('ROLLBACK');
  }

  /** libsql closes the file only once the statements are collected, so any lock is given up here. */
  close(): void {
    this.rollBack();
    this.prepared.clear();
    this.database.close();
  }

  private get isInTransaction(): boolean {
    return this.database.open && this.database.inTransaction;
  }

  private unlessBusy(sql: string): boolean {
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
      if (this.prepared.size >= MOST_PREPARED) this.prepared.clear();
      this.prepared.set(sql, (statement = this.database.prepare(sql)));
    }
    return statement;
  }

  private calling<T>(call: () => T): T {
    if (!this.database.open) throw closed(this.file);
    try {
      return call();
    } catch (error) {
      throw explained(error, this.file);
    }
  }
}
