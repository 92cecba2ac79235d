import { afterEach, describe, expect, test } from '@jest/globals';
import { Neo4jError } from 'neo4j-driver';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUILT_IN_RELATIONS } from '../../src/domain/document-graph.js';
import { reportOf } from '../../src/domain/errors.js';
import type { GraphStore } from '../../src/graph/graph-store.js';
import { explainError } from '../../src/graph/neo4j/failures.js';
import { openNeo4jStore } from '../../src/graph/neo4j/neo4j-store.js';
import { Server } from '../../src/graph/neo4j/server.js';
import { retryTornReads } from '../../src/graph/neo4j/torn-reads.js';
import { Connection } from '../../src/graph/sqlite/connection.js';
import { BackgroundReaders } from '../../src/graph/sqlite/long-reads.js';
import { scratchFolder } from './command.js';
import { clusters, documents, drained, filled } from './fixture.js';
import { startRelay } from './relay.js';
import { describeNeo4j, describeStores } from './stores.js';

const UNAVAILABLE = { code: 'STORE_UNAVAILABLE' };
const TOO_SLOW = { code: 'QUERY_TOO_SLOW' };
const note = (id: string) => ({ ...documents().at(-1)!, id });
const add = (store: GraphStore, id: string) => store.write((transaction) => transaction.addDocuments([note(id)]));
const codesOf = async (calls: Promise<unknown>[]) =>
  (await Promise.allSettled(calls)).map((result) => (result.status === 'rejected' ? result.reason.code : 'done'));

describeStores((_, open) => {
  test('reads give the same answers before a deadline, and none after it', async () => {
    const store = await filled(await open());
    const slice = { first: 50 };
    const answers = (reader) => [
      reader.documents(['p1']),
      reader.findDocuments({ lacking: 'title' }, slice, { label: 'filing_date', by: 'value' }),
      reader.findFacts({ statuses: ['accepted', 'confirmed'] }, 'doubt', slice),
      reader.findPartSheets({}, { label: 'voltage', by: 'magnitude', descending: true }, slice),
      reader.countPatents({}, { applicant: true, year: true }, slice),
      reader.shortestPaths({ from: 'ann', to: 'h21', maxSteps: 4, limit: 5, through: ['INVENTED', 'CLASSIFIED_AS'] }),
      reader.search({ text: 'trench', kinds: ['page', 'value'] }, slice),
      reader.findSuggestions({}, slice),
    ];
    expect(await Promise.all(answers(store.until(Date.now() + 200_000)))).toEqual(await Promise.all(answers(store)));
    expect(new Set(await codesOf(answers(store.until(Date.now()))))).toEqual(new Set([TOO_SLOW.code]));
  });

  test('reads beside deletions give complete answers', async () => {
    const [store, writer] = [await filled(await open()), await open({ again: true })];
    let isWriting = true;
    async function churn() {
      for (let round = 0; round < 10; round++) {
        await writer.write((transaction) => transaction.removeDocument('p1'));
        await filled(writer, clusters(), documents().slice(0, 1));
      }
    }
    async function read() {
      while (isWriting) {
        const paths = await store.shortestPaths({
          from: 'ann',
          to: 'h21',
          maxSteps: 4,
          limit: 5,
          through: BUILT_IN_RELATIONS,
        });
        const [facts] = await store.factsOf(['p1']);
        for (const { from, to, evidence } of paths.flat()) expect([from.id, to.id, evidence[0]]).not.toContain(null);
        for (const { document } of facts) expect(document).toBe('p1');
      }
    }
    await Promise.all([churn().finally(() => (isWriting = false)), read(), read()]);
  });

  test('a snapshot shows nothing of a later write', async () => {
    const store = await filled(await open());
    const snapshot = await store.snapshot();
    const writing = add(await open({ again: true }), 'later');
    await Promise.race([writing, sleep(500)]);
    expect(await drained(snapshot.allDocuments())).toHaveLength(7);
    await snapshot.release();
    await writing;
    expect(await store.countDocuments({})).toBe(8);
  });

  test("a document's own fault is no outage, and a closed store is one", async () => {
    const store = await open();
    // SQLite takes no fact twice, and Neo4j cannot index so long an id.
    const faulty = { ...note('x'.repeat(9000)), facts: [documents()[0].facts[0], documents()[0].facts[0]] };
    await expect(store.write((transaction) => transaction.addDocuments([faulty]))).rejects.not.toMatchObject(
      UNAVAILABLE,
    );
    await add(store, 'sound');
    await store.close();
    expect(await codesOf([store.documents(['sound']), add(store, 'late')])).toEqual([
      UNAVAILABLE.code,
      UNAVAILABLE.code,
    ]);
  });
});

describe('SQLite', () => {
  const folder = scratchFolder();

  test('a full disk is an outage that loses nothing, and the store recovers', async () => {
    const db = new Connection(join(folder, 'full.db'));
    await db.enableWal();
    const insert = (bytes: number) => db.transaction(() => db.run('INSERT INTO t VALUES (?)', [Buffer.alloc(bytes)]));
    db.exec('CREATE TABLE t (x NOT NULL); PRAGMA max_page_count = 10');
    await insert(100);
    await expect(insert(100_000)).rejects.toMatchObject({
      ...UNAVAILABLE,
      message: expect.stringContaining('disk space'),
    });
    db.exec('PRAGMA max_page_count = 1000');
    await insert(100_000);
    await expect(db.transaction(() => db.run('INSERT INTO t VALUES (NULL)'))).rejects.not.toMatchObject(UNAVAILABLE);
    expect(db.result('SELECT count(*) AS result FROM t')).toBe(2);
    db.close();
  });

  test('an endless read is stopped, also after its first row, and leaves its connection usable', async () => {
    const readers = new BackgroundReaders(join(folder, 'slow.db'));
    const endless = 'WITH RECURSIVE n (x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT x FROM n WHERE x = 1';
    const reads = Array.from({ length: 6 }, async () => readers.until(Date.now() + 200).all(endless, {}));
    expect(new Set(await codesOf(reads))).toEqual(new Set([TOO_SLOW.code]));
    const later = readers.until(Date.now() + 200_000);
    expect(await later.result('SELECT $one AS result', { one: 1 })).toBe(1);
    const cutOff = codesOf([later.all(endless, {})]);
    await readers.close();
    expect(await cutOff).toEqual([UNAVAILABLE.code]);
  });
});

describe('a Neo4j read that meets a deletion', () => {
  const deleted = () => Promise.reject({ code: 'Neo.ClientError.Statement.EntityNotFound' });
  const torn = async () => [{ facts: [{ key: 'title:1', value: null }] }];

  test('is run again until its answer has no null', async () => {
    const whole = [{ facts: [{ key: 'title:1', value: '', page: 0, packed: new Int8Array(1) }] }];
    const answers = [deleted, torn, async () => whole];
    expect(await retryTornReads(() => answers.shift()!())('')).toBe(whole);
  });

  let tries = 0;
  const tornElsewhere = async () => [{ facts: [{ key: `title:${++tries}`, value: null }] }];

  test.each([deleted, tornElsewhere])('fails as an outage if every try does (%p)', async (answer) => {
    await expect(retryTornReads(answer)('')).rejects.toMatchObject(UNAVAILABLE);
  });
});

test.each([
  ['ServiceUnavailable', '', UNAVAILABLE.code],
  ['SessionExpired', '', UNAVAILABLE.code],
  ['N/A', 'Connection acquisition timed out in 5000 ms.', UNAVAILABLE.code],
  ['Neo.TransientError.General.DatabaseUnavailable', '', UNAVAILABLE.code],
  ['Neo.TransientError.Transaction.LockAcquisitionTimeout', '', UNAVAILABLE.code],
  ['Neo.ClientError.Database.DatabaseNotFound', '', UNAVAILABLE.code],
  ['Neo.ClientError.General.WriteOnReadOnlyAccessDatabase', '', UNAVAILABLE.code],
  ['Neo.ClientError.Transaction.TransactionTimedOut', '', UNAVAILABLE.code],
  ['Neo.DatabaseError.Transaction.TransactionCommitFailed', '', UNAVAILABLE.code],
  ['Neo.DatabaseError.General.UnknownError', 'java.io.IOException: No space left on device', UNAVAILABLE.code],
  ['Neo.TransientError.General.MemoryPoolOutOfMemoryError', '', 'FILE_TOO_LARGE'],
  ['Neo.DatabaseError.Statement.ExecutionFailed', 'Property value is too large to index: "shutdown panic"', 'as it is'],
  ['Neo.ClientError.Schema.ConstraintValidationFailed', '', 'as it is'],
  ['N/A', 'Unable to pack the given value', 'as it is'],
])('%s (%s) in a write is %s', (code, message, expected) => {
  const error = Object.assign(Object.create(Neo4jError.prototype), { code, message });
  expect(explainError(error, 'bolt://server', 'writing').code).toBe(expected === 'as it is' ? code : expected);
});

describeNeo4j('Neo4j', ({ open, address, cypher }) => {
  const closing: (() => unknown)[] = [];
  afterEach(() => Promise.all(closing.splice(0).map((close) => close())));

  async function relayed() {
    const [direct, relay] = [await open(), await startRelay(address().uri)];
    const store = await openNeo4jStore({ ...address(), uri: relay.uri });
    closing.push(relay.close, store.close);
    return { direct, relay, store };
  }

  test.each(['cut', 'freeze'] as const)(
    'a %s in mid-transaction fails every call, stores nothing, and the store recovers',
    async (fail) => {
      const { relay, store } = await relayed();
      let reads: Promise<string[]>;
      const writing = store.write(async (transaction) => {
        await transaction.addDocuments([note('lost')]);
        await transaction.hasDocuments(['other']);
        relay[fail]();
        reads = codesOf([store.documents(['lost']), store.countDocuments({}), store.findDocuments({}, { first: 1 })]);
      });
      const codes = [...(await codesOf([writing, add(store, 'queued'), add(store, 'last')])), ...(await reads!)];
      expect(codes).toEqual(Array(6).fill(UNAVAILABLE.code));
      relay.mend();
      await sleep(500);
      await add(store, 'kept');
      expect((await drained(store.allDocuments())).map(({ id }) => id)).toEqual(['kept']);
    },
  );

  test('a damaged document is neither returned in part, nor dropped from its page, nor taken for an outage', async () => {
    const store = await open();
    for (const id of ['a', 'b', 'c']) await add(store, id);
    await cypher(`MATCH (d:Document {id: 'a'}) REMOVE d.mediaType`);
    const reads = [store.findDocuments({}, { first: 1 }), store.documentStates(['a']), store.documentStates(['b'])];
    const damaged = { code: 'INTERNAL', message: expect.stringContaining('lacks a property') };
    const outcomes = await Promise.all(reads.map((read) => read.then(() => 'done', reportOf)));
    expect(outcomes).toEqual([damaged, damaged, 'done']);
  });

  test('a graph that has lost its format version is refused', async () => {
    await open();
    await cypher('MATCH (g:Factloom) REMOVE g.format');
    await expect(openNeo4jStore(address())).rejects.toThrow('without a format version');
  });

  test('a holder of the lock keeps it while it lives, and loses it once it is frozen', async () => {
    const { direct, relay, store } = await relayed();
    const snapshot = await store.snapshot();
    await expect(add(direct, 'early')).rejects.toMatchObject({
      ...UNAVAILABLE,
      message: expect.stringContaining('write lock'),
    });
    relay.freeze();
    await add(direct, 'later');
    await expect(snapshot.release()).rejects.toMatchObject(UNAVAILABLE);
    expect((await drained(direct.allDocuments())).map(({ id }) => id)).toEqual(['later']);
  });

  test('a slow statement is no outage, and is stopped in the server at its deadline', async () => {
    const server = new Server(address());
    closing.push(() => server.close());
    await open();
    const snapshot = await (await open({ again: true })).snapshot();
    const blocked = 'MATCH (g:Factloom) SET g.slow = true';
    await expect(server.runner(Date.now() + 7000)(blocked)).rejects.toMatchObject(TOO_SLOW);
    await snapshot.release();
    expect(await cypher('MATCH (g:Factloom) RETURN g.slow AS slow')).toEqual([{ slow: null }]);
  });
});
