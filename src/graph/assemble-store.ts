import { FactloomError } from '../domain/errors.js';
import type { Engine, Reads } from './engine.js';
import type { GraphStore, GraphView } from './graph-store.js';
import { tooSlow } from './outages.js';
import { graphReader } from './reader.js';
import { graphStreams } from './streams.js';
import { runTransaction } from './transaction.js';

function viewOf(reads: Reads): GraphView {
  const reader = graphReader(reads);
  return { ...reader, ...graphStreams(reads, reader) };
}

/** Refuses to start a read after the deadline. The engine itself stops long statements that are already running. */
const withDeadline = (deadline: number, reads: Reads): Reads =>
  new Proxy(reads, {
    get(_, name: keyof Reads) {
      if (Date.now() >= deadline) throw tooSlow();
      return reads[name];
    },
  });

export function assembleStore(engine: Engine): GraphStore {
  // This process's writes are queued here, so that only one at a time waits for the database's lock.
  let lastWrite: Promise<unknown> = Promise.resolve();
  let lastOutage: FactloomError | undefined;
  return {
    ...viewOf(engine.reads()),
    until: (deadline) => graphReader(withDeadline(deadline, engine.reads(deadline))),
    async snapshot() {
      const { reads, release } = await engine.snapshot();
      return { ...viewOf(reads), release };
    },
    write(work) {
      const known = lastOutage;
      const result = lastWrite.then(() => {
        // Writes that were queued during an outage fail with it at once, instead of each waiting for its own timeout.
        if (lastOutage !== known) throw lastOutage;
        return engine.transact((writes) => runTransaction(writes, work));
      });
      lastWrite = result.catch((error: unknown) => {
        if (error instanceof FactloomError && error.code === 'STORE_UNAVAILABLE') lastOutage = error;
      });
      return result;
    },
    close: () => lastWrite.then(() => engine.close()),
  };
}
