import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import sharp from 'sharp';
import { originalKey } from '../../src/pipeline/originals.js';
import { patent } from '../link/fixtures.js';
import { READER, servers, TOKENS } from '../server/in-process.js';
import { describeChromium, expectAccessible, launchChromium, watchedPage } from './chromium.js';

const start = servers();
const DOCUMENT = { ...patent('US9914302B2', { title: 'Trench rectifier' }), id: 'ab', name: 'Données.pdf' };

describeChromium('the explorer of a server with tokens', () => {
  let server, browser, page;
  const problems = [];
  beforeAll(async () => {
    const picture = () =>
      sharp({ create: { width: 70, height: 99, channels: 3, background: 'white' } })
        .webp()
        .toBuffer();
    server = await start({ tokens: TOKENS, documents: [DOCUMENT], pictures: { picture } });
    await server.files.write(originalKey(DOCUMENT.id), 'The original');
    browser = await launchChromium();
    page = await watchedPage(browser, server.url, problems);
    page.on('request', (request) => request.url().includes('0123456789') && problems.push(request.url()));
  });
  afterAll(() => browser?.close());
  afterEach(() => expect(problems.splice(0)).toEqual([]));

  const see = (text) => page.getByText(text).first().waitFor();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const drop = () =>
    page.locator('input[type=file]').setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('A') });
  async function signIn(token) {
    await page.getByLabel('Access token').fill(token);
    await press('Sign in');
  }

  test('it asks for a token, and then shows pages and downloads originals', async () => {
    await page.goto(`${server.url}/documents/ab`);
    await signIn('wrong');
    await see('does not know this token');
    await expectAccessible(page);
    await signIn(` ${TOKENS.read[1]} `);
    await page.locator('.sheet.shown img').waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download original').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toBe('The original');
    expect(download.suggestedFilename()).toMatch(/^Donn.+es\.pdf$/);

    await see('Read-only');
    await page.getByRole('button', { name: /Trench rectifier/ }).click();
    await page.locator('.fact.chosen').waitFor();
    expect(await page.getByRole('button', { name: /Confirm|Reject|Correct|Delete/ }).count()).toBe(0);
    expect(await page.locator('main select').count()).toBe(0);
    await page.getByRole('link', { name: 'Documents' }).click();
    await see('1 document');
    expect(await page.locator('input[type=file]').count()).toBe(0);
    await press('Sign out');
    await page.getByLabel('Access token').waitFor();
  });

  test('behind a proxy that renames the host, a token reads and decides', async () => {
    const proxy = createServer((incoming, outgoing) => {
      const headers = { ...incoming.headers, host: 'factloom.internal', 'x-forwarded-host': incoming.headers.host };
      const passed = forward(server.url + incoming.url, { method: incoming.method, headers }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      );
      incoming.pipe(passed);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${proxy.address().port}`;
    const proxied = await watchedPage(browser, url, problems);
    try {
      await proxied.goto(`${url}/documents/ab`);
      await proxied.getByLabel('Access token').fill(TOKENS.write[0]);
      await proxied.keyboard.press('Enter');
      await proxied.locator('.sheet.shown img').waitFor();
      await proxied.getByRole('button', { name: /Trench rectifier/ }).click();
      await proxied.getByRole('button', { name: 'Confirm' }).click();
      await proxied.getByText('Confirmed Trench rectifier').waitFor();
      const { json } = await server.ask('{ facts(status: [CONFIRMED]) { totalCount } }', {}, READER);
      expect(json.data.facts.totalCount).toBe(1);
    } finally {
      await proxied.close();
      proxy.close().closeAllConnections();
    }
  });

  test('GraphiQL leads to the sign-in too, and then queries and subscribes', async () => {
    await page.goto(`${server.url}/graphql`);
    await signIn(TOKENS.write[0]);
    await page.locator('.CodeMirror-code', { hasText: 'totalCount' }).waitFor();
    await page.getByRole('button', { name: /Execute query/ }).click();
    await see('"Trench rectifier"');
    const { id } = await server.jobs.accept('followed.txt', [Buffer.from('A')]);
    const setQuery = (editor, id) => editor.CodeMirror.setValue(`subscription { job(id: "${id}") { state } }`);
    await page.locator('.graphiql-query-editor .CodeMirror').evaluate(setQuery, id);
    // GraphiQL parses an edit after a pause, and then stores it. Until then it would send the query of before.
    await page.waitForFunction(() => localStorage.getItem('graphiql:query')?.includes('subscription'));
    await page.getByRole('button', { name: /Execute query/ }).click();
    await see('"QUEUED"');
    await server.jobs.cancel(id);
    await see('"CANCELLED"');
  });

  test('a job says why it waits, and is cancelled, retried and dismissed', async () => {
    await page.goto(server.url);
    await drop();
    await see('Waiting');
    const [{ id }] = await server.jobs.list({ limit: 1 });
    await server.jobs.change(id, () => ({ attempts: 2, error: { code: 'STORE_UNAVAILABLE', message: '' } }));
    await see('cannot be reached');
    await see('2 attempts');
    await expectAccessible(page);
    await press('Cancel a.txt');
    await press('Retry a.txt');
    await press('Cancel a.txt');
    await press('Dismiss a.txt');
    await page.getByText('a.txt').waitFor({ state: 'detached' });
    expect(await server.jobs.get(id)).toBeUndefined();
  });

  test('many files are sent in a few requests, and the one that finds the queue full is named', async () => {
    const small = await start({ documents: [], maxQueued: 24 });
    const other = await watchedPage(browser, small.url, problems);
    let uploads = 0;
    other.on('request', (request) => request.headers()['apollo-require-preflight'] && uploads++);
    await other.goto(small.url);
    const file = (_, i) => ({ name: `${i}.txt`, mimeType: 'text/plain', buffer: Buffer.from(`Note ${i}`) });
    await other.locator('input[type=file]').setInputFiles(Array.from({ length: 25 }, file));
    await other.getByText('24 files to go').waitFor();
    const refused = await other.locator('li', { hasText: 'which is the limit' }).locator('.name').textContent();
    const names = (await small.jobs.list({ limit: 30 })).map(({ name }) => name);
    expect([uploads, new Set([...names, refused]).size]).toEqual([2, 25]);
    await other.close();
  });
});
