import { expect, jest, test } from '@jest/globals';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import WebSocket from 'ws';
import { FactloomError } from '../../src/domain/errors.js';
import { MAX_FILE_BYTES } from '../../src/ingest/limits.js';
import { originalKey } from '../../src/pipeline/originals.js';
import { LIBRARY } from '../resolvers/library.js';
import { collect, END, MULTIPART, outcome, part, servers, until, UPLOAD, uploadParts } from './in-process.js';

const start = servers();
const FOLLOW = 'subscription ($id: ID!) { job(id: $id) { state pagesRead document { name } } }';

const queued = async (server, name) => (await server.upload(name)).json.data.upload.id;
const stored = async ({ files }) => [...(await files.list('uploads')), ...(await files.list('scratch'))];

test('jobs are cancelled, retried, dismissed, and listed by state with cursors that hold', async () => {
  const server = await start({ documents: [] });
  const [a, , , d] = [
    await queued(server, 'a'),
    await queued(server, 'b'),
    await queued(server, 'c'),
    await queued(server, 'd'),
  ];
  const change = (action, id) =>
    server.ask(`mutation { job: ${action}Job(id: "${id}") { state attempts finishedAt } }`);
  const list = async (args) =>
    (await server.ask(`{ jobs(${args}) { totalCount nodes { name } pageInfo { endCursor hasNextPage } } }`)).json.data
      .jobs;

  const first = await list('first: 2');
  expect(first).toMatchObject({
    totalCount: 4,
    nodes: [{ name: 'd' }, { name: 'c' }],
    pageInfo: { hasNextPage: true },
  });
  expect(outcome(await change('dismiss', d))).toEqual([200, 'CONFLICT']);
  for (const id of [a, d]) {
    const { job } = (await change('cancel', id)).json.data;
    expect(job).toEqual({ state: 'CANCELLED', attempts: 0, finishedAt: expect.stringMatching(/^\d{4}-.*Z$/) });
  }
  await change('dismiss', d);
  expect(outcome(await change('retry', d))).toEqual([200, 'NOT_FOUND']);
  expect(await list(`first: 2, after: "${first.pageInfo.endCursor}"`)).toMatchObject({
    nodes: [{ name: 'b' }, { name: 'a' }],
    pageInfo: { hasNextPage: false },
  });
  expect(await list('state: CANCELLED')).toMatchObject({ totalCount: 1, nodes: [{ name: 'a' }] });
  expect((await change('retry', a)).json.data.job).toMatchObject({ state: 'QUEUED', finishedAt: null });
  expect((await list('state: [QUEUED, QUEUED, DONE]')).totalCount).toBe(3);
});

test('an upload names its class, and is refused when the queue is full', async () => {
  const server = await start({ documents: [], maxQueued: 1 });
  expect(outcome(await server.upload('a', {}, { class: 'patents' }))).toEqual([200, 'BAD_INPUT']);
  const { id } = (await server.upload('../Données.txt', {}, { class: 'patent' })).json.data.upload;
  expect(await server.jobs.get(id)).toMatchObject({ name: 'Données.txt', className: 'patent' });
  const full = await server.upload('b');
  expect([...outcome(full), full.headers['retry-after']]).toEqual([429, 'QUEUE_FULL', '5']);
});

test('a file that is stored already is done at once, unless its original is missing or the graph is silent', async () => {
  const id = createHash('sha256').update('Text of a').digest('hex');
  const server = await start({ documents: [{ ...LIBRARY[0], id }] });
  const upload = async () => server.jobs.get(await queued(server, 'a'));
  await server.files.write(originalKey(id), 'Text of a');
  expect(await upload()).toMatchObject({ state: 'done', added: false, hash: id });
  expect(await stored(server)).toEqual([]);

  jest.spyOn(server.graph.store, 'documents').mockReturnValueOnce(new Promise(() => {}));
  expect(await upload()).toMatchObject({ state: 'queued' });
  await server.files.remove(originalKey(id));
  expect(await upload()).toMatchObject({ state: 'queued' });
});

const batchOf = (texts, operations = texts.map(() => ({ query: UPLOAD }))) =>
  part('name="operations"', JSON.stringify(operations)) +
  part('name="map"', JSON.stringify({ ...texts.map((_, i) => [`${i}.variables.file`]) })) +
  texts.map((text, i) => part(`name="${i}"; filename="${i}.txt"`, text)).join('');

test('each file of a batch gets its own job or its own error', async () => {
  const server = await start({ documents: [], maxQueued: 2 });
  const { status, json } = await server.send('/graphql', MULTIPART, batchOf(['a', 'b'.repeat(2e5), 'c']) + END);
  expect([status, json[2].errors[0].extensions.code]).toEqual([200, 'QUEUE_FULL']);
  expect(await Promise.all([0, 1].map((i) => server.jobs.get(json[i].data.upload.id)))).toMatchObject([
    { name: '0.txt', bytes: 1 },
    { name: '1.txt', bytes: 2e5 },
  ]);
});

test('the answers of a batch share the size limit of one answer', async () => {
  const server = await start({ documents: [] });
  const names = Array.from({ length: 600 }, (_, i) => `n${i}: name`).join(' ');
  const operation = { query: `mutation ($file: Upload!) { upload(file: $file) { ${names} } }` };
  const body = batchOf(['a', 'b', 'c'], Array(3).fill(operation)).replaceAll('.txt"', `${'x'.repeat(1e4)}"`);
  const { json } = await server.send('/graphql', MULTIPART, body + END);
  expect(json.flatMap(({ errors = [] }) => errors.map(({ extensions }) => extensions.code))).toEqual([
    'QUERY_TOO_COSTLY',
  ]);
  expect(await server.jobs.count(['queued'])).toBe(3);
});

test('a batch that is cut, too large or malformed is refused whole', async () => {
  const server = await start({ documents: [] });
  for (const [body, headers = MULTIPART] of [
    [batchOf(['a', 'b'])],
    [batchOf(['a', 'b'.repeat(2 ** 20)]) + END],
    [batchOf(Array(33).fill('a')) + END],
    [batchOf(['a', 'b'], [{ query: UPLOAD }]) + END],
    [batchOf(['a'], [null]) + END],
    [batchOf(['a'], [{ query: UPLOAD }, { query: '{ __typename }' }]) + END],
    [batchOf(['a'], [{ query: UPLOAD }, { query: UPLOAD, variables: 5 }]) + END],
    [batchOf(['a']) + END, { 'content-type': MULTIPART['content-type'] }],
  ]) {
    expect(outcome(await server.send('/graphql', headers, body))).toEqual([400, 'BAD_INPUT']);
  }
  expect(await stored(server)).toEqual([]);
});

test('a malformed or cut upload is refused, and nothing of it is kept', async () => {
  const server = await start({ documents: [] });
  const operations = part('name="operations"', JSON.stringify({ query: UPLOAD }));
  const file = part('name="0"; filename="a.txt"', 'Words');
  for (const body of [
    '',
    END,
    operations + END,
    operations + file + END,
    operations + part('name="map"', '{"0": ["variables.file"]}') + END,
    operations + part('name="map"', '{"0": ["__proto__.file"]}') + file + END,
    operations + part('name="map"', '{"0": ["variables.file"], "1": ["variables.other"]}') + file + END,
    operations + '--x\r\nno header\r\n\r\n' + END,
    uploadParts('cut.txt', 'The first words'),
  ]) {
    expect([body, outcome(await server.send('/graphql', MULTIPART, body))[1]]).toEqual([body, 'BAD_INPUT']);
  }
  expect(outcome(await server.upload('a', { 'content-type': 'multipart/form-data' }))).toEqual([400, 'BAD_INPUT']);
  expect(outcome(await server.ask(UPLOAD, { file: { name: 'a.pdf' } }))[1]).toBe('BAD_INPUT');
  expect(await stored(server)).toEqual([]);

  const twice = 'mutation ($file: Upload!) { a: upload(file: $file) { id } b: upload(file: $file) { id } }';
  expect(outcome(await server.send('/graphql', MULTIPART, uploadParts('a', 'Words', twice) + END))[1]).toBe(
    'BAD_INPUT',
  );
  expect((await server.jobs.counts()).queued).toBe(1);
});

test('a sender that gives up, at whatever moment, leaves no job and no file', async () => {
  const server = await start({ documents: [] });
  for (const milliseconds of [0, 0, 0, 1, 2, 5, 50]) {
    const { sending, answer } = server.begin('/graphql', MULTIPART);
    await new Promise((resolve) => sending.write(uploadParts('abandoned.txt', 'The first words'), resolve));
    if (milliseconds) await setTimeout(milliseconds);
    sending.destroy();
    await expect(answer).rejects.toThrow();
  }
  await until(async () => (await stored(server)).length === 0);
  await queued(server, 'after.txt');
  expect(await server.jobs.list({ limit: 9 })).toMatchObject([{ name: 'after.txt' }]);
});

test('a file past the limit is refused, before it is sent if its length is known', async () => {
  const server = await start({ documents: [] });
  const declared = server.begin('/graphql', { ...MULTIPART, 'content-length': 5e9 });
  declared.sending.flushHeaders();
  expect(outcome(await declared.answer)).toEqual([413, 'FILE_TOO_LARGE']);
  declared.sending.destroy();

  // Only an office's XML may have 300 MB.
  const named = server.begin('/graphql', { ...MULTIPART, 'content-length': 300e6 });
  named.sending.write(uploadParts('large.pdf', '%PDF-1.7'));
  expect(outcome(await named.answer)).toEqual([413, 'FILE_TOO_LARGE']);
  named.sending.destroy();

  // Spares the test's disk the 200 MB.
  jest.spyOn(server.files, 'write').mockImplementation(async (_, content) => {
    for await (const chunk of content) void chunk;
  });
  const { sending, answer } = server.begin('/graphql', { ...MULTIPART, connection: 'keep-alive' });
  sending.write(uploadParts('large.txt', 'The first words'));
  const megabyte = Buffer.alloc(2 ** 20);
  for (let sent = 0; sent <= MAX_FILE_BYTES; sent += megabyte.length) sending.write(megabyte);
  expect(outcome(await answer)).toEqual([413, 'FILE_TOO_LARGE']);
  sending.destroy();
});

test('a disk that fills during an upload is reported to a sender that is still sending', async () => {
  const server = await start({ documents: [] });
  jest.spyOn(server.files, 'write').mockImplementation(async (_, content) => {
    for await (const chunk of content) throw new FactloomError('WRITE_FAILED', `No room for ${chunk.length} bytes.`);
  });
  const { sending, answer } = server.begin('/graphql', { ...MULTIPART, connection: 'keep-alive' });
  const sent = once(sending.end(uploadParts('a.txt', 'a'.repeat(20e6)) + END), 'finish');
  expect(outcome(await answer)).toEqual([507, 'WRITE_FAILED']);
  await sent;
  expect(await server.jobs.list({ limit: 1 })).toEqual([]);
});

test('a subscription follows a job to its document, however long that takes', async () => {
  const server = await start({ queryTimeout: 0.2 });
  const id = await queued(server, 'a');
  const seen = [];
  for await (const { data } of server.connect().iterate({ query: FOLLOW, variables: { id } })) {
    seen.push(data.job);
    if (seen.length === 1) await server.jobs.change(id, () => ({ state: 'running', pagesRead: 1 }));
    if (seen.length === 2)
      await setTimeout(350).then(() => server.jobs.change(id, () => ({ state: 'done', hash: LIBRARY[0].id })));
  }
  expect(seen).toEqual([
    { state: 'QUEUED', pagesRead: 0, document: null },
    { state: 'RUNNING', pagesRead: 1, document: null },
    { state: 'DONE', pagesRead: 1, document: { name: LIBRARY[0].name } },
  ]);
});

test('a subscriber that leaves stops the polling of its job', async () => {
  const server = await start({ documents: [] });
  const follow = jest.spyOn(server.jobs, 'follow');
  const changes = server.connect().iterate({ query: FOLLOW, variables: { id: await queued(server, 'a') } });
  await changes.next();
  await changes.return();
  await until(() => follow.mock.calls[0][1].aborted);
  expect(await follow.mock.results[0].value.next()).toEqual({ done: true });
});

test('a WebSocket has the limits and the errors of HTTP', async () => {
  const server = await start({ documents: [], queryTimeout: 0.1 });
  jest.spyOn(server.jobs, 'count').mockReturnValue(new Promise(() => {}));
  jest.spyOn(server.jobs, 'list').mockRejectedValue(new Error('/srv/private'));
  const errorsOf = async (query) => (await collect(server.connect(), query))[0].errors;
  for (const query of [
    '{ documents {',
    '{ nothing }',
    `{ ${'__typename '.repeat(2001)} }`,
    'query ($id: ID!) { job(id: $id) { id } }',
    '{ documents(first: 501) { totalCount } }',
    '{ entities(first: 500) { nodes { documents(first: 500) { nodes { id } } } } }',
    '{ jobs { totalCount } }',
    '{ jobs { nodes { id } } }',
  ]) {
    const { errors } = (await server.ask(query)).json;
    expect(errors).toHaveLength(1);
    expect(await errorsOf(query)).toEqual(errors);
  }
  const deep = `document { ${'describes { documents(first: 0) { nodes { '.repeat(5)} id ${'} } } '.repeat(5)} }`;
  expect(await errorsOf(`subscription { job(id: "a") { ${deep} } }`)).toMatchObject([
    { extensions: { code: 'QUERY_TOO_DEEP' } },
  ]);
  expect(await errorsOf('subscription { job(id: "a") { id } }')).toMatchObject([{ extensions: { code: 'NOT_FOUND' } }]);

  const socket = new WebSocket(`${server.url}/graphql`, 'graphql-transport-ws');
  await once(socket, 'open');
  socket.send(' '.repeat(2 ** 20 + 1));
  expect((await once(socket, 'close'))[0]).toBe(1009);
});
