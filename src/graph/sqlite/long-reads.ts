import { resolve } from 'node:path';
import Database from 'libsql/promise';
import pLimit from 'p-limit';
import type { MaybePromise } from '../engine.js';
import { tooSlow } from '../outages.js';
import { type Connection, MAX_PREPARED, SETTINGS, type Values } from './connection.js';
import { closedDatabase, explainError, INTERRUPTED, NOT_WRITABLE, resultCode, unusableDatabase } from './failures.js';

export interface Statements {
  all<Row>(sql: string, values: Values): MaybePromise<Row[]>;
  result<T>(sql: string, values: Values): MaybePromise<T>;
}

/** Runs statements whose cost grows with their matches or with the whole graph. */
export interface LongReads extends Statements {
  /** All statements of `read` see the same snapshot. */
  inReadTransaction<T>(read: (db: Statements) => Promise<T>): Promise<T>;
}

const withResult = (all: Statements['all']): Statements => ({
  all,
  result: async <T>(sql: string, values: Values) => (await all<{ result: T }>(sql, values))[0]!.result,
});

/** For a connection that is inside a read transaction. */
export function readsOnThisThread(db: Connection): LongReads {
  return { ...withResult((sql, values) => db.all(sql, values)), inReadTransaction: (read) => read(db) };
}

/** An interrupt stops everything on a connection, so each read gets its own. Each also has its own page cache. */
const MAX_CONNECTIONS = 4;
/** How often the deadline is checked. The interrupt repeats, since a statement that waits for a thread misses it. */
const CHECK_MS = 20;

interface Reader {
  database: Database;
  prepared: Map<string, { all(values: Values): Promise<unknown[]> }>;
}

async function rowsOf<Row>({ database, prepared }: Reader, sql: string, values: Values): Promise<Row[]> {
  if (!prepared.has(sql)) {
    if (prepared.size >= MAX_PREPARED) prepared.clear();
    // libsql runs in the background only until the first row, so MATERIALIZED computes all rows before that one.
    prepared.set(sql, await database.prepare(`WITH answer AS MATERIALIZED (${sql}) SELECT * FROM answer`));
  }
  return prepared.get(sql)!.all(values) as Promise<Row[]>;
}

/** Runs long reads on libsql's own threads, where they hold up no other request and can be interrupted. */
export class BackgroundReaders {
  private readonly idle: Reader[] = [];
  private readonly limit = pLimit(MAX_CONNECTIONS);
  private readonly unfinished = new Set<Promise<unknown>>();
  private closing = false;

  constructor(private readonly file: string) {}

  get isIdle(): boolean {
    return this.unfinished.size === 0;
  }

  until(deadline = Infinity): LongReads {
    const lease = <T>(read: (db: Statements) => MaybePromise<T>, isSeveral: boolean): Promise<T> => {
      const answer = this.limit(() => this.withReader(read, isSeveral, deadline));
      this.unfinished.add(answer);
      return answer.finally(() => this.unfinished.delete(answer));
    };
    return {
      ...withResult(<Row>(sql: string, values: Values) => lease((db) => db.all<Row>(sql, values), false)),
      inReadTransaction: (read) => lease(read, true),
    };
  }

  async close(): Promise<void> {
    this.closing = true;
    await Promise.allSettled(this.unfinished);
    for (const { database } of this.idle.splice(0)) database.close();
  }

  private async open(): Promise<Reader> {
    try {
      const database = new Database(resolve(this.file), {});
      await database.exec(SETTINGS);
      return { database, prepared: new Map() };
    } catch (error) {
      throw unusableDatabase(this.file, error, NOT_WRITABLE);
    }
  }

  private async withReader<T>(
    read: (db: Statements) => MaybePromise<T>,
    isSeveral: boolean,
    deadline: number,
  ): Promise<T> {
    const isOver = () => this.closing || Date.now() >= deadline;
    const stopped = () => (this.closing ? closedDatabase(this.file) : tooSlow());
    if (isOver()) throw stopped();
    const reader = this.idle.pop() ?? (await this.open());
    const { database } = reader;
    const watch = setInterval(() => isOver() && database.interrupt(), CHECK_MS);
    try {
      if (isSeveral) await database.exec('BEGIN');
      return await read(
        withResult((sql, values) => (isOver() ? Promise.reject(stopped()) : rowsOf(reader, sql, values))),
      );
    } catch (error) {
      throw resultCode(error) === INTERRUPTED ? stopped() : explainError(error, this.file);
    } finally {
      clearInterval(watch);
      // The library's types leave this property out.
      if ((database as unknown as { inTransaction: boolean }).inTransaction) await database.exec('ROLLBACK');
      this.idle.push(reader);
    }
  }
}
