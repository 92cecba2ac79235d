import { afterEach, expect, test } from '@jest/globals';
import { setTimeout } from 'node:timers/promises';
import { packagePath } from '../../src/domain/package-path.js';
import { WorkerPool } from '../../src/pipeline/worker-pool.js';

let pool;
const open = (size, seconds = 30) =>
  (pool = new WorkerPool({ script: packagePath('test/pipeline/unruly-worker.mjs'), size, seconds }));
const sharedCounter = () => new Int32Array(new SharedArrayBuffer(4));
afterEach(() => pool.close());

test('the tasks of one group spread over all threads', async () => {
  open(3);
  const [group, counter] = [{}, sharedCounter()];
  const threads = await Promise.all([1, 2, 3].map(() => pool.run(group, 'meet', { counter, of: 3 })));
  expect(new Set(threads).size).toBe(3);
});

test('the time limit stops a task that never yields', async () => {
  open(1, 2);
  const counter = sharedCounter();
  await expect(pool.run({}, 'spin', counter)).rejects.toMatchObject({ code: 'PAGE_TIMEOUT' });
  expect(await pool.run({}, 'echo', 'next')).toBe('next');
  const turns = Atomics.load(counter, 0);
  await setTimeout(50);
  expect(turns).not.toBe(0);
  expect(Atomics.load(counter, 0)).toBe(turns);
});

test.each(['exit', 'trap'])('a thread’s %s fails its own group alone', async (task) => {
  open(1);
  const [doomed, other] = [{}, {}];
  const outcomes = await Promise.allSettled([
    pool.run(doomed, task),
    pool.run(doomed, 'echo', 1),
    pool.run(other, 'echo', 2),
  ]);
  const crashed = { reason: { code: 'READER_CRASHED' } };
  expect(outcomes).toMatchObject([crashed, crashed, { value: 2 }]);
});

test('closing fails what is unfinished, and what comes later', async () => {
  open(1);
  const unfinished = Promise.allSettled([pool.run({}, 'spin', sharedCounter()), pool.run({}, 'echo', 1)]);
  await pool.close();
  expect(await unfinished).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
  await expect(pool.run({}, 'echo', 1)).rejects.toThrow(/closed/);
});
