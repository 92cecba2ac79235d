import { threadId } from 'node:worker_threads';
import { serveTasks } from '../../dist/pipeline/worker-pool.js';

serveTasks({
  /** Returns once `of` threads are here at the same time. */
  async meet({ counter, of }) {
    Atomics.add(counter, 0, 1);
    while (Atomics.load(counter, 0) < of) Atomics.wait(counter, 0, 1, 5);
    return threadId;
  },
  async spin(counter) {
    for (;;) Atomics.add(counter, 0, 1);
  },
  exit: async () => process.exit(3),
  trap: async () => Promise.reject(new WebAssembly.RuntimeError('unreachable')),
  close: async () => undefined,
  echo: async (value) => value,
});
