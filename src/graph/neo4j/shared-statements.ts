import type { Run } from './fragments.js';

type Values = Record<string, unknown>;

/** Enough for many requests, and few enough that nobody waits long behind the others. */
const MOST_SHARED = 100;
/** A call with more items than a usual page gains little from sharing a round trip, and would hold the others up. */
const MOST_OF_ONE_CALL = 25;

const EACH_ASKED = 'UNWIND range(0, size($asked) - 1) AS at WITH at, $asked[at] AS asked';

interface Batch {
  asked: unknown[];
  /** The latest of its calls'. */
  deadline: number;
  results: Promise<unknown[]>;
}

/**
 * Most of what a brief read costs is its round trip, so calls of one statement that arrive while it is under way go
 * together in its next run. Nothing is kept: a statement starts after each call that it answers.
 */
export class SharedStatements {
  private readonly waiting = new Map<string, Batch>();
  private readonly latest = new Map<string, Promise<unknown>>();

  constructor(private readonly runner: (deadline?: number) => Run) {}

  /**
   * Runs `clauses` with each item as the variable `asked`, and gives what they name `result`, if they find one. They
   * must keep the variable `at`, and give one row at most. Only calls with the same `values` can share.
   */
  async each<T>(
    clauses: string,
    values: Values,
    asked: readonly unknown[],
    deadline = Infinity,
  ): Promise<(T | undefined)[]> {
    if (asked.length > MOST_OF_ONE_CALL) return this.run<T>(clauses, values, { asked, deadline });
    const kind = JSON.stringify(values) + clauses;
    const open = this.waiting.get(kind);
    const batch = open && open.asked.length + asked.length <= MOST_SHARED ? open : this.start(kind, clauses, values);
    const end = batch.asked.push(...asked);
    batch.deadline = Math.max(batch.deadline, deadline);
    return (await batch.results).slice(end - asked.length, end) as T[];
  }

  private start(kind: string, clauses: string, values: Values): Batch {
    const batch: Batch = {
      asked: [],
      deadline: 0,
      results: (this.latest.get(kind) ?? Promise.resolve()).then(nextTurn).then(() => {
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
    const run = this.runner(deadline === Infinity ? undefined : deadline);
    const rows = await run<{ at: number; result: T }>(`${EACH_ASKED} ${clauses} RETURN at, result`, {
      ...values,
      asked,
    });
    const results = asked.map((): T | undefined => undefined);
    for (const { at, result } of rows) results[at] = result;
    return results;
  }
}

/** After the event loop has taken in the other requests that are already here. */
const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));
