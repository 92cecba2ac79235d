import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline as pipe, Readable } from 'node:stream';
import { FactloomError } from '../../src/domain/errors.js';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { MAX_CRASHES, MAX_INTERRUPTIONS } from '../../src/jobs/attempt.js';
import { ingestViaWorkers } from '../../src/jobs/ingest-via-workers.js';
import { isFinished } from '../../src/jobs/job.js';
import { openJobs } from '../../src/jobs/open-jobs.js';
import { RedisQueue } from '../../src/jobs/redis-queue.js';
import { runJobs } from '../../src/jobs/run-jobs.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { openLog } from '../../src/pipeline/log.js';
import { originalKey } from '../../src/pipeline/originals.js';
import { pause } from '../../src/pipeline/retry.js';
import { Pipeline } from '../../src/pipeline/pipeline.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { grants, zip } from '../ingest/formats/office-fixtures.js';
import { describeWith } from '../servers/installed.js';
import { startRedis } from '../servers/redis.mjs';
import { until } from '../servers/until.mjs';

const { folder, write } = scratchFolder();
const AWAY = new FactloomError('STORE_UNAVAILABLE', 'The store is away.');
let [pipeline, count] = [undefined, 0];
beforeAll(async () => void (pipeline = await Pipeline.open({ jobs: 1 })));
afterAll(() => pipeline.close());

/** The real thing, with one of its methods wrapped to bring a fault about. */
const intercepting = (real, name, wrapper) =>
  Object.assign(Object.create(real), { [name]: (...args) => wrapper(() => real[name](...args), ...args) });

/** `emptyQueue` gives the options of a queue that holds nothing. */
function contract(emptyQueue) {
  let jobs, graph, files, data, closers;
  async function reopen(settings = {}) {
    await jobs?.close();
    jobs = await openJobs({ data, files, graph: 'sqlite', ...(await emptyQueue()), ...settings });
  }
  beforeEach(async () => {
    mkdirSync((data = join(folder, String(++count))));
    [files, jobs, closers] = [new FolderStore(data), undefined, []];
    graph = await KnowledgeGraph.open(await openSqliteStore(join(data, 'graph.db')), files);
    await reopen();
  });
  afterEach(async () => {
    for (const close of closers) await close();
    await Promise.all([jobs.close(), graph.store.close()]);
  });

  function work(parts = {}) {
    const draining = new AbortController();
    const running = runJobs({ jobs, graph, files, pipeline, log: openLog('silent'), ...parts }, draining.signal);
    const drain = () => (draining.abort(), running);
    closers.push(drain);
    return drain;
  }
  const send = (text, name = 'note.txt') => jobs.accept(name, Readable.from([Buffer.from(text)]));
  const when = (job, holds) => until(async () => [await jobs.get(job.id)].find(holds), 40);
  const finished = (job) => when(job, isFinished);
  const keptFiles = async () => (await jobs.uploads.list()).flatMap(({ id, bytes }) => (bytes > 0 ? id : [])).sort();
  const holds = async ({ hash }) => [await graph.hasDocument(hash), await files.has(originalKey(hash))];

  test('a job is followed to its end, stores its document once, and leaves no upload', async () => {
    const job = await send('A note', '../../a name.txt');
    const states = [];
    for await (const { state } of jobs.follow(job.id)) if (states.push(state) === 1) work();
    expect([states[0], states.at(-1)]).toEqual(['queued', 'done']);
    expect(await jobs.get(job.id)).toMatchObject({ attempts: 1, added: true, pagesRead: 1, pageCount: 1 });
    expect(await finished(await send('A note'))).toMatchObject({ state: 'done', added: false });
    expect(await holds(job)).toEqual([true, true]);
    await until(async () => (await files.list('uploads')).length === 0, 10);
    expect(await jobs.workers()).toBe(1);
  });

  test('a zipped weekly file is stored except for its damaged documents, which its job names', async () => {
    const [first, ...others] = grants(3);
    const path = write('week.zip', zip({ 'ipg150407.xml': first.replace('</claims>', '') + others.join('') }));
    work();
    const ingested = await ingestViaWorkers({ jobs, graph, retry: (step) => step() })(path);
    expect(ingested).toMatchObject({ added: true, failed: [{ index: 1, error: { code: 'CORRUPT_FILE' } }] });
    expect(await graph.store.documents(ingested.documents)).toMatchObject([
      { name: 'week.zip (2 of 3)' },
      { name: 'week.zip (3 of 3)' },
    ]);
    const firstPages = (await graph.store.pagesOf(ingested.documents)).map(([page]) => page.text.split('\n')[0]);
    expect(new Set(firstPages.filter((text) => text.startsWith('(11) Publication number'))).size).toBe(2);
    expect(await jobs.list({ limit: 1 })).toMatchObject([
      {
        state: 'done',
        pagesRead: 3,
        error: { message: expect.stringMatching(/^1 of 3 documents failed. Document 1: /) },
      },
    ]);
  });

  test('a weekly file whose reading breaks off is not done, and goes on where it was', async () => {
    const read = [];
    async function* breaking(batches) {
      for await (const batch of batches()) {
        read.push(...batch.map(({ index }) => index));
        yield batch;
        if (read.length < 40) throw new FactloomError('READER_CRASHED', 'It crashed.');
      }
    }
    work({ pipeline: intercepting(pipeline, 'extractOffice', breaking) });
    expect(await finished(await send(grants(40).join(''), 'week.xml'))).toMatchObject({ state: 'done', attempts: 2 });
    expect(read).toEqual(Array.from({ length: 40 }, (_, i) => i + 1));
  });

  test('a job whose document is damaged in the graph fails, and is not queued for ever', async () => {
    const damaged = () => Promise.reject(new FactloomError('INTERNAL', 'A node lacks a property.'));
    work({ graph: intercepting(intercepting(graph, 'hasDocument', damaged), 'addDocument', damaged) });
    expect(await finished(await send('A note'))).toMatchObject({ state: 'failed', error: { code: 'INTERNAL' } });
  });

  test('jobs are listed in order, by state and a page at a time', async () => {
    const [a, b, c] = [await send('a'), await send('b'), await send('c')];
    await jobs.cancel(b.id);
    const ids = async (listing) => (await jobs.list({ limit: 2, ...listing })).map(({ id }) => id);
    expect([await ids(), await ids({ after: b.id })]).toEqual([[c.id, b.id], [a.id]]);
    expect(await ids({ states: ['queued'], oldestFirst: true })).toEqual([a.id, c.id]);
    expect(await jobs.counts()).toEqual({ queued: 2, running: 0, done: 0, failed: 0, cancelled: 1 });
    expect([await jobs.get('../../graph.db'), await jobs.workers()]).toEqual([undefined, 0]);
  });

  test('a full queue and a broken upload are refused, and keep nothing', async () => {
    await reopen({ maxQueued: 2 });
    const broken = new Readable({ read: () => broken.destroy(new FactloomError('BAD_INPUT', 'Cut off.')) });
    await expect(jobs.accept('a.txt', broken)).rejects.toMatchObject({ code: 'BAD_INPUT' });
    const outcomes = await Promise.allSettled(['a', 'b', 'c'].map((text) => send(text)));
    expect(outcomes).toMatchObject([
      { status: 'fulfilled' },
      { status: 'fulfilled' },
      { reason: { code: 'QUEUE_FULL' } },
    ]);
    expect(await files.list('uploads')).toHaveLength(4);
  });

  test('a damaged file fails at once, and a crashing one after its retries, each alone', async () => {
    const [damaged, crashing, sound] = [await send('No PDF', 'a.pdf'), await send('Crash'), await send('Sound')];
    const crash = new FactloomError('READER_CRASHED', 'It crashed.');
    const reading = (read, { id }) => (id === crashing.hash ? Promise.reject(crash) : read());
    work({ pipeline: intercepting(pipeline, 'extractIdentified', reading) });
    expect(await Promise.all([damaged, crashing, sound].map(finished))).toMatchObject([
      { state: 'failed', attempts: 1, error: { code: 'CORRUPT_FILE' } },
      { state: 'failed', attempts: MAX_CRASHES, error: { code: 'READER_CRASHED' } },
      { state: 'done', attempts: 1 },
    ]);
    expect(await holds(crashing)).toEqual([false, false]);
    expect(await jobs.uploads.ticket(crashing.id)).toMatchObject({ state: 'failed' });
    await jobs.dismiss(damaged.id);
    expect(await jobs.get(damaged.id)).toBeUndefined();
  });

  test('a file that no retry can read is not kept, and a retry says so', async () => {
    const [unsupported, locked] = [await send('\0\x01\x02\0', 'a.bin'), await send('Locked')];
    const refusal = new FactloomError('PASSWORD_PROTECTED', 'Give its password.');
    const reading = (read, { id }) => (id === locked.hash ? Promise.reject(refusal) : read());
    const drain = work({ pipeline: intercepting(pipeline, 'extractIdentified', reading) });
    await Promise.all([unsupported, locked].map(finished));
    await drain();
    expect(await keptFiles()).toEqual([locked.id]);
    await reopen();
    const why = { code: 'CONFLICT', message: expect.stringContaining('no retry could read it (UNSUPPORTED_FORMAT)') };
    await expect(jobs.retry(unsupported.id)).rejects.toMatchObject(why);
    expect(await jobs.retry(locked.id)).toMatchObject({ state: 'queued' });
  });

  test('the files of failed and cancelled jobs are bounded by bytes, and the oldest go first', async () => {
    await reopen({ maxKeptBytes: 25 });
    const sent = [];
    for (const letter of 'abcd') sent.push(await send(letter.repeat(10)));
    for (const { id } of sent.slice(1)) await jobs.cancel(id);
    expect(await keptFiles()).toEqual([0, 2, 3].map((i) => sent[i].id));
    await expect(jobs.retry(sent[1].id)).rejects.toMatchObject({ message: expect.stringContaining('make room') });

    await reopen({ maxQueuedBytes: 10 });
    await jobs.get(sent[0].id);
    await expect(send('More')).rejects.toMatchObject({ code: 'QUEUE_FULL' });
  });

  test('a worker that starts removes the jobs of documents that are gone', async () => {
    const [gone, stays, drain] = [await send('Gone'), await send('Stays'), work()];
    await Promise.all([gone, stays].map(finished));
    await drain();
    await graph.deleteDocument(gone.hash);
    await work()();
    expect(await jobs.list({ limit: 9 })).toMatchObject([{ id: stays.id }]);
  });

  test('a job that is cancelled as its reading ends stores nothing, and can be retried', async () => {
    const job = await send('Second thoughts');
    let cancelled;
    const reading = (read) => read().finally(() => (cancelled ??= jobs.cancel(job.id)));
    const drain = work({ pipeline: intercepting(pipeline, 'extractIdentified', reading) });
    await finished(job);
    await drain();
    expect([(await jobs.get(job.id)).state, ...(await holds(job))]).toEqual(['cancelled', false, false]);
    await jobs.retry(job.id);
    work();
    expect(await finished(job)).toMatchObject({ state: 'done', attempts: 2, added: true });
    await expect(jobs.retry(job.id)).rejects.toMatchObject({ code: 'CONFLICT' });
  });

  test('a job that is cancelled and dismissed as it fails does not come back', async () => {
    const job = await send('Never mind');
    let isDismissed;
    async function reading() {
      await jobs.cancel(job.id);
      isDismissed = await jobs.dismiss(job.id);
      throw new FactloomError('NOT_FOUND', 'Its file is gone.');
    }
    const drain = work({ pipeline: intercepting(pipeline, 'extractIdentified', reading) });
    await until(() => isDismissed);
    await drain();
    expect([await jobs.get(job.id), await files.list('uploads')]).toEqual([undefined, []]);
  });

  test('a document keeps its original, though the same bytes are deleted or fail as it is stored', async () => {
    const job = await send('Twin');
    async function writing(write, twin) {
      await write();
      await graph.deleteDocument(twin.id);
      return write();
    }
    work({ graph: intercepting(graph, 'addDocument', writing) });
    await finished(job);
    expect(await holds(job)).toEqual([true, true]);
    await graph.dropOriginal(job.hash);
    expect(await holds(job)).toEqual([true, true]);
  });

  test('files are handed over a few at a time, and each gets its own outcome', async () => {
    let [sending, most] = [0, 0];
    const counting = (accept) => ((most = Math.max(most, ++sending)), accept().finally(() => sending--));
    const ingest = ingestViaWorkers({ jobs: intercepting(jobs, 'accept', counting), graph, retry: (step) => step() });
    const paths = Array.from({ length: 20 }, (_, i) => write(`handed/${i}.txt`, `Note ${i}`));
    work();
    expect(await Promise.allSettled([join(folder, 'gone'), ...paths].map(ingest))).toMatchObject([
      { reason: { code: 'NOT_FOUND' } },
      ...paths.map(() => ({ value: { added: true, withoutClass: 1 } })),
    ]);
    expect(most).toBeLessThanOrEqual(8);
    expect(await ingest(paths[0])).toMatchObject({ added: false });
  });

  test('a retry that overtakes a dismissal keeps its file and its ticket', async () => {
    const job = await jobs.cancel((await send('Both')).id);
    let retried;
    const overtaken = async (remove) => (await (retried ??= jobs.retry(job.id)), remove());
    const dismissing = Object.assign(Object.create(jobs), {
      uploads: intercepting(jobs.uploads, 'removeTicket', overtaken),
    });
    await expect(dismissing.dismiss(job.id)).rejects.toMatchObject({ code: 'CONFLICT' });
    expect(await files.list('uploads')).toHaveLength(2);
  });

  test('a job that has begun to write cannot be cancelled', async () => {
    const job = await send('Too late');
    let refusal;
    const writing = async (write) => ((refusal = await jobs.cancel(job.id).catch((error) => error)), write());
    work({ graph: intercepting(graph, 'addDocument', writing) });
    expect([(await finished(job)).state, refusal.code]).toEqual(['done', 'CONFLICT']);
  });

  test.each([{ error: AWAY }, { error: new Error('A fault') }])(
    'a write that went through is done, though it ended in $error.message',
    async ({ error }) => {
      let calls = 0;
      const writing = (write) => write().then((added) => (calls++ ? added : Promise.reject(error)));
      work({ graph: intercepting(graph, 'addDocument', writing) });
      const job = await finished(await send('Stored'));
      expect([job, await holds(job)]).toMatchObject([{ state: 'done', added: true, attempts: 1 }, [true, true]]);
    },
  );

  test('a job waits for a store that is down, says why, and is handed back by a worker that stops', async () => {
    let isAway = true;
    const flaky = intercepting(graph, 'addDocument', (write) => (isAway ? Promise.reject(AWAY) : write()));
    const [job, drain] = [await send('Patience'), work({ graph: flaky })];
    expect(await when(job, ({ error }) => error)).toMatchObject({ state: 'running', error: { code: AWAY.code } });
    await drain();
    expect(await jobs.get(job.id)).toMatchObject({ state: 'queued', crashes: 0 });
    work({ graph: flaky });
    await when(job, ({ error }) => error);
    isAway = false;
    expect(await finished(job)).toMatchObject({ state: 'done', added: true });
    expect((await jobs.get(job.id)).error).toBeUndefined();
  });

  test('a job whose worker died is resumed, but not for ever', async () => {
    const [first, always] = [await send('Once'), await send('Always')];
    await jobs.change(first.id, () => ({ state: 'running', attempts: 1 }));
    await jobs.change(always.id, () => ({ state: 'running', interruptions: MAX_INTERRUPTIONS }));
    work();
    expect(await Promise.all([first, always].map(finished))).toMatchObject([
      { state: 'done', attempts: 2 },
      { state: 'failed' },
    ]);
  });

  test('a queue that has lost everything gets its jobs back, and forgets those that failed long ago', async () => {
    const [waiting, cancelled, old] = [await send('Waiting'), await send('Cancelled'), await send('Old')];
    await jobs.cancel(cancelled.id);
    await jobs.uploads.storeTicket({ ...old, state: 'failed', finishedAt: 0 });
    await reopen();
    expect(await jobs.list({ limit: 9 })).toEqual([]);
    work();
    await until(async () => (await jobs.counts()).done === 1 && (await files.list('uploads')).length === 2, 40);
    expect(await jobs.list({ limit: 9 })).toMatchObject([{ id: cancelled.id, state: 'cancelled' }, { id: waiting.id }]);
  });
}

describe('the embedded queue', () => {
  contract(() => {
    const data = join(folder, `queue ${++count}`);
    mkdirSync(data);
    return { data };
  });
});

describeWith(['redis-server'], 'the Redis queue', () => {
  let redis;
  const command = (...words) => execFileSync('redis-cli', ['-p', String(redis.port), ...words]).toString();
  beforeAll(async () => void (redis = await startRedis({ folder: join(folder, 'redis') })));
  afterAll(() => redis.stop());
  contract(() => {
    command('flushall');
    return { redisUrl: `${redis.url}/3` };
  });

  test('a Redis that is full is not asked in a tight loop, and the work goes on when it has room', async () => {
    const [queue, draining, delivered] = [await RedisQueue.open(redis.url, 'full'), new AbortController(), []];
    const refusals = () => Number(/errorstat_\w+:count=(\d+)/.exec(command('info', 'errorstats'))?.[1] ?? 0);
    await queue.offer([{ id: 'a', round: 0 }]);
    command('config', 'resetstat');
    command('config', 'set', 'maxmemory', '1');
    const consuming = queue.consume(3, async ({ id }) => delivered.push(id), draining.signal);
    await until(() => refusals() > 1);
    await pause(1000);
    const refused = refusals();
    command('config', 'set', 'maxmemory', '0');
    await until(() => delivered.length > 0);
    draining.abort();
    await consuming.then(() => queue.close());
    expect(refused).toBeLessThan(30);
  });

  test('after a failover, servers and workers leave the old primary for the new one', async () => {
    const [old, delivered, draining] = [await startRedis({ folder: join(folder, 'old') }), [], new AbortController()];
    let primary = old.port;
    const proxy = createServer((client) => pipe(client, connect(primary, '127.0.0.1'), client, () => undefined));
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const queue = await RedisQueue.open(`redis://127.0.0.1:${proxy.address().port}`, 'failover');
    const consuming = queue.consume(1, async ({ id }) => delivered.push(id), draining.signal);
    try {
      await queue.offer([{ id: 'before', round: 0 }]);
      await until(() => delivered.length === 1);
      primary = redis.port;
      execFileSync('redis-cli', ['-p', String(old.port), 'replicaof', '127.0.0.1', String(redis.port)]);
      await until(() => queue.offer([{ id: 'after', round: 0 }]).then(() => delivered.includes('after')), 30);
    } finally {
      draining.abort();
      await consuming.then(() => queue.close());
      await Promise.all([proxy.close(), old.stop()]);
    }
    expect(command('exists', 'factloom:failover:id')).toBe('1\n');
  });

  test('a proxy that only hangs up is not waited for without end', async () => {
    const proxy = createServer((socket) => socket.resume().end()).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    const redisUrl = `redis://127.0.0.1:${proxy.address().port}`;
    const opening = openJobs({ data: folder, files: new FolderStore(folder), graph: 'sqlite', redisUrl });
    await expect(opening.finally(() => proxy.close())).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
  });

  test('a Redis that is not there is a clear error, which holds no password', async () => {
    const { port, stop } = await startRedis({ folder: join(folder, 'gone') });
    await stop();
    const options = { data: folder, files: new FolderStore(folder), graph: 'sqlite' };
    const error = await openJobs({ ...options, redisUrl: `redis://:secret@127.0.0.1:${port}` }).catch((error) => error);
    expect([error.code, error.message]).toEqual(['STORE_UNAVAILABLE', expect.not.stringContaining('secret')]);
    await expect(openJobs({ ...options, redisUrl: 'localhost:6379' })).rejects.toMatchObject({ code: 'BAD_INPUT' });
  });
});
