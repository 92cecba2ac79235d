/** How long work may block the event loop before it yields, so that the process can read its sockets. */
const SLICE_MS = 20;

/** The queues with waiting steps, in the order in which they are served. Global, because there is one event loop. */
const waitingQueues = new Set<StepQueue>();
let sliceEnds: number | undefined;

export function isSliceOver(): boolean {
  const now = performance.now();
  if (sliceEnds === undefined) {
    sliceEnds = now + SLICE_MS;
    setImmediate(serveQueues);
  }
  return now > sliceEnds;
}

/** Charges the current slice in advance for work that is about to be done. */
export function shortenSlice(milliseconds: number): void {
  if (sliceEnds !== undefined) sliceEnds -= milliseconds;
}

/** Runs one step from each queue in rotation, so that a short task does not wait for the whole of a long one. */
async function serveQueues(): Promise<void> {
  sliceEnds = undefined;
  for (const queue of waitingQueues) {
    if (isSliceOver()) return;
    waitingQueues.delete(queue);
    if (queue.releaseNext()) waitingQueues.add(queue);
    // Lets the released step run now, so that its time counts against this slice.
    await undefined;
  }
}

/** The steps of one task that are waiting for a time slice. */
export class StepQueue {
  /** No step is released while this is set. */
  isHeld = false;
  private steps: (() => void)[] = [];
  private released = 0;
  private readonly idleCallbacks: (() => void)[] = [];

  /** Resolves after the steps ahead of it in this queue, in a slice that has time left. */
  wait(): Promise<void> {
    if (!this.isHeld) this.resume();
    return new Promise((resolve) => this.steps.push(resolve));
  }

  /** Calls back once no step is waiting, and the microtasks that the last steps started have run. */
  whenIdle(callback: () => void): void {
    const look = () => (this.steps.length === 0 ? callback() : this.idleCallbacks.push(callback));
    // A tick that is asked for in a microtask comes after all the other microtasks.
    queueMicrotask(() => process.nextTick(look));
  }

  hold(): void {
    this.isHeld = true;
    waitingQueues.delete(this);
  }

  resume(): void {
    this.isHeld = false;
    waitingQueues.add(this);
    // Starts a slice if none is running. Each slice ends by serving the queues.
    isSliceOver();
  }

  /** Returns whether more steps are waiting. */
  releaseNext(): boolean {
    this.steps[this.released++]?.();
    if (this.released < this.steps.length) return true;
    [this.steps, this.released] = [[], 0];
    for (const callback of this.idleCallbacks.splice(0)) this.whenIdle(callback);
    return false;
  }
}

/** Like `items.map`, but yields to the event loop whenever a time slice is used up. */
export async function mapInSlices<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Result,
): Promise<Result[]> {
  const [queue, results] = [new StepQueue(), [] as Result[]];
  for (const item of items) {
    if (isSliceOver()) await queue.wait();
    results.push(map(item));
  }
  return results;
}
