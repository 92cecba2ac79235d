import type { Engine } from './engine.js';
import type { GraphStore } from './graph-store.js';
import { graphReader } from './reader.js';
import { graphStreams } from './streams.js';
import { runTransaction } from './transaction.js';

export function assembleStore(engine: Engine): GraphStore {
  const reader = graphReader(engine.reads);
  // Writers in one process take turns here, so that only one of them at a time waits for the database's lock.
  let lastWrite: Promise<unknown> = Promise.resolve();
  return {
    ...reader,
    ...graphStreams(engine.reads, reader),
    write(work) {
      const result = lastWrite.then(() => engine.transact((writes) => runTransaction(writes, work)));
      lastWrite = result.catch(() => undefined);
      return result;
    },
    close: () => lastWrite.then(() => engine.close()),
  };
}
