import { setImmediate as nextTurn } from 'node:timers/promises';
import { FactloomError } from '../domain/errors.js';

/** A larger transaction is no faster per item, and only holds the write lock longer. */
const MAX_GROUP_SIZE = 32;

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Most of a small transaction's cost is its round trips and its flush, so items that arrive during one write share the
 * next transaction.
 *
 * `write` must store all of its items or none. It calls `onCommitting` when it no longer needs this thread, and the
 * next items are then prepared while the store commits. An item that cannot be prepared or written fails alone.
 */
export class GroupCommit<Item, Prepared, Result> {
  private readonly arrived: Waiting<Item, Result>[] = [];
  private readonly ready: Waiting<Prepared, Result>[] = [];
  private isPreparing = false;
  private isWriting = false;
  private isThreadNeeded = false;

  constructor(
    private readonly prepare: (item: Item) => Prepared,
    private readonly write: (items: Prepared[], onCommitting: () => void) => Promise<Result[]>,
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.arrived.push({ item, resolve, reject });
      if (!this.isPreparing) void this.prepareAll();
    });
  }

  /** Prepares one item per turn of the event loop, so that the store's answers are not delayed. */
  private async prepareAll(): Promise<void> {
    this.isPreparing = true;
    while (this.arrived.length > 0) {
      await nextTurn();
      if (this.isThreadNeeded) break;
      const waiting = this.arrived.shift();
      if (!waiting) break;
      try {
        this.ready.push({ ...waiting, item: this.prepare(waiting.item) });
      } catch (error) {
        waiting.reject(error);
      }
      if (!this.isWriting) void this.writeReady();
    }
    this.isPreparing = false;
  }

  /** When many items arrive at once, half are written while the other half are prepared. */
  private get isGroupReady(): boolean {
    const { ready, arrived } = this;
    return ready.length > 0 && ready.length >= Math.min(arrived.length, MAX_GROUP_SIZE);
  }

  private async writeReady(): Promise<void> {
    this.isWriting = true;
    while (this.isGroupReady) {
      await this.commit(this.ready.splice(0, MAX_GROUP_SIZE));
      await nextTurn();
    }
    this.isWriting = false;
  }

  private async commit(group: Waiting<Prepared, Result>[]): Promise<void> {
    const freeThread = (): void => {
      this.isThreadNeeded = false;
      if (!this.isPreparing) void this.prepareAll();
    };
    this.isThreadNeeded = true;
    try {
      const items = group.map(({ item }) => item);
      const results = await this.write(items, freeThread);
      group.forEach(({ resolve }, i) => resolve(results[i]!));
    } catch (error) {
      // An outage is no item's fault, and waiting for a timeout once per item would take minutes.
      const isOutage = error instanceof FactloomError && error.code === 'STORE_UNAVAILABLE';
      if (isOutage)
        for (const { reject } of [...group, ...this.ready.splice(0), ...this.arrived.splice(0)]) reject(error);
      else if (group.length === 1) group[0]!.reject(error);
      else for (const one of group) await this.commit([one]);
    } finally {
      freeThread();
    }
  }
}
