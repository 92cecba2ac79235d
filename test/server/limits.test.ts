import { beforeAll, expect, jest, test } from '@jest/globals';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import fc from 'fast-check';
import { parse } from 'graphql';
import { isSliceOver, mapInSlices } from '../../src/domain/time-slices.js';
import { Budget } from '../../src/resolvers/budget.js';
import { schema } from '../../src/resolvers/schema.js';
import { isQuickToCompile } from '../../src/server/compile-time.js';
import { Api } from '../../src/server/api.js';
import { dropSlowClients } from '../../src/server/slow-clients.js';
import { patent } from '../link/fixtures.js';
import { documented, LIBRARY } from '../resolvers/library.js';
import { collect, outcome, servers, until } from './in-process.js';

const start = servers();
const TOO_COSTLY = { extensions: { code: 'QUERY_TOO_COSTLY' } };
const times = (count, text) => Array.from({ length: count }, (_, i) => text(i)).join(' ');

/** 250 pages of 20 kB, which is 5 MB of text. */
const LONG = patent('US7000001B2', { title: 'Long' }, 'word');
LONG.pages = Array.from({ length: 250 }, (_, i) => ({
  ...LONG.pages[0],
  number: i + 1,
  words: [{ text: 'word', confidence: 1, box: { x: 1, y: 1, width: 9, height: 9 } }],
  text: 'word '.repeat(4000),
}));
const textsOf = (copies) => times(copies, (i) => `p${i}: pages(first: 250) { nodes { text } }`);
const asking = (selection) => `{ document(id: "${LONG.id}") { ${selection} } }`;

let server;
beforeAll(async () => void (server = await start({ documents: [...LIBRARY, LONG] })));

test('an answer that is too large is refused on every path', async () => {
  const { ask, api, connect, graph, jobs, upload } = server;
  const query = asking(textsOf(4));
  for (const run of ['interpreted', 'compiled'])
    expect([run, ...outcome(await ask(query))]).toEqual([run, 400, 'QUERY_TOO_COSTLY']);
  expect(await api.query(query)).toMatchObject({ errors: [TOO_COSTLY] });
  expect(await new Api(graph, () => []).query(query)).toMatchObject({ errors: [TOO_COSTLY] });

  const { id } = (await upload('a.txt')).json.data.upload;
  await jobs.change(id, () => ({ state: 'done', hash: LONG.id }));
  const client = connect();
  for (const operation of [query, `subscription { job(id: "${id}") { document { ${textsOf(4)} } } }`])
    expect(await collect(client, operation)).toMatchObject([{ errors: [TOO_COSTLY] }]);
  await client.dispose();
});

test('a refused query stops reading', async () => {
  const reader = server.graph.store.until(Infinity);
  const reads = jest.spyOn(reader, 'pagesOf');
  const spy = jest.spyOn(server.graph.store, 'until').mockReturnValue(reader);
  const query = asking(times(100, (i) => `p${i}: pages(first: ${250 - i}) { nodes { text } }`));
  expect(await server.api.query(query, {}, 77)).toMatchObject({ errors: [TOO_COSTLY] });
  spy.mockRestore();
  await server.ask('{ classes { totalCount } }');
  expect(reads.mock.calls.length).toBeGreaterThan(8);
  expect(reads.mock.calls.length).toBeLessThan(50);
});

test('large answers that fit are whole, however many are asked for at once', async () => {
  const query = `query ($all: Boolean!) ${asking(`${textsOf(1)} ... @include(if: $all) { ${textsOf(4)} }`)}`;
  const answers = await Promise.all([false, true, false, false].map((all) => server.api.query(query, { all })));
  const sizes = answers.map(({ data }) => data?.document.p0.nodes.filter(({ text }) => text.length === 20_000).length);
  expect(sizes).toEqual([250, undefined, 250, 250]);
});

test('aliases, introspection and errors count too', async () => {
  const alias = 'a'.repeat(90_000);
  for (const query of [
    asking(`pages(first: 250) { nodes { ${alias}: number } }`),
    `{ __schema { types { fields { ${alias}: name } } } }`,
  ])
    expect(await server.api.query(query)).toMatchObject({ errors: [TOO_COSTLY] });
  const failing = `query ($labels: [String!]) { search(text: "word", first: 250) { nodes { document { facts(labels: $labels) { id } } } } }`;
  const { errors } = await server.api.query(failing, { labels: [alias] });
  expect(errors).toMatchObject([{ extensions: { code: 'BAD_INPUT' } }]);
});

test('a mutation whose answer is too large says what was done', async () => {
  const add = (key, selection) =>
    `${key}: addFact(document: "${LONG.id}", label: "inventor", value: { text: "Ann ${key}" }) { ${selection} }`;
  const { errors } = await server.api.query(`mutation { ${add('Early', textsOf(4))} ${add('Late', 'id')} }`);
  expect(errors).toMatchObject([{ ...TOO_COSTLY, message: expect.stringContaining('including "Early" were made') }]);
  const { data } = await server.api.query(asking('facts(labels: ["inventor"]) { text }'));
  expect(data.document.facts).toEqual([{ text: 'Ann Early' }]);
});

test('the bytes that are counted are close to those of the JSON', async () => {
  const fields = [
    'id',
    'name',
    'alias: class',
    '__typename',
    'facts { value box { x } entity { id name } }',
    'page(number: 1) { text words { text } }',
  ];
  await fc.assert(
    fc.asyncProperty(fc.subarray(fields, { minLength: 2 }), async (chosen) => {
      const spend = jest.spyOn(Budget.prototype, 'spend');
      const { data } = await server.api.query(`{ documents { edges { cursor node { ${chosen.join(' ')} } } } }`);
      const counted = spend.mock.calls.reduce((sum, [bytes]) => sum + bytes, 0);
      spend.mockRestore();
      expect(Math.abs(counted / Buffer.byteLength(JSON.stringify(data)) - 1)).toBeLessThan(0.15);
    }),
    { numRuns: 15, seed: 1 },
  );
});

test('listed pages have their words, and follow their cursor', async () => {
  const first = await server.api.query(asking('pages(first: 248) { pageInfo { endCursor } }'));
  const rest = `pages(after: "${first.data.document.pages.pageInfo.endCursor}") { nodes { number words { text } } pageInfo { hasNextPage } }`;
  expect((await server.api.query(asking(rest))).data.document.pages).toEqual({
    nodes: [249, 250].map((number) => ({ number, words: [{ text: 'word' }] })),
    pageInfo: { hasNextPage: false },
  });
});

test('a listed page has its paragraphs, with their boxes', async () => {
  const { data } = await server.api.query(
    asking('pages(first: 1) { nodes { paragraphs { role text box { x } } words { box { x } } } }'),
  );
  const [{ paragraphs, words }] = data.document.pages.nodes;
  expect(paragraphs).toEqual([{ role: 'text', text: 'word', box: words[0].box }]);
});

test('a query that would take long to compile is not compiled', () => {
  const isQuick = (query) => isQuickToCompile(schema, parse(query));
  const fragment = (i) =>
    `fragment F${i} on Document { ${times(8, (j) => `a${j}: mentions { documents(first: 0) { nodes { ...F${i + 1} } } }`)} }`;
  const spreading = `{ documents(first: 0) { nodes { ...F0 } } } ${times(3, fragment)} fragment F3 on Document { id }`;
  expect([spreading, asking(`${'a'.repeat(90_000)}: id`)].map(isQuick)).toEqual([false, false]);
  for (const name of ['Company', 'Makers', 'Connection', 'Review']) expect(isQuick(documented(name))).toBe(true);
});

test('long work lets the event loop run, and short work overtake it', async () => {
  const order = [];
  function useUpTurn() {
    while (!isSliceOver());
    order.push('long');
  }
  const long = mapInSlices([1, 2, 3, 4, 5], useUpTurn);
  setImmediate(() => order.push('loop'));
  await Promise.all([long, mapInSlices([1], () => order.push('short'))]);
  expect(order.slice(-2)).toEqual(['long', 'long']);
});

test('where too much is unread, the connection that has waited longest is closed', async () => {
  const sockets = [];
  const listening = createServer((socket) => sockets.push(socket.on('error', () => {}))).listen(0, '127.0.0.1');
  dropSlowClients(listening, 48 * 2 ** 20);
  await once(listening, 'listening');
  const clients = [1, 2].map(() => connect(listening.address().port, '127.0.0.1').on('error', () => {}));
  await until(() => sockets.length === 2);
  for (const socket of sockets) socket.write(Buffer.alloc(32 * 2 ** 20));
  await until(() => sockets.some(({ destroyed }) => destroyed));
  expect(sockets.map(({ destroyed }) => destroyed).sort()).toEqual([false, true]);
  for (const socket of [...clients, ...sockets]) socket.destroy();
  listening.close();
});
