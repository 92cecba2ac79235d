import { expect, jest, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { describeUnless } from '../servers/installed.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { freePorts } from '../servers/process.mjs';
import { until } from '../servers/until.mjs';
import { childrenOf, factloom, finished, server } from './programs.js';

jest.setTimeout(240_000);
const { folder, write } = scratchFolder();
const SHEET = readFileSync(packagePath('samples/norvane-nsd340.pdf'));
const COUNT = '{ documents { totalCount } }';

test('acknowledged uploads outlive a kill of everything, and the command line ingests beside the server', async () => {
  const data = join(folder, 'killed');
  const first = await server(['--data', data, '-j', '1']);
  await first.upload('Confidential name.pdf', SHEET);
  for (let i = 0; i < 8; i++) await first.upload(`${i}.txt`, `Confidential note ${i}`);
  await first.kill();
  expect(readdirSync(join(data, 'uploads/sqlite')).length).toBeGreaterThan(0);

  const second = await server(['--data', data, '-j', '1']);
  expect(await finished(['ingest', write('beside.txt', 'Beside'), '--data', data])).toMatchObject({ status: 0 });
  expect(await second.settled()).toMatchObject(Array(9).fill({ state: 'DONE', added: true }));
  expect((await second.ask(COUNT)).data.documents.totalCount).toBe(10);
  const paths = readdirSync(data, { recursive: true }).map((name) => join(data, name));
  expect(paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.mode & 0o077)).toEqual([]);

  expect(await second.signal('SIGTERM')).toBe(0);
  const log = second.output.stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(log).toContainEqual(expect.objectContaining({ msg: 'attempt ended', state: 'done' }));
  expect(second.output.stderr).not.toMatch(/Confidential|Norvane/i);
});

test('SIGTERM finishes the jobs in hand, and leaves the others queued', async () => {
  const data = join(folder, 'drained');
  const first = await server(['--data', data, '-j', '1']);
  await Promise.all(
    [1, 2, 3, 4, 5, 6].map((i) => first.upload(`${i}.pdf`, Buffer.concat([SHEET, Buffer.from(`%${i}\n`)]))),
  );
  await until(async () => (await first.jobs()).some(({ state }) => state === 'RUNNING'));
  expect(await first.signal('SIGTERM')).toBe(0);
  expect(first.output.stderr).toContain('"state":"done"');
  // A job that was cut off would have had a second attempt.
  expect(await (await server(['--data', data])).settled()).toMatchObject(Array(6).fill({ state: 'DONE', attempts: 1 }));
});

test('the server outlives its worker and its readers, and so do their jobs', async () => {
  const service = await server(['--data', join(folder, 'crashes'), '-j', '1']);
  await service.upload('sheet.pdf', SHEET);
  const reader = () => until(() => childrenOf(service.pid).flatMap(childrenOf)[0]);
  process.kill(await reader(), 'SIGSEGV');
  await until(async () => (await service.jobs())[0].attempts === 2);
  process.kill(childrenOf(service.pid)[0], 'SIGKILL');
  const [job] = await service.settled();
  expect(job).toMatchObject({ state: 'DONE', added: true, document: { class: 'datasheet' } });
  expect(service.output.stderr).toContain('worker died');
});

test('a worker that still waits for Redis stops cleanly, and a wrong log level is refused', async () => {
  const args = ['worker', '--data', join(folder, 'waiting')];
  const worker = factloom(args, { REDIS_URL: `redis://127.0.0.1:${(await freePorts(1))[0]}`, FACTLOOM_LOG_LEVEL: '' });
  await until(() => worker.output.stderr.includes('worker waits'));
  expect(await worker.signal('SIGTERM')).toBe(0);
  expect(await finished(args, { FACTLOOM_LOG_LEVEL: 'loud' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^BAD_INPUT: FACTLOOM_LOG_LEVEL/),
  });
});

/** A small file system of its own needs Linux's user namespaces. */
const SMALL_DISK = ['unshare', '-Urm', 'sh', '-c', 'mount -t tmpfs -o size=8m disk "$0" && exec "$@"'];
const hasSmallDisk = spawnSync(SMALL_DISK[0], [...SMALL_DISK.slice(1), folder, 'true']).status === 0;

describeUnless(hasSmallDisk ? undefined : 'Linux with user namespaces', 'a full disk', () => {
  test('refuses uploads, keeps those that it acknowledged, and needs no restart', async () => {
    const disk = join(folder, 'disk');
    mkdirSync(disk);
    const service = await server(['--data', join(disk, 'data'), '-j', '1'], {}, [...SMALL_DISK, disk]);
    const [worker] = await until(() => childrenOf(service.pid).length > 0 && childrenOf(service.pid));
    await until(() => service.output.stderr.includes('worker started'));
    process.kill(worker, 'SIGSTOP');
    expect((await service.upload('sheet.pdf', SHEET)).errors).toBeUndefined();

    const ballast = `/proc/${service.pid}/root${disk}/ballast`;
    expect(() => writeFileSync(ballast, Buffer.alloc(9e6, 1))).toThrow(/ENOSPC/);
    process.kill(worker, 'SIGCONT');
    expect((await service.upload('late.txt', 'Too late')).errors).toMatchObject([
      { extensions: { code: 'WRITE_FAILED' } },
    ]);
    await until(() => /waits/.test(service.output.stderr));
    expect((await service.ask(COUNT)).data.documents.totalCount).toBe(0);

    rmSync(ballast);
    expect(await service.settled()).toMatchObject([{ name: 'sheet.pdf', state: 'DONE', added: true }]);
  });
});
