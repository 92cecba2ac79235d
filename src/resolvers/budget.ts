import pLimit from 'p-limit';
import { isSliceOver, StepQueue } from '../domain/time-slices.js';
import type { Estimators } from './answer-size.js';

/** Twice the text of the longest document. Serialising this much takes a fraction of a second. */
export const MAX_ANSWER_BYTES = 16 * 2 ** 20;
/** A full page of documents with their facts is about this large. Beyond it, an answer waits for a slot. */
const LARGE_ANSWER_BYTES = 2 * 2 ** 20;
/** Only two large answers are built at a time, so memory does not grow with the number of clients. */
const largeAnswers = pLimit(2);
/** The embedded store has four connections for long reads. One query must not take them all. */
const READS_AT_ONCE = 3;
/** Look-ups by id do not use those connections, and Neo4j answers this many in one statement. */
const LOOKUPS_AT_ONCE = 8;

/** Limits one run of an operation: the size of its answer, its time on the event loop and its concurrent reads. */
export class Budget {
  /** The size estimators for this run's fields. */
  estimators?: Estimators;
  private bytes = 0;
  private isClosed = false;
  private freeSlot?: () => void;
  private readonly steps = new StepQueue();
  private readonly slots = { read: pLimit(READS_AT_ONCE), lookup: pLimit(LOOKUPS_AT_ONCE) };

  /** `refuse` ends the operation with an error in place of its answer. */
  constructor(readonly refuse: (error: unknown) => void) {}

  /** Counts bytes that are about to be added to the answer, and says whether they fit. */
  spend(bytes: number): boolean {
    const wasSmall = this.bytes <= LARGE_ANSWER_BYTES;
    this.bytes += bytes;
    if (this.bytes > MAX_ANSWER_BYTES) return false;
    if (wasSmall && this.bytes > LARGE_ANSWER_BYTES) this.waitForSlot();
    return true;
  }

  mustWait(): boolean {
    return this.steps.isHeld || isSliceOver();
  }

  /** Never resolves once the budget is closed, which abandons the remaining work of a refused operation. */
  wait(): Promise<void> {
    return this.steps.wait();
  }

  /** A DataLoader's `batchScheduleFn`. It waits for paused resolvers, so that they join the same batch. */
  readonly scheduleBatch = (dispatch: () => void): void => this.steps.whenIdle(dispatch);

  read<T>(read: () => Promise<T>, kind: 'read' | 'lookup' = 'read'): Promise<T> {
    return this.slots[kind](() => (this.mustWait() ? this.wait().then(read) : read()));
  }

  close(): void {
    this.isClosed = true;
    this.steps.hold();
    this.freeSlot?.();
  }

  private waitForSlot(): void {
    this.steps.hold();
    void largeAnswers(async () => {
      if (this.isClosed) return;
      this.steps.resume();
      await new Promise<void>((resolve) => (this.freeSlot = resolve));
    });
  }
}
