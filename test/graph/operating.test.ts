import { afterAll, describe, expect, test } from '@jest/globals';
import Database from 'libsql';
import { spawn } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { BUILT_IN_RELATIONS } from '../../src/domain/document-graph.js';
import { isSuccession } from '../../src/domain/ownership.js';
import { packagePath } from '../../src/domain/package-path.js';
import { copyGraph } from '../../src/transfer/copy.js';
import { startLocalNeo4j, stopLocalNeo4j } from '../../src/graph/neo4j/local/local-neo4j.js';
import { claimPorts } from '../../src/graph/neo4j/local/ports.js';
import { openNeo4jStore } from '../../src/graph/neo4j/neo4j-store.js';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { until } from '../servers/until.mjs';
import { contentsOf, factloom, scratchFolder, sharedFiles } from './command.js';
import { cluster, documents, drained, everything, filled } from './fixture.js';
import { describeNeo4j, describeWithJava, sqliteStores } from './stores.js';

const COUNT = '{ documents { totalCount } }';

describe('the embedded store', () => {
  const folder = scratchFolder();

  test.each([
    ['closed', 'PRAGMA wal_checkpoint(TRUNCATE)', ['graph.db']],
    ['killed', 'SELECT 1', ['graph.db', 'graph.db-wal', 'graph.db-shm']],
  ])('refuses a newer format whose writer was %s, and leaves its folder as it is', async (name, ending, files) => {
    const [data, written] = [join(folder, name), mkdtempSync(join(folder, 'newer'))];
    const newer = new Database(join(written, 'graph.db'));
    newer.exec(`PRAGMA journal_mode = WAL; CREATE TABLE future (x); PRAGMA user_version = 99; ${ending}`);
    for (const file of files) cpSync(join(written, file), join(data, file));
    newer.close();
    // The log's index is shared memory, which every reader writes to.
    const state = () => [readdirSync(data), { ...contentsOf(data), 'graph.db-shm': '' }];
    const before = state();
    const commands =
      name === 'closed'
        ? [
            ['serve', '--port', '0'],
            ['backup', join(data, 'backup')],
          ]
        : [['export']];
    for (const command of commands)
      expect((await factloom([...command, '--data', data])).stderr).toMatch(/^NEWER_FORMAT/);
    expect(state()).toEqual(before);
  });

  test('leaves a single complete file when it is closed', async () => {
    const [file, backup] = [join(folder, 'closed.db'), join(folder, 'backup.db')];
    await (await filled(await openSqliteStore(file))).close();
    writeFileSync(backup, readFileSync(file));
    const restored = await openSqliteStore(backup);
    expect(await restored.countDocuments({})).toBe(7);
    await restored.close();
  });

  test('reports a file that is not a database', async () => {
    const file = join(folder, 'letter.db');
    writeFileSync(file, 'Dear reader, '.repeat(100));
    await expect(openSqliteStore(file)).rejects.toMatchObject({
      code: 'STORE_UNAVAILABLE',
      message: expect.stringContaining(file),
    });
  });

  test('can be created by several processes at once, for its owner only', async () => {
    const data = join(folder, 'new');
    const runs = await Promise.all(
      [1, 2, 3].map((n) => factloom(['export', '-o', join(data, `${n}.jsonl`), '--data', data])),
    );
    expect(runs.map(({ status, stderr }) => status || stderr)).toEqual(['', '', '']);
    expect(sharedFiles(data)).toEqual([]);
  });

  test('is not created by a copy from a folder that has none', async () => {
    const data = join(folder, 'mistyped');
    expect((await factloom(['copy', '--to', 'neo4j', '--data', data])).stderr).toMatch(/^NOT_FOUND/);
    expect(existsSync(data)).toBe(false);
  });
});

describeNeo4j('a Neo4j server', ({ open, address, cypher }) => {
  const openEmbedded = sqliteStores();

  test('takes a whole graph and gives it back, also after a copy that was interrupted', async () => {
    const [source, server, back] = [await filled(await openEmbedded()), await open(), await openEmbedded()];
    await source.write(async (transaction) => {
      await transaction.regroup([cluster('bolt', 'bolt2')]);
      await transaction.putSuggestions([{ first: 'acme', second: 'bolt', score: 0.5, reasons: ['alike'] }]);
      await transaction.putDecisions([
        { id: 'x', kind: 'merge', sides: [['bolt'], ['bolt2']], decidedAt: '2020-01-01T00:00:00Z' },
      ]);
      await transaction.putRedirects([{ id: 'gone', entity: 'bolt' }]);
    });
    const interrupted = copyGraph(source, {
      ...server,
      write: (work) =>
        server.write((transaction) =>
          work({ ...transaction, addDocuments: () => Promise.reject(new Error('cut short')) }),
        ),
    });
    await expect(interrupted).rejects.toThrow('cut short');
    expect(await copyGraph(source, server)).toEqual({ documents: 7, entities: 17 });
    await copyGraph(server, back);
    for (const copy of [server, back]) {
      expect(await everything(copy)).toEqual(await everything(source));
      expect(await drained(copy.allRedirects())).toEqual([{ id: 'gone', entity: 'bolt' }]);
    }
    await expect(copyGraph(await filled(await openEmbedded()), server)).rejects.toThrow('another graph');
  });

  test('has the documented nodes and edges, and no node is left once every document is deleted', async () => {
    const store = await filled(await open());
    const ratings = await cypher(
      `MATCH (:Document {id: 's1'})-[:HAS_FIELD]->(:Label {name: 'voltage'})-[is:IS]->(v:Value)-[:APPLIES_TO]->(:Part {name: 'BC807'})
       RETURN properties(is) AS is, v {.min, .max, .unit, .page} AS value`,
    );
    expect(ratings).toEqual([
      {
        is: { score: 3, confidence: 0.9, rank: 2, status: 'accepted' },
        value: { min: -45, max: -45, unit: 'V', page: 1 },
      },
    ]);
    const [{ indexed }] = await cypher(
      "SHOW INDEXES YIELD labelsOrTypes, properties WHERE properties = ['place'] RETURN collect(labelsOrTypes[0]) AS indexed",
    );
    expect(indexed).toEqual(expect.arrayContaining(BUILT_IN_RELATIONS.filter((type) => !isSuccession(type))));
    for (const { id } of documents()) await store.write((transaction) => transaction.removeDocument(id));
    expect(await cypher('MATCH (n) RETURN labels(n) AS labels')).toEqual([{ labels: ['Factloom'] }]);
  });

  test("refuses a newer format, another program's documents and a wrong password", async () => {
    await open();
    await cypher('MATCH (g:Factloom) SET g.format = 99');
    await expect(openNeo4jStore(address())).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
    await cypher('MATCH (g:Factloom) DELETE g CREATE (:Document)');
    await expect(openNeo4jStore(address())).rejects.toThrow('Document nodes that Factloom did not write');
    expect(await cypher('MATCH (n) RETURN labels(n) AS labels')).toEqual([{ labels: ['Document'] }]);
    await expect(openNeo4jStore({ ...address(), password: 'mistyped' })).rejects.toThrow(
      'Check NEO4J_USERNAME and NEO4J_PASSWORD',
    );
    await expect(openNeo4jStore({ ...address(), uri: 'graph.db' })).rejects.toMatchObject({ code: 'BAD_INPUT' });
  });
});

describe('without Java or Maven', () => {
  const folder = scratchFolder();

  test('neo4j start says what to install', async () => {
    const { status, stderr } = await factloom(['neo4j', 'start', '--data', folder], { PATH: folder, JAVA_HOME: '' });
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^TOOL_MISSING: .*needs Java.*Install Java 17 or 21 and Maven/),
    ]);
  });

  test('neo4j stop leaves alone a process that has taken the pid of a former server', async () => {
    mkdirSync(join(folder, 'neo4j'), { recursive: true });
    writeFileSync(join(folder, 'neo4j', 'server.json'), JSON.stringify({ pid: process.pid }));
    expect(await stopLocalNeo4j(folder)).toBe(false);
  });
});

test('two servers that start at the same instant get different ports, and keep them on a restart', async () => {
  const [first, second] = await Promise.all([claimPorts(), claimPorts()]);
  expect(new Set([first, second].flatMap(({ claimed }) => Object.values(claimed))).size).toBe(4);
  const third = await claimPorts(second.claimed);
  third.release();
  await nextTurn();
  const again = await claimPorts(third.claimed);
  expect(again.claimed).toEqual(third.claimed);
  for (const claim of [first, second, again]) claim.release();
});

describeWithJava('the local Neo4j', () => {
  afterAll(() => stopLocalNeo4j(data), 120_000);
  const data = scratchFolder();

  const stateFile = join(data, 'neo4j', 'server.json');
  const state = () => JSON.parse(readFileSync(stateFile, 'utf8'));

  test('starts once however often it is asked, also after a first start that was killed, and is private', async () => {
    for (const isTime of [() => existsSync(join(data, 'neo4j', 'password.pending')), () => state().pid]) {
      const starting = spawn(process.execPath, [packagePath('dist/cli/main.js'), 'neo4j', 'start', '--data', data]);
      await until(isTime, 800).finally(() => starting.kill('SIGKILL'));
    }
    // As if it had been killed a moment sooner, with the server spawned and its id not yet written.
    const { pid, ...unrecorded } = state();
    writeFileSync(stateFile, JSON.stringify(unrecorded));

    const both = await Promise.all([1, 2].map(() => factloom(['neo4j', 'start', '--data', data])));
    expect(both).toEqual([both[0], { status: 0, stdout: expect.stringContaining('Bolt'), stderr: '' }]);
    const local = await startLocalNeo4j(data, () => undefined);
    expect([local.started, sharedFiles(data), state().pid]).toEqual([false, [], undefined]);
    writeFileSync(stateFile, JSON.stringify({ ...unrecorded, pid }));
    expect(JSON.stringify(both)).not.toContain(local.password);
    expect(both[0]!.stdout).toContain(local.uri);
    if (local.browser) {
      const guide = await fetch(`${local.browser}guide.html`);
      expect(await guide.text()).toContain('<carousel');
      expect(guide.headers.get('content-security-policy')).not.toMatch(/\.(com|io)|https?:/);
    }
  }, 900_000);

  test('is set up by several clients at once, and is found again by them after a crash', async () => {
    const local = await startLocalNeo4j(data, () => undefined);
    const stores = await Promise.all([1, 2, 3].map(() => openNeo4jStore(local)));
    try {
      await stores[0].write((transaction) => transaction.addDocuments(documents().slice(-1)));
      process.kill(state().pid, 'SIGKILL');
      await expect(stores[1].countDocuments({})).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
      const [restarting, codes] = [startLocalNeo4j(data, () => undefined), new Set()];
      const count = () => stores[1].countDocuments({}).catch(({ code }) => void codes.add(code));
      expect((await Promise.all([until(count, 800), restarting]))[0]).toBe(1);
      expect([(await restarting).uri, [...codes]]).toEqual([local.uri, ['STORE_UNAVAILABLE']]);
    } finally {
      await Promise.all(stores.map((store) => store.close()));
    }
  }, 900_000);

  test('stops', async () => {
    const local = await startLocalNeo4j(data, () => undefined);
    expect((await factloom(['neo4j', 'stop', '--data', data])).stdout).toBe('Neo4j has stopped.\n');
    expect((await factloom(['neo4j', 'stop', '--data', data])).stdout).toMatch(/^No Neo4j is running/);
    const { stderr } = await factloom(['query', COUNT, '--data', data], { NEO4J_URI: local.uri });
    expect(stderr).toMatch(/^STORE_UNAVAILABLE: Neo4j at .* does not answer/);
  }, 900_000);
});
