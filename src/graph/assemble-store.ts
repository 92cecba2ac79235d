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

/** An engine stops the statements that can run long. This keeps any other from starting late. */
const startingBefore = (deadline: number, reads: Reads): Reads =>
  new Proxy(reads, {
    get(_, name: keyof Reads) {
      if (Date.now() >= deadline) throw tooSlow();
      return reads[name];
    },
  });

export function assembleStore(engine: Engine): GraphStore {
  // Writers in one process take turns here, so that only one of them at a time waits for the database's lock.
  let lastWrite: Promise<unknown> = Promise.resolve();
  let lastOutage: FactloomError | undefined;
  return {
    ...viewOf(engine.reads()),
    until: (deadline) => graphReader(startingBefore(deadline, engine.reads(deadline))),
    async snapshot() {
      const { reads, release } = await engine.snapshot();
      return { ...viewOf(reads), release };
    },
    write(work) {
      const known = lastOutage;
      const result = lastWrite.then(() => {
        // Those that were in line during an outage share it, or the last would hear of it after all the others' waits.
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
