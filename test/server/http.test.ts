import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen } from '../../src/server/http.js';
import { checkListenHost } from '../../src/server/loopback.js';
import { sqliteStores } from '../graph/stores.js';
import { apiOver } from '../resolvers/library.js';
import { describeChromium, launchChromium } from '../web/chromium.js';

const COUNT = JSON.stringify({ query: '{ documents { totalCount } }' });

const open = sqliteStores();
let api, server;
beforeAll(async () => void (server = await listen((api = await apiOver(await open())), '127.0.0.1', [0])));
afterAll(() => server.close());

/** Unlike fetch, this lets a test set Host and Origin. */
const send = (headers = {}, body = COUNT, path = '/graphql') =>
  new Promise<{ status; body; headers }>((resolve, reject) => {
    const options = {
      method: body ? 'POST' : 'GET',
      headers: { ...(body && { 'content-type': 'application/json' }), ...headers },
    };
    request(server.url + path, options, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    )
      .on('error', reject)
      .end(body);
  });
const outcome = async (...args) => {
  const { status, body } = await send(...args);
  return [status, JSON.parse(body).errors?.[0].extensions];
};

test('it answers its own pages and programs, through a tunnel too', async () => {
  for (const headers of [
    {},
    { origin: server.url },
    { host: 'localhost:9', origin: 'http://localhost:9' },
    { host: '[::1]:9' },
  ]) {
    expect(JSON.parse((await send(headers)).body)).toEqual({ data: { documents: { totalCount: 9 } } });
  }
});

test.each([
  { origin: 'http://page.example' },
  { origin: 'null' },
  { origin: 'http://127.0.0.1:9' },
  { host: 'page.example' },
  { host: '127.0.0.1.page.example' },
])('it refuses %j', async (headers) => expect(await outcome(headers)).toEqual([403, { code: 'FORBIDDEN' }]));

test('it refuses what a form or an image could send', async () => {
  expect(await outcome({ 'content-type': 'text/plain' })).toEqual([400, { code: 'BAD_REQUEST' }]);
  expect(await outcome({}, '', '/graphql?query={__typename}')).toEqual([400, { code: 'BAD_REQUEST' }]);
  expect(await outcome({ 'apollo-require-preflight': 'true' }, '', '/graphql?query={__typename}')).toEqual([
    200,
    undefined,
  ]);
});

test('a malformed request gets a code', async () => {
  expect(await outcome({}, '{"query":')).toEqual([400, { code: 'BAD_INPUT' }]);
  expect(await outcome({ 'content-type': 'application/x-www-form-urlencoded' })).toEqual([415, { code: 'BAD_INPUT' }]);
  expect(await outcome({}, '', '/nothing')).toEqual([404, { code: 'NOT_FOUND' }]);
});

test('only loopback addresses pass the check before listening', () => {
  for (const host of ['0.0.0.0', '::', '', '192.0.2.1', '127.example'])
    expect(() => checkListenHost(host)).toThrow('no access tokens');
});

test('a busy port is named, or passed over', async () => {
  const port = Number(new URL(server.url).port);
  await expect(listen(api, '127.0.0.1', [port])).rejects.toThrow('another program is using it');
  const next = await listen(api, '127.0.0.1', [port, 0]);
  await next.close();
  expect(next.url).not.toBe(server.url);
});

describeChromium('GraphiQL', () => {
  test('it runs its first query, with nothing from elsewhere', async () => {
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      const problems = [];
      page.on('request', (each) => each.url().startsWith(server.url) || problems.push(each.url()));
      page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      await page.goto(`${server.url}/graphql`);
      await page.getByRole('button', { name: /Execute query/ }).click();
      await page.getByText('"DE102017204518A1"').first().waitFor();
      expect(problems).toEqual([]);
    } finally {
      await browser.close();
    }
  });
});
