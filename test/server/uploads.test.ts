import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import sharp from 'sharp';
import { packagePath } from '../../src/domain/package-path.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { serve } from './serving.js';

const { folder } = scratchFolder();
const SHEET = readFileSync(packagePath('samples/norvane-nsd340.pdf'));
const UPLOAD = 'mutation ($file: Upload!) { upload(file: $file) { id } }';
const JOB =
  'query ($id: ID!) { job(id: $id) { name state added pagesRead pageCount error { code } document { id name class } } }';

let server;
beforeAll(async () => void (server = await serve(join(folder, 'data'))));
afterAll(() => server.stop());

async function post(name, bytes, headers = { 'apollo-require-preflight': 'true' }, to = server) {
  const body = new FormData();
  body.append('operations', JSON.stringify({ query: UPLOAD, variables: { file: null } }));
  body.append('map', '{"0": ["variables.file"]}');
  body.append('0', new Blob([bytes]), name);
  return (await fetch(`${to.url}/graphql`, { method: 'POST', headers, body })).json();
}

async function upload(name, bytes) {
  const { id } = (await post(name, bytes)).data.upload;
  for (;;) {
    const { job } = (await server.ask(JOB, { id })).data;
    if (job.state === 'DONE' || job.state === 'FAILED') return job;
    await setTimeout(50);
  }
}

test('an upload becomes a document under its own name, once, with a picture of each page', async () => {
  const job = await upload('Données 3 A.pdf', SHEET);
  expect(job).toMatchObject({
    state: 'DONE',
    added: true,
    pagesRead: job.pageCount,
    document: { name: 'Données 3 A.pdf', class: 'datasheet' },
  });
  expect(await upload('again.pdf', SHEET)).toMatchObject({ added: false, document: job.document });

  const pageAt = (number) => fetch(`${server.url}/documents/${job.document.id}/pages/${number}`);
  const picture = sharp(await (await pageAt(1)).arrayBuffer());
  expect(await picture.metadata()).toMatchObject({ format: 'webp', height: 2200 });
  expect((await picture.stats()).channels[0].stdev).toBeGreaterThan(10);
  for (const number of [0, 99, 'x']) expect((await pageAt(number)).status).toBe(404);
});

test.each([
  ['empty.pdf', '', 'EMPTY_FILE'],
  ['page.pdf', 'Not found', 'CORRUPT_FILE'],
])('%s fails with its cause', async (name, text, code) => {
  expect(await upload(name, text)).toMatchObject({ state: 'FAILED', error: { code }, document: null });
});

test('a form on another page cannot upload, and JSON cannot pass for a file', async () => {
  expect((await post('a.pdf', SHEET, {})).errors[0].extensions.code).toBe('BAD_REQUEST');
  expect((await server.ask(UPLOAD, { file: { name: 'a.pdf' } })).errors[0].extensions.code).toBe('BAD_INPUT');
});

test('a file past the limit is refused before it is sent', async () => {
  const headers = {
    'content-type': 'multipart/form-data; boundary=x',
    'content-length': 300e6,
    'apollo-require-preflight': 'true',
  };
  const sending = request(`${server.url}/graphql`, { method: 'POST', headers });
  const response = await new Promise((resolve) => sending.on('response', resolve).flushHeaders());
  expect([response.statusCode, (await json(response)).errors[0].extensions.code]).toEqual([413, 'FILE_TOO_LARGE']);
  sending.destroy();
});

test('a sender that gives up, at whatever moment, leaves the server running and no job', async () => {
  const part = (disposition, body) => `--x\r\ncontent-disposition: form-data; ${disposition}\r\n\r\n${body}\r\n`;
  const beginning =
    part('name="operations"', JSON.stringify({ query: UPLOAD, variables: { file: null } })) +
    part('name="map"', '{"0": ["variables.file"]}') +
    part('name="0"; filename="abandoned.txt"', 'The first words');
  const headers = { 'content-type': 'multipart/form-data; boundary=x', 'apollo-require-preflight': 'true' };
  for (const milliseconds of [0, 0, 0, 1, 2, 5, 50]) {
    const sending = request(`${server.url}/graphql`, { method: 'POST', headers }).on('error', () => {});
    await new Promise((resolve) => sending.write(beginning, resolve));
    if (milliseconds) await setTimeout(milliseconds);
    sending.destroy();
  }
  expect(await upload('after.txt', 'Still here')).toMatchObject({ state: 'DONE' });
  expect((await server.ask('{ jobs { nodes { name } } }')).data.jobs.nodes).not.toContainEqual({
    name: 'abandoned.txt',
  });
});

test('stopping the server finishes what it has accepted', async () => {
  const first = await serve(join(folder, 'stopped'));
  await post('a.pdf', SHEET, undefined, first);
  await first.stop();
  const second = await serve(join(folder, 'stopped'));
  const { data } = await second.ask('{ documents { nodes { name } } }');
  await second.stop();
  expect(data.documents.nodes).toEqual([{ name: 'a.pdf' }]);
});
