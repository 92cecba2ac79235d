import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { Connection } from '../../src/graph/sqlite/connection.js';
import { openJobs } from '../../src/jobs/open-jobs.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { reconcileJobs } from '../../src/jobs/maintenance.js';
import { openSession } from '../../src/server/session.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { patent } from '../link/fixtures.js';
import { unpack } from '../migration/format-1.js';
import { describeWith } from '../servers/installed.js';
import { startRedis } from '../servers/redis.mjs';

const { folder } = scratchFolder();
const NEWER = { code: 'NEWER_FORMAT' };
const FROZEN = ['broken.pdf failed', 'juniper.pdf done', 'larkmoor.pdf queued'];

const open = (data, redisUrl?) => openJobs({ data, graph: 'sqlite', files: new FolderStore(data), redisUrl });
const shown = async (jobs) => (await jobs.list({ limit: 999 })).map(({ name, state }) => `${name} ${state}`).sort();
const filesHolding = (text, root) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);
const sweep = (jobs) =>
  reconcileJobs(
    Object.assign(Object.create(jobs), {
      queue: Object.assign(Object.create(jobs.queue), { claimMaintenance: async () => true }),
    }),
  );

/** The deletion comes from a process that has no queue open, beside one that has. */
async function expectErased(data, roots, redisUrl?) {
  const session = await openSession({ data });
  const jobs = await open(data, redisUrl);
  const send = (name, text) => jobs.accept(name, Readable.from([Buffer.from(text)]));
  const [done, cancelled, dismissed, waiting] = await Promise.all(
    [1, 2, 3, 4].map((i) => send(`merger-${i}.txt`, 'Hush')),
  );
  for (let i = 0; i < 30; i++) await send(`other-${i}.txt`, 'Other');
  for (const { id } of [done, dismissed]) await jobs.change(id, () => ({ state: 'done' }));
  await Promise.all([jobs.cancel(cancelled.id), jobs.dismiss(dismissed.id), jobs.queue.scrub()]);
  await session.graph.addDocuments([{ ...patent('US7000001B2', {}), id: done.hash, name: 'a.txt' }]);
  expect(roots.map((root) => filesHolding('merger-', root))).not.toContainEqual([]);

  const { errors } = await session.api.query(`mutation { deleteDocument(id: "${done.hash}") }`);
  expect([errors, await jobs.get(waiting.id)]).toEqual([undefined, undefined]);
  expect(await jobs.list({ limit: 99 })).toHaveLength(30);
  expect(roots.flatMap((root) => [...filesHolding('merger-', root), ...filesHolding('Hush', root)])).toEqual([]);
  await Promise.all([jobs.close(), session.close()]);
}

test('the embedded queue keeps no name or content of a deleted document', async () => {
  const data = join(folder, 'deleting');
  await expectErased(data, [data]);
});

test('a queue of format 1 opens whole, and its failed job can be retried', async () => {
  const data = unpack('data', join(folder, 'first'));
  const jobs = await open(data);
  expect(await shown(jobs)).toEqual(FROZEN);
  const [failed] = await jobs.list({ states: ['failed'], limit: 1 });
  await jobs.change(failed.id, () => ({ finishedAt: Date.now() }));
  await sweep(jobs);
  const { length } = readFileSync(join(data, 'uploads/sqlite', failed.id));
  expect(await jobs.retry(failed.id)).toMatchObject({ state: 'queued', bytes: length });
  await jobs.close();
});

test('tickets of format 1 bring their jobs back, and a newer one is refused untouched', async () => {
  const data = unpack('data', join(folder, 'tickets'));
  for (const name of readdirSync(data)) if (name.startsWith('jobs-')) rmSync(join(data, name));
  const jobs = await open(data);
  for (const { id } of await jobs.uploads.list()) await jobs.get(id);
  expect(await shown(jobs)).toEqual([FROZEN[0], FROZEN[2]]);

  const id = '01900000-0000-7000-8000-000000000000';
  writeFileSync(join(data, `uploads/sqlite/${id}.json`), '{"format":3}');
  await expect(jobs.get(id)).rejects.toMatchObject(NEWER);
  await expect(sweep(jobs)).rejects.toMatchObject(NEWER);
  expect(readFileSync(join(data, `uploads/sqlite/${id}.json`), 'utf8')).toBe('{"format":3}');
  await jobs.close();
});

test('an embedded queue records its format, and a newer one is refused untouched', async () => {
  const data = unpack('data', join(folder, 'newer'));
  const file = join(data, 'jobs-sqlite.db');
  await (await open(data)).close();
  const db = new Connection(file);
  expect(db.result('SELECT user_version AS result FROM pragma_user_version')).toBe(2);
  expect(db.result('SELECT fullfsync AS result FROM pragma_fullfsync')).toBe(1);
  db.exec('PRAGMA user_version = 3; PRAGMA wal_checkpoint(TRUNCATE)');
  const before = readFileSync(file);
  await expect(open(data)).rejects.toMatchObject(NEWER);
  db.close();
  expect(readFileSync(file).equals(before)).toBe(true);
});

describeWith(['redis-server'], 'Redis', () => {
  let redis;
  const command = (...words) =>
    execFileSync('redis-cli', ['-p', String(redis.port), ...words])
      .toString()
      .trim();
  beforeAll(async () => void (redis = await startRedis({ folder: join(folder, 'redis') })));
  afterAll(() => (delete process.env.REDIS_URL, redis.stop()));

  test('keeps no name of a deleted document, in its log or in its snapshot', async () => {
    command('config', 'set', 'save', '3600 1', 'rdbcompression', 'no');
    const data = join(folder, 'beside redis');
    await expectErased(data, [data, join(folder, 'redis')], (process.env.REDIS_URL = redis.url));
    expect(filesHolding('other-1.txt', join(folder, 'redis'))).toContain('dump.rdb');
  });

  test('a queue of format 1 opens whole, and a newer one is refused untouched', async () => {
    const data = unpack('data', join(folder, 'redis first'));
    const key = (name) => `factloom:sqlite:${name}`;
    // Format 1 stored the same JSON in both queues.
    const db = new Connection(join(data, 'jobs-sqlite.db'));
    command('flushall');
    command('set', key('format'), '1');
    for (const { id, state, version, json } of db.all('SELECT * FROM jobs')) {
      command('hset', key('jobs'), id, json);
      command('hset', key('versions'), id, String(version));
      command('zadd', key(`jobs:${state}`), '0', id);
    }
    db.close();
    const jobs = await open(data, redis.url);
    expect([await shown(jobs), command('get', key('format'))]).toEqual([FROZEN, '2']);
    await jobs.close();

    command('set', key('format'), '3');
    await expect(open(data, redis.url)).rejects.toMatchObject(NEWER);
    expect(command('get', key('format'))).toBe('3');
  });
});
