import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { describeNeo4j } from '../graph/stores.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { describeWith } from '../servers/installed.js';
import { startRedis } from '../servers/redis.mjs';
import { startSeaweed } from '../servers/seaweed.mjs';
import { until } from '../servers/until.mjs';
import { factloom, finished, server } from './programs.js';

const { folder, write } = scratchFolder();
const SAMPLES = readdirSync(packagePath('samples'))
  .filter((name) => name.endsWith('.pdf'))
  .map((name) => packagePath(`samples/${name}`));
const PERMIT = `name: permit
description: A permit
signs: [Building permit]
labels:
  issued: { type: date, aliases: [Issued] }
`;

describeWith(['redis-server', 'weed'], 'the whole stack', () => {
  describeNeo4j('on Redis, a bucket and Neo4j', ({ open, address }) => {
    let redis, bucket, env;
    let machines = 0;
    /** No two processes share a folder. */
    const own = () => ['--data', join(folder, `machine ${++machines}`)];
    const forgetfulRedis = (port?) => startRedis({ folder: join(folder, 'redis'), port, durable: false });
    async function worker() {
      const started = factloom(['worker', '-j', '1', ...own()], env);
      await until(() => started.output.stderr.includes('worker started'));
      return started;
    }
    beforeAll(async () => {
      [redis, bucket] = await Promise.all([forgetfulRedis(), startSeaweed({ folder: join(folder, 'seaweed') })]);
      const { uri, username, password } = address();
      env = { ...bucket.env, REDIS_URL: redis.url, NEO4J_URI: uri, NEO4J_USERNAME: username, NEO4J_PASSWORD: password };
    });
    afterAll(() => Promise.all([redis?.stop(), bucket?.stop()]));

    test('two workers make the graph of a serial run, from uploads and the command line, though Redis forgets all', async () => {
      await open();
      const [uploading, reading] = await Promise.all([server(own(), env), server(own(), env)]);
      const uploaded = SAMPLES.slice(0, 3);
      for (const path of uploaded) await uploading.upload(path.split('/').at(-1), readFileSync(path));
      await uploading.kill();
      await redis.stop();
      expect((await reading.upload('a.txt', 'a')).errors).toMatchObject([
        { extensions: { code: 'STORE_UNAVAILABLE' } },
      ]);
      expect((await fetch(`${reading.url}/readyz`)).status).toBe(503);
      redis = await forgetfulRedis(redis.port);

      const workers = await Promise.all([worker(), worker()]);
      const { stderr, status } = await finished(
        ['ingest', ...SAMPLES.slice(3), write('bad.pdf', 'No PDF at all'), ...own()],
        env,
      );
      expect([status, stderr]).toEqual([
        1,
        expect.stringMatching(/to 2 workers[^]*CORRUPT_FILE[^]*0 already stored, 1 failed/),
      ]);
      const jobs = await reading.settled();
      expect(jobs).toMatchObject(SAMPLES.map(() => ({ state: 'DONE', added: true })));
      const original = await fetch(`${reading.url}/documents/${jobs[0].document.id}/original`);
      expect(Buffer.from(await original.arrayBuffer()).equals(readFileSync(uploaded[0]))).toBe(true);
      expect((await fetch(`${reading.url}/documents/${jobs[0].document.id}/pages/1`)).status).toBe(200);

      const serial = own();
      await finished(['ingest', ...SAMPLES, '-j', '1', ...serial]);
      const [here, there] = await Promise.all([
        finished(['export', '--format', 'jsonl', ...serial]),
        finished(['export', '--format', 'jsonl', ...own()], env),
      ]);
      expect(there.stdout).toContain('Norvane');
      expect(
        there.stdout
          .split('\n')
          .filter((line, i) => line !== here.stdout.split('\n')[i])
          .slice(0, 1),
      ).toEqual([]);
      expect(there.stdout).toHaveLength(here.stdout.length);

      // A class that is trained anywhere reaches the running server and workers.
      expect(await finished(['train', write('permit.yaml', PERMIT), ...own()], env)).toMatchObject({ status: 0 });
      await until(async () => JSON.stringify(await reading.ask('{ classes { nodes { name } } }')).includes('permit'));
      await finished(
        ['ingest', write('p.txt', 'Building permit\nIssued: 3 May 2021'), '--class', 'permit', ...own()],
        env,
      );
      expect((await reading.jobs()).at(-1)).toMatchObject({ state: 'DONE', document: { class: 'permit' } });

      await redis.stop();
      expect(await Promise.all([...workers, reading].map(({ signal }) => signal('SIGTERM')))).toEqual([0, 0, 0]);
      for (const { output } of workers) {
        for (const line of output.stderr.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('level');
        for (const secret of [env.NEO4J_PASSWORD, env.AWS_SECRET_ACCESS_KEY])
          expect(output.stderr).not.toContain(secret);
      }
    }, 400_000);
  });
});
