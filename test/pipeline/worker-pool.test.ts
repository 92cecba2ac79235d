import { afterEach, expect, test } from '@jest/globals';
import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../../src/domain/package-path.js';
import { WorkerPool } from '../../src/pipeline/worker-pool.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { until } from '../servers/until.mjs';

const { folder } = scratchFolder();
const script = packagePath('test/pipeline/unruly-worker.mjs');
let pool;
const open = (size, seconds = 60) => (pool = new WorkerPool({ script, size, seconds, settings: { greeting: 'hi' } }));
const isAlive = (pid) => /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)]).stdout.toString());
afterEach(() => pool.close());

test('the tasks of one group spread over all readers, and each has the settings', async () => {
  open(3);
  const group = {};
  expect(new Set(await Promise.all([1, 2, 3].map(() => pool.run(group, 'pid')))).size).toBe(3);
  expect(await pool.run(group, 'greet')).toBe('hi');
});

test('a reader has its parent’s environment, and few malloc arenas unless that sets their number', async () => {
  open(1);
  expect(await pool.run({}, 'variable', 'PATH')).toBe(process.env.PATH);
  expect(await pool.run({}, 'variable', 'MALLOC_ARENA_MAX')).toBe(process.env.MALLOC_ARENA_MAX ?? '2');
});

test('the time limit stops a task that never yields', async () => {
  open(1, 3);
  const pid = await pool.run({}, 'pid');
  await expect(pool.run({}, 'spin')).rejects.toMatchObject({ code: 'PAGE_TIMEOUT' });
  expect(await pool.run({}, 'echo', 'next')).toBe('next');
  expect(isAlive(pid)).toBe(false);
});

test.each(['exit', 'fault', 'trap'])('a reader’s %s fails its own group alone', async (task) => {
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

test('a Ctrl+C that meets a reader as it starts fails no task', async () => {
  const task = open(1).run({}, 'echo', 1);
  for (const { child } of pool.readers) child.kill('SIGINT');
  expect(await task).toBe(1);
});

test('cancelling a group stops its tasks and no others', async () => {
  open(1);
  const [group, reason] = [{}, new Error('cancelled')];
  const outcomes = Promise.allSettled([pool.run(group, 'spin'), pool.run(group, 'echo', 1), pool.run({}, 'echo', 2)]);
  pool.cancel(group, reason);
  expect(await outcomes).toMatchObject([{ reason }, { reason }, { value: 2 }]);
});

test('a reader that hangs does not outlive a program that was killed', async () => {
  const pidFile = join(folder, 'pid');
  const program = `
    import { WorkerPool } from ${JSON.stringify(pathToFileURL(packagePath('dist/pipeline/worker-pool.js')))};
    await new WorkerPool(${JSON.stringify({ script, size: 1, seconds: 600, settings: {} })}).run({}, 'spin', process.argv[1]);`;
  const owner = spawn(process.execPath, ['--input-type=module', '-e', program, pidFile]);
  const pid = await until(() => readFileSync(pidFile, 'utf8'));
  expect(isAlive(pid)).toBe(true);
  owner.kill('SIGKILL');
  await until(() => !isAlive(pid), 20);
});

test('closing fails what is unfinished, and what comes later', async () => {
  open(1);
  const unfinished = Promise.allSettled([pool.run({}, 'spin'), pool.run({}, 'echo', 1)]);
  await pool.close();
  expect(await unfinished).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
  await expect(pool.run({}, 'echo', 1)).rejects.toThrow(/closed/);
});
