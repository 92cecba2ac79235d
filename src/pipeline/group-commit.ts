import { setImmediate as nextTurn } from 'node:timers/promises';
import { FactloomError } from '../domain/errors.js';

/** Beyond this a transaction saves no more, and only holds the write lock longer. */
const LARGEST_GROUP = 32;

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Most of a small transaction's cost is its round trips and its flush, so the items that arrive while one is being
 * written share the next. `write` must store all of its items or none. An item that cannot be written fails alone.
 */
export class GroupCommit<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private busy = false;

  constructor(private readonly write: (items: Item[]) => Promise<Result[]>) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (!this.busy) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.busy = true;
    while (this.waiting.length > 0) {
      await nextTurn();
      await this.commit(this.waiting.splice(0, LARGEST_GROUP));
    }
    this.busy = false;
  }

  private async commit(group: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.write(group.map(({ item }) => item));
      group.forEach(({ resolve }, i) => resolve(results[i]!));
    } catch (error) {
      // A store that is away is no item's fault, and waiting for it once for each would take minutes.
      const isAway = error instanceof FactloomError && error.code === 'STORE_UNAVAILABLE';
      if (group.length === 1 || isAway) for (const { reject } of group) reject(error);
      else for (const one of group) await this.commit([one]);
    }
  }
}
