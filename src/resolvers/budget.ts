import pLimit from 'p-limit';
import { isTurnOver, Line } from '../domain/turns.js';
import type { Measures } from './answer-size.js';

/** Twice the text of the longest document, and written out as JSON in a fraction of a second. */
export const MOST_ANSWER_BYTES = 16 * 2 ** 20;
/** A full page of documents with their facts is about this large. Beyond it, an answer waits for a slot. */
const LARGE_ANSWER_BYTES = 2 * 2 ** 20;
/** So the memory of large answers does not grow with the number of clients that ask for them. */
const largeAnswers = pLimit(2);
/** One fewer than the embedded store has connections for long reads, so that one query cannot take them all. */
const READS_AT_ONCE = 3;
/** Look-ups by id take none of those connections, and Neo4j answers so many of them in one statement. */
const LOOKUPS_AT_ONCE = 8;

/** What one run of an operation may take of the process: bytes of answer, time on the event loop, and the store. */
export class Budget {
  /** Those that this run measures its values with. */
  measures?: Measures;
  private bytes = 0;
  private isClosed = false;
  private freeSlot?: () => void;
  private readonly line = new Line();
  private readonly slots = { read: pLimit(READS_AT_ONCE), lookup: pLimit(LOOKUPS_AT_ONCE) };

  /** `refuse` ends the operation with an error in place of its answer. */
  constructor(readonly refuse: (error: unknown) => void) {}

  /** Counts bytes that are about to be added to the answer, and says whether they fit. */
  spend(bytes: number): boolean {
    const wasSmall = this.bytes <= LARGE_ANSWER_BYTES;
    this.bytes += bytes;
    if (this.bytes > MOST_ANSWER_BYTES) return false;
    if (wasSmall && this.bytes > LARGE_ANSWER_BYTES) this.waitForSlot();
    return true;
  }

  mustWait(): boolean {
    return this.line.isHeld || isTurnOver();
  }

  /** Never resolves once the budget is closed. That is how the rest of a refused operation is dropped. */
  wait(): Promise<void> {
    return this.line.wait();
  }

  /** For a DataLoader, whose batch must not be cut short by the end of a turn. */
  readonly scheduleBatch = (dispatch: () => void): void => this.line.whenIdle(dispatch);

  read<T>(read: () => Promise<T>, kind: 'read' | 'lookup' = 'read'): Promise<T> {
    return this.slots[kind](() => (this.mustWait() ? this.wait().then(read) : read()));
  }

  close(): void {
    this.isClosed = true;
    this.line.hold();
    this.freeSlot?.();
  }

  private waitForSlot(): void {
    this.line.hold();
    void largeAnswers(async () => {
      if (this.isClosed) return;
      this.line.resume();
      await new Promise<void>((resolve) => (this.freeSlot = resolve));
    });
  }
}
