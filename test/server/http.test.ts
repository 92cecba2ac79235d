import { beforeAll, expect, jest, test } from '@jest/globals';
import contentDisposition from 'content-disposition';
import { auditServer } from 'graphql-http';
import { setTimeout } from 'node:timers/promises';
import { FactloomError } from '../../src/domain/errors.js';
import { originalKey } from '../../src/pipeline/originals.js';
import { listen } from '../../src/server/http.js';
import { patent } from '../link/fixtures.js';
import { COUNT, outcome, servers } from './in-process.js';

const start = servers();
let server;
beforeAll(async () => void (server = await start()));

test('the graphql-http audit passes, but for GETs that another site could send', async () => {
  const results = await auditServer({ url: `${server.url}/graphql` });
  const failed = results.filter(({ status }) => status !== 'ok');
  expect(results.length).toBeGreaterThan(55);
  expect(failed.map(({ name }) => name)).toEqual(Array(3).fill(expect.stringMatching(/^MAY .* GET/)));

  const fetchFn = (url, init) =>
    fetch(url, { ...init, headers: { ...init?.headers, 'apollo-require-preflight': 'true' } });
  const preflighted = await auditServer({ url: `${server.url}/graphql`, fetchFn });
  expect(preflighted.filter(({ status }) => status !== 'ok').map(({ name }) => name)).toEqual([]);
});

test('a malformed request gets a code', async () => {
  const post = async (type, body) => outcome(await server.send('/graphql', { 'content-type': type }, body));
  expect(await post('application/json', '{"query":')).toEqual([400, 'BAD_INPUT']);
  expect(await post('application/json', JSON.stringify({ query: ' '.repeat(2 ** 20) }))).toEqual([413, 'BAD_INPUT']);
  expect(await post('application/x-www-form-urlencoded', 'query=')).toEqual([415, 'BAD_INPUT']);
  expect(outcome(await server.send('/nothing'))).toEqual([404, 'NOT_FOUND']);
  expect(outcome(await server.send('/documents/%E0/original'))).toEqual([400, 'BAD_INPUT']);
  const costly = '{ entities(first: 500) { nodes { documents(first: 500) { nodes { id } } } } }';
  expect(outcome(await server.ask(costly))).toEqual([400, 'QUERY_TOO_COSTLY']);
});

test('a client that offers HTTP/2, as Java does, is answered', async () => {
  const offer = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' };
  expect((await server.ask(COUNT, {}, offer)).json).toEqual({ data: { documents: { totalCount: 9 } } });
  expect((await server.send('/healthz', offer)).status).toBe(200);
});

test('an original is an attachment under its own name, whatever that is', async () => {
  const names = ['Données 特許.pdf', 'a"; b\r\nset-cookie: c=d.html', '100%41.pdf'];
  const documents = names.map((name, i) => ({ ...patent(`US${i}`, {}), id: `a${i}`, name, mediaType: 'text/html' }));
  const { send, files } = await start({ documents });
  expect(outcome(await send('/documents/a0/original'))).toEqual([404, 'NOT_FOUND']);
  for (const { id, name } of documents) {
    await files.write(originalKey(id), `<p>${id}`);
    const { headers, body } = await send(`/documents/${id}/original`);
    expect(body).toBe(`<p>${id}`);
    expect(contentDisposition.parse(headers['content-disposition'])).toEqual({
      type: 'attachment',
      parameters: { filename: name },
    });
    expect(headers).toMatchObject({
      'x-content-type-options': 'nosniff',
      'cross-origin-resource-policy': 'same-origin',
    });
  }
  expect(outcome(await send('/documents/..%2Fjobs-sqlite.db/original'))).toEqual([404, 'NOT_FOUND']);
});

test.each([
  [new Error('ENOENT: /srv/private'), 500, 'INTERNAL'],
  [new FactloomError('STORE_UNAVAILABLE', 'Neo4j stopped. Its log is /srv/private.'), 503, 'STORE_UNAVAILABLE'],
])('a fault of the server names no path to a client, and is logged: %s', async (error, status, code) => {
  const { ask, send, upload, jobs, graph, lines } = await start({ documents: [] });
  const { id } = (await upload('a.txt')).json.data.upload;
  await jobs.change(id, () => ({ error: { code, message: error.message } }));
  const waiting = await ask('{ jobs { nodes { error { code message } } } }');
  expect(waiting.json.data.jobs.nodes[0].error.code).toBe(code);

  jest.spyOn(jobs, 'list').mockRejectedValue(error);
  jest.spyOn(graph.store, 'documents').mockRejectedValue(error);
  const answers = [await ask('{ jobs { nodes { id } } }'), await send('/documents/ab/original')];
  expect(answers.map(outcome)).toEqual(Array(2).fill([status, code]));
  for (const { body } of [waiting, ...answers]) expect(body).not.toMatch(/private|\.[jt]s\b/);
  expect(lines.filter((line) => line.includes('request failed'))).toHaveLength(2);
});

test('a slow query is refused, and a slow mutation is answered with what it did', async () => {
  const { ask, api, jobs, graph } = await start({ queryTimeout: 0.2 });
  jest.spyOn(jobs, 'count').mockReturnValue(new Promise(() => {}));
  for (const run of ['interpreted', 'compiled'])
    expect([run, ...outcome(await ask('{ jobs { totalCount } }'))]).toEqual([run, 504, 'QUERY_TOO_SLOW']);

  // The store's own refusal comes before any timer's.
  const { errors } = await api.query('{ search(text: "rectifier") { totalCount } }', {}, -1);
  expect(errors[0].extensions).toEqual({ code: 'QUERY_TOO_SLOW' });

  const write = graph.store.write;
  jest.spyOn(graph.store, 'write').mockImplementation((work) => setTimeout(350, work).then(write));
  const { nodes } = (await api.query('{ entities(type: Organization, first: 2) { nodes { id } } }')).data.entities;
  const merge = 'mutation ($ids: [ID!]!) { mergeEntities(ids: $ids) { documents { totalCount } } }';
  expect(outcome(await ask(merge, { ids: nodes.map(({ id }) => id) }))).toEqual([200, undefined]);
});

test('a busy port is named, or passed over', async () => {
  const { api, log } = await start({ documents: [] });
  const port = Number(new URL(server.url).port);
  await expect(listen(api, { host: '127.0.0.1', ports: [port], log })).rejects.toThrow('another program is using it');
  const next = await listen(api, { host: '127.0.0.1', ports: [port, 0], log });
  expect((await fetch(`${next.url}/healthz`)).status).toBe(200);
  await next.close();
});
