import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Run } from './fragments.js';

type Values = Record<string, unknown>;

/** Enough for many requests, and few enough that nobody waits long behind the others. */
const MAX_BATCH = 100;
/** A call with more items than a usual page gains little from sharing a round trip, and would hold the others up. */
const MAX_ITEMS_PER_CALL = 25;

const EACH_ASKED = 'UNWIND range(0, size($asked) - 1) AS at WITH at, $asked[at] AS asked';

interface Batch {
  asked: unknown[];
  /** The latest deadline among its calls. */
  deadline: number;
  results: Promise<unknown[]>;
}

/**
 * Most of a quick read's cost is its round trip, so calls that arrive while their statement is running are batched into
 * its next run. This is no cache: every call is answered by a statement that started after it.
 */
export class SharedStatements {
  private readonly waiting = new Map<string, Batch>();
  private readonly latest = new Map<string, Promise<unknown>>();

  constructor(private readonly runner: (deadline?: number) => Run) {}

  /**
   * Runs `clauses` once per item, bound to the variable `asked`, and returns each item's `result` if there is one. The
   * clauses must keep the variable `at` and produce at most one row. Only calls with equal `values` are batched.
   */
  async each<T>(
    clauses: string,
    values: Values,
    asked: readonly unknown[],
    deadline = Infinity,
  ): Promise<(T | undefined)[]> {
    if (asked.length > MAX_ITEMS_PER_CALL) return this.run<T>(clauses, values, { asked, deadline });
    const kind = JSON.stringify(values) + clauses;
    const open = this.waiting.get(kind);
    const batch = open && open.asked.length + asked.length <= MAX_BATCH ? open : this.start(kind, clauses, values);
    const end = batch.asked.push(...asked);
    batch.deadline = Math.max(batch.deadline, deadline);
    return (await batch.results).slice(end - asked.length, end) as T[];
  }

  private start(kind: string, clauses: string, values: Values): Batch {
    // Waiting one turn of the event loop lets requests that have already arrived join the batch.
    const ready = (this.latest.get(kind) ?? Promise.resolve()).then(() => nextTurn());
    const batch: Batch = {
      asked: [],
      deadline: 0,
      results: ready.then(() => {
        if (this.waiting.get(kind) === batch) this.waiting.delete(kind);
        return this.run(clauses, values, batch);
      }),
    };
    const forget = () => this.latest.get(kind) === done && this.latest.delete(kind);
    const done: Promise<unknown> = batch.results.then(forget, forget);
    this.waiting.set(kind, batch);
    this.latest.set(kind, done);
    return batch;
  }

  private async run<T>(
    clauses: string,
    values: Values,
    { asked, deadline }: { asked: readonly unknown[]; deadline: number },
  ): Promise<(T | undefined)[]> {
    const statement = `${EACH_ASKED} ${clauses} RETURN at, result`;
    const rows = await this.runner(deadline)<{ at: number; result: T }>(statement, { ...values, asked });
    const results = asked.map((): T | undefined => undefined);
    for (const { at, result } of rows) results[at] = result;
    return results;
  }
}
