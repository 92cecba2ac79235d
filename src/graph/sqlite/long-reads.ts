import { resolve } from 'node:path';
import Database from 'libsql/promise';
import type { Answer } from '../engine.js';
import { tooSlow } from '../outages.js';
import { type Connection, MOST_PREPARED, SETTINGS, type Values } from './connection.js';
import { closed, explained, INTERRUPTED, NOT_WRITABLE, resultCode, unusable } from './failures.js';

export interface Statements {
  all<Row>(sql: string, values: Values): Answer<Row[]>;
  result<T>(sql: string, values: Values): Answer<T>;
}

/** Runs the statements whose cost follows their matches or the whole graph. */
export interface LongReads extends Statements {
  /** All the statements of `read` see the graph as it was at the first. */
  together<T>(read: (db: Statements) => Promise<T>): Promise<T>;
}

const withResult = (all: Statements['all']): Statements => ({
  all,
  result: async <T>(sql: string, values: Values) => (await all<{ result: T }>(sql, values))[0]!.result,
});

/** For a connection that is inside a read transaction. */
export function readsInPlace(db: Connection): LongReads {
  return { ...withResult((sql, values) => db.all(sql, values)), together: (read) => read(db) };
}

/** An interrupt stops all that a connection runs, so each statement has one to itself. Each has a page cache too. */
const MOST_CONNECTIONS = 4;
/** Also how often the interrupt is repeated, since a statement that still waits for a thread does not hear it. */
const CHECK_MS = 20;

interface Reader {
  database: Database;
  prepared: Map<string, { all(values: Values): Promise<unknown[]> }>;
}

async function rowsOf<Row>({ database, prepared }: Reader, sql: string, values: Values): Promise<Row[]> {
  if (!prepared.has(sql)) {
    if (prepared.size >= MOST_PREPARED) prepared.clear();
    // libsql leaves this thread only as far as the first row, so all the rows are made before that one.
    prepared.set(sql, await database.prepare(`WITH answer AS MATERIALIZED (${sql}) SELECT * FROM answer`));
  }
  return prepared.get(sql)!.all(values) as Promise<Row[]>;
}

/** Runs long reads on libsql's own threads, where they hold up no other request and can be interrupted. */
export class BackgroundReaders {
  private readonly idle: Reader[] = [];
  private readonly waiting: (() => void)[] = [];
  private readonly unfinished = new Set<Promise<unknown>>();
  private running = 0;
  private closing = false;

  constructor(private readonly file: string) {}

  get isIdle(): boolean {
    return this.running === 0;
  }

  until(deadline = Infinity): LongReads {
    const lease = <T>(read: (db: Statements) => Answer<T>, isSeveral: boolean): Promise<T> => {
      const answer = this.inTurn(() => this.withReader(read, isSeveral, deadline));
      this.unfinished.add(answer);
      return answer.finally(() => this.unfinished.delete(answer));
    };
    return {
      ...withResult(<Row>(sql: string, values: Values) => lease((db) => db.all<Row>(sql, values), false)),
      together: (read) => lease(read, true),
    };
  }

  async close(): Promise<void> {
    this.closing = true;
    await Promise.allSettled(this.unfinished);
    for (const { database } of this.idle.splice(0)) database.close();
  }

  private async inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.running < MOST_CONNECTIONS) this.running++;
    else await new Promise<void>((proceed) => this.waiting.push(proceed));
    return work().finally(() => {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    });
  }

  private async open(): Promise<Reader> {
    try {
      const database = new Database(resolve(this.file), {});
      await database.exec(SETTINGS);
      return { database, prepared: new Map() };
    } catch (error) {
      throw unusable(this.file, error, NOT_WRITABLE);
    }
  }

  private async withReader<T>(read: (db: Statements) => Answer<T>, isSeveral: boolean, deadline: number): Promise<T> {
    const isOver = () => this.closing || Date.now() >= deadline;
    const stopped = () => (this.closing ? closed(this.file) : tooSlow());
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
      throw resultCode(error) === INTERRUPTED ? stopped() : explained(error, this.file);
    } finally {
      clearInterval(watch);
      // The library's types leave this property out.
      if ((database as unknown as { inTransaction: boolean }).inTransaction) await database.exec('ROLLBACK');
      this.idle.push(reader);
    }
  }
}
