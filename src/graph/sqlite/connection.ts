import Database from 'libsql';
import { FactloomError } from '../../domain/errors.js';

type Values = Record<string, unknown>;

/** Filters are built from a few parts, so statements repeat; the bound guards against a client that tries them all. */
const MOST_PREPARED = 500;
/** How long a statement may block the thread. Under WAL only recovery and opening make it wait at all. */
const BUSY_MS = 5000;
/** Room for the upper levels of every index of a large graph, which the default of 2 MB is not. */
const CACHE_KIB = 32_000;

/** By SQLite's primary result code. */
const REMEDIES: Record<number, string> = {
  5: 'Another process is holding it. Try again when that has finished.',
  8: 'Make the data folder and its files writable, or choose another with --data.',
  10: 'Check that the disk has room and is sound.',
  11: 'Restore it from a backup, or ingest into a new data folder.',
  13: 'Free some disk space and try again.',
  26: 'Move that file away, or choose another data folder with --data.',
};

const resultCode = (error: unknown): number => ((error as { rawCode?: number }).rawCode ?? 0) & 0xff;

/** One connection with its prepared statements. libsql binds every number as a float, and takes no booleans. */
export class Connection {
  private readonly database: Database.Database;
  private readonly prepared = new Map<string, Database.Statement>();

  constructor(private readonly file: string) {
    try {
      this.database = new Database(file);
    } catch (error) {
      throw this.unusable(error, REMEDIES[8]!);
    }
    this.exec(`PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA cache_size = -${CACHE_KIB}`);
  }

  all<Row>(sql: string, values: Values = {}): Row[] {
    return this.explained(() => this.statement(sql).all(values) as Row[]);
  }

  /** The column `result` of the only row. */
  result<T>(sql: string, values: Values = {}): T {
    return this.all<{ result: T }>(sql, values)[0]!.result;
  }

  /** Returns the id of the row that was last inserted. */
  run(sql: string, values: Values | unknown[] = {}): number {
    return this.explained(() => Number(this.statement(sql).run(values).lastInsertRowid));
  }

  exec(sql: string): void {
    this.explained(() => this.database.exec(sql));
  }

  /** Takes the write lock if it is free. It never waits, because waiting would stall everything else in the process. */
  tryToBegin(): boolean {
    try {
      this.exec('PRAGMA busy_timeout = 0; BEGIN IMMEDIATE');
      return true;
    } catch (error) {
      if (resultCode((error as Error).cause ?? error) === 5) return false;
      throw error;
    }
  }

  /** SQLite has already rolled back by itself after some failures, such as a full disk. */
  rollBack(): void {
    if (this.database.inTransaction) this.exec('ROLLBACK');
  }

  close(): void {
    this.prepared.clear();
    this.database.close();
  }

  private statement(sql: string): Database.Statement {
    let statement = this.prepared.get(sql);
    if (!statement) {
      if (this.prepared.size >= MOST_PREPARED) this.prepared.clear();
      this.prepared.set(sql, (statement = this.database.prepare(sql)));
    }
    return statement;
  }

  private explained<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      const remedy = REMEDIES[resultCode(error)];
      throw remedy ? this.unusable(error, remedy) : error;
    }
  }

  private unusable(cause: unknown, remedy: string): FactloomError {
    const message = `The graph in ${this.file} cannot be used: ${(cause as Error).message}. ${remedy}`;
    return new FactloomError('STORE_UNAVAILABLE', message, { cause });
  }
}
