import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { FactloomError } from '../../src/domain/errors.js';
import { BucketStore } from '../../src/jobs/storage/bucket-store.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { describeWith } from '../servers/installed.js';
import { startSeaweed } from '../servers/seaweed.mjs';

const { folder, write } = scratchFolder();

async function* chunks(...parts) {
  for (const part of parts) {
    if (part instanceof Error) throw part;
    yield Buffer.from(part);
  }
}

function contract(store) {
  test('a file is written, read, given a path, listed and removed', async () => {
    await Promise.all([
      store().write('a/b/one', chunks('fir', 'st')),
      store().write('a/two', 'é'),
      store().write('ab', ''),
    ]);
    expect(await text(await store().read('a/b/one'))).toBe('first');
    expect(await store().withPath('a/two', async (path) => readFileSync(path, 'utf8'))).toBe('é');
    expect((await store().list('a')).map(({ key }) => key).sort()).toEqual(['a/b/one', 'a/two']);
    await Promise.all([store().remove('a/two'), store().remove('a/never')]);
    expect([await store().has('a/b/one'), await store().has('a/two')]).toEqual([true, false]);
    expect([await store().read('a/two'), await store().withPath('a/two', async () => 1)]).toEqual([
      undefined,
      undefined,
    ]);
    expect([await store().has('ab'), await store().list('a')]).toMatchObject([true, [{ bytes: 5 }]]);
    expect(await store().list('nothing')).toEqual([]);
    await store().write('top', '');
    expect((await store().topLevel()).sort()).toEqual(['ab', 'top']);
  });

  test('a large file arrives whole', async () => {
    await store().write('large', chunks(...Array(9).fill('x'.repeat(2 ** 20))));
    expect(await store().withPath('large', async (path) => statSync(path).size)).toBe(9 * 2 ** 20);
  });

  test('content that breaks off leaves the file as it was', async () => {
    const broken = new FactloomError('BAD_INPUT', 'The sender gave up.');
    await store().write('kept', 'whole');
    await expect(store().write('kept', chunks('half', broken))).rejects.toBe(broken);
    expect(await text(await store().read('kept'))).toBe('whole');
  });

  test('a mirror follows what is added and removed, and leaves the rest untouched', async () => {
    await Promise.all([store().write('classes/x/model', 'x'), store().write('classes/y/model', 'y')]);
    const mirror = await store().mirror('classes');
    const { ino } = statSync(join(mirror, 'x/model'));
    await Promise.all([store().remove('classes/y/model'), store().write('classes/z/model', 'z')]);
    await store().mirror('classes');
    expect([statSync(join(mirror, 'x/model')).ino, existsSync(join(mirror, 'y/model'))]).toEqual([ino, false]);
    expect(readFileSync(join(mirror, 'z/model'), 'utf8')).toBe('z');
  });
}

describe('a folder', () => {
  contract(() => new FolderStore(join(folder, 'données')));

  test('what a killed process left goes after a day, and files are private', async () => {
    const [old] = [write('swept/scratch/old', 'x'), write('swept/scratch/recent', 'x')];
    utimesSync(old, 0, 0);
    await new FolderStore(join(folder, 'swept')).write('new/file', 'x');
    expect(readdirSync(join(folder, 'swept/scratch'))).toEqual(['recent']);
    expect(['new', 'new/file'].map((key) => statSync(join(folder, 'swept', key)).mode & 0o077)).toEqual([0, 0]);
  });
});

test('each put to a bucket carries the checksum of its body, which Object Lock demands', async () => {
  const matches = [];
  const bucket = createServer(async (request, response) => {
    const digest = createHash('md5').update(await buffer(request));
    matches.push(request.headers['content-md5'] === digest.digest('base64'));
    response.end();
  }).listen(0, '127.0.0.1');
  await once(bucket, 'listening');
  const endpoint = `http://127.0.0.1:${bucket.address().port}`;
  Object.assign(process.env, { AWS_ENDPOINT_URL: endpoint, AWS_ACCESS_KEY_ID: 'key', AWS_SECRET_ACCESS_KEY: 'secret' });
  const store = new BucketStore('s3://locked', join(folder, 'locked'));
  for (const content of ['é', chunks('small'), chunks('x'.repeat(9 * 2 ** 20))]) await store.write('a', content);
  store.close();
  bucket.close();
  expect(matches).toEqual([true, true, true]);
});

describeWith(['weed'], 'a bucket', () => {
  let server, store;
  const open = (address) => new BucketStore(address, join(folder, 'cache'));
  beforeAll(async () => {
    server = await startSeaweed({ folder: join(folder, 'seaweed') });
    Object.assign(process.env, server.env);
    store = open('s3://factloom/a folder/');
  }, 180_000);
  afterAll(() => (store?.close(), server?.stop()));
  contract(() => store);

  test('downloads that nobody reads leave room for other requests', async () => {
    await store.write('slow', chunks('x'.repeat(2 ** 20)));
    const downloads = await Promise.all(Array.from({ length: 60 }, () => store.read('slow')));
    expect(await store.has('slow')).toBe(true);
    for (const download of downloads) download.destroy();
  });

  test('a listing goes on past its first page of 1,000', async () => {
    for (let batch = 0; batch < 21; batch++) {
      await Promise.all(Array.from({ length: 48 }, (_, i) => store.write(`many/${batch}-${i}`, '')));
    }
    expect(await store.list('many')).toHaveLength(1008);
  }, 180_000);

  test('a wrong address, a missing bucket and a stopped server are told apart from a missing file', async () => {
    expect(() => open('https://example.org/bucket')).toThrow(/s3:\/\/bucket/);
    const missing = open('s3://no-such-bucket');
    await expect(missing.read('a')).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
    await expect(missing.has('a')).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
    missing.close();
    await server.stop();
    for (const step of [() => store.has('a'), () => store.list('a'), () => store.write('a', chunks('a'))]) {
      await expect(step()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
    }
  });
});
