import type { Of } from '../engine.js';
import type { Run } from './fragments.js';

/** Enough for a page of each of several requests, and few enough that nobody waits long behind the others. */
const MOST_IDS = 500;

interface Batch {
  ids: Set<string>;
  rows: Promise<Of<object>[]>;
}

/**
 * Most of what a look-up by id costs is its round trip, so those of one kind that arrive while another is under way
 * go together in the next statement. Nothing is kept: a statement starts after each call that it answers.
 */
export class SharedLookups {
  private readonly waiting = new Map<string, Batch>();
  private readonly latest = new Map<string, Promise<unknown>>();

  constructor(private readonly run: Run) {}

  /** `kind` must tell apart all calls whose `ask` would differ. */
  async rowsOf<Row extends Of<object>>(
    kind: string,
    ids: readonly string[],
    ask: (run: Run, ids: string[]) => Promise<Row[]>,
  ): Promise<Row[]> {
    const open = this.waiting.get(kind);
    const batch = open && open.ids.size + ids.length <= MOST_IDS ? open : this.start(kind, ask);
    for (const id of ids) batch.ids.add(id);
    const wanted = new Set(ids);
    return ((await batch.rows) as Row[]).filter(({ of }) => wanted.has(of));
  }

  private start(kind: string, ask: (run: Run, ids: string[]) => Promise<Of<object>[]>): Batch {
    const batch: Batch = {
      ids: new Set(),
      rows: (this.latest.get(kind) ?? Promise.resolve()).then(nextTurn).then(() => {
        if (this.waiting.get(kind) === batch) this.waiting.delete(kind);
        return ask(this.run, [...batch.ids]);
      }),
    };
    const forget = () => this.latest.get(kind) === done && this.latest.delete(kind);
    const done: Promise<unknown> = batch.rows.then(forget, forget);
    this.waiting.set(kind, batch);
    this.latest.set(kind, done);
    return batch;
  }
}

/** After the event loop has taken in the other requests that are already here. */
const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));
