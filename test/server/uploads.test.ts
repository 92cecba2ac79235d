import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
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

async function post(name, bytes) {
  const headers = { 'apollo-require-preflight': 'true' };
  const body = new FormData();
  body.append('operations', JSON.stringify({ query: UPLOAD, variables: { file: null } }));
  body.append('map', '{"0": ["variables.file"]}');
  body.append('0', new Blob([bytes]), name);
  return (await fetch(`${server.url}/graphql`, { method: 'POST', headers, body })).json();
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

  const original = await fetch(`${server.url}/documents/${job.document.id}/original`);
  expect(SHEET.equals(Buffer.from(await original.arrayBuffer()))).toBe(true);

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
