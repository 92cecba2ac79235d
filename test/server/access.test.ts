import { beforeAll, describe, expect, test } from '@jest/globals';
import { readdirSync } from 'node:fs';
import { schema } from '../../src/resolvers/schema.js';
import { checkListenHost, NO_TOKENS, readTokens } from '../../src/server/access.js';
import { collect, COUNT, outcome, READER, servers, TOKENS, WRITER } from './in-process.js';

const start = servers();
const COUNTED = { data: { documents: { totalCount: 9 } } };
const REFUSED_SOCKET = (status) => [{ closed: `Unexpected server response: ${status}` }];

test('only loopback may be listened on without tokens', () => {
  for (const host of ['0.0.0.0', '::', '', '192.0.2.1', '127.example']) {
    expect(() => checkListenHost(host, NO_TOKENS)).toThrow('no access tokens');
    checkListenHost(host, { read: TOKENS.read, write: [] });
  }
});

test('tokens are read from the environment, and a bad one is refused unquoted', () => {
  const [a, b] = TOKENS.read;
  expect(readTokens({ FACTLOOM_READ_TOKENS: ` ${a}, ${b},\r\n`, FACTLOOM_WRITE_TOKENS: '' })).toEqual({
    read: [a, b],
    write: [],
  });
  for (const environment of [
    { FACTLOOM_WRITE_TOKENS: `${a},rrrrr` },
    { FACTLOOM_READ_TOKENS: `${a} ${b}` },
    { FACTLOOM_READ_TOKENS: a, FACTLOOM_WRITE_TOKENS: a },
  ]) {
    expect(() => readTokens(environment)).toThrow(/^(?!.*rrrrr).*FACTLOOM_/);
  }
});

describe('without tokens', () => {
  let server;
  beforeAll(async () => void (server = await start()));

  test('it answers its own pages and programs, through a tunnel too', async () => {
    for (const headers of [
      {},
      { origin: server.url },
      { host: 'localhost:9', origin: 'http://localhost:9' },
      { host: '[::1]:9' },
    ]) {
      expect((await server.ask(COUNT, {}, headers)).json).toEqual(COUNTED);
      expect(await collect(server.connect({}, headers), COUNT)).toEqual([COUNTED]);
    }
  });

  test.each([
    { origin: 'http://page.example' },
    { origin: 'http://page.example', 'x-forwarded-host': 'page.example' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:9' },
    { host: 'page.example' },
    { host: '127.0.0.1.page.example' },
  ])('it refuses %j', async (headers) => {
    expect(outcome(await server.ask(COUNT, {}, headers))).toEqual([403, 'FORBIDDEN']);
    expect(outcome(await server.send('/metrics', headers))).toEqual([403, 'FORBIDDEN']);
    expect(await collect(server.connect({}, headers), COUNT)).toEqual(REFUSED_SOCKET(403));
  });

  test('it refuses what a form or an image could send', async () => {
    expect(outcome(await server.ask(COUNT, {}, { 'content-type': 'text/plain' }))).toEqual([400, 'BAD_REQUEST']);
    expect(outcome(await server.upload('a.txt', { 'apollo-require-preflight': '' }))).toEqual([400, 'BAD_REQUEST']);
    const get = async (headers) => outcome(await server.send('/graphql?query={__typename}', headers));
    expect(await get({})).toEqual([400, 'BAD_REQUEST']);
    expect(await get({ 'apollo-require-preflight': 'true' })).toEqual([200, undefined]);
  });
});

describe('with tokens', () => {
  let server;
  beforeAll(async () => void (server = await start({ tokens: TOKENS })));

  test('only the health checks and the empty pages are open', async () => {
    for (const path of ['/healthz', '/readyz', '/', '/documents/ab', '/graphiql', '/graphiql/start.js'])
      expect([path, (await server.send(path)).status]).toEqual([path, 200]);
    const wrong = [{}, { authorization: `${WRITER.authorization}0` }, { authorization: TOKENS.write[0] }];
    for (const headers of wrong) {
      for (const path of ['/graphql?query={__typename}', '/metrics', '/documents/ab/original', '/documents/ab/pages/1'])
        expect([path, ...outcome(await server.send(path, headers))]).toEqual([path, 401, 'UNAUTHENTICATED']);
      const refused = await server.ask(COUNT, {}, { ...headers, connection: 'upgrade', upgrade: 'websocket' });
      expect([refused.status, refused.headers['www-authenticate']]).toEqual([401, 'Bearer realm="Factloom"']);
      expect(await collect(server.connect(headers), COUNT)).toEqual([{ closed: 4403 }]);
    }
    expect(await collect(server.connect({}, wrong[1]), COUNT)).toEqual(REFUSED_SOCKET(401));
  });

  test('either kind of token reads, by each route', async () => {
    for (const token of [READER, WRITER]) {
      expect((await server.ask(COUNT, {}, token)).json).toEqual(COUNTED);
      expect((await server.send('/metrics', token)).status).toBe(200);
      expect(await collect(server.connect(token), COUNT)).toEqual([COUNTED]);
      expect(await collect(server.connect({}, token), COUNT)).toEqual([COUNTED]);
    }
  });

  test('a read-only token runs no mutation and stores no upload', async () => {
    const sample = (type) =>
      ({ 'ValueInput!': '{}', 'SuccessionKind!': 'RENAMED', 'Upload!': '$file' })[type] ??
      (type.startsWith('[') ? '[]' : '"a"');
    for (const { name, args, type } of Object.values(schema.getMutationType().getFields())) {
      const given = args.filter((arg) => `${arg.type}`.endsWith('!') && arg.defaultValue === undefined);
      const mutation = `mutation ${name === 'upload' ? '($file: Upload!)' : ''} {
        ${name}${given.length ? `(${given.map((arg) => `${arg.name}: ${sample(`${arg.type}`)}`)})` : ''} ${/\bID\b/.test(`${type}`) ? '' : '{ __typename }'} }`;
      expect([name, ...outcome(await server.ask(mutation, {}, READER))]).toEqual([name, 403, 'FORBIDDEN']);
      const [{ errors }] = await collect(server.connect(READER), mutation);
      expect(errors[0].extensions).toEqual({ code: 'FORBIDDEN' });
    }
    expect(outcome(await server.upload('a.txt', READER))).toEqual([403, 'FORBIDDEN']);
    expect(readdirSync(server.data).filter((name) => /uploads|scratch/.test(name))).toEqual([]);
    expect(outcome(await server.upload('a.txt', WRITER))).toEqual([200, undefined]);
  });

  test('its own pages pass behind a proxy or a port mapping, and no other page does', async () => {
    const status = async (headers) => (await server.ask(COUNT, {}, { ...READER, ...headers })).status;
    expect(await status({ host: 'graph.example:8080', origin: 'http://graph.example:8080' })).toBe(200);
    expect(await status({ host: 'graph.example', origin: 'https://graph.example' })).toBe(200);
    expect(await status({ 'x-forwarded-host': 'graph.example', origin: 'https://graph.example' })).toBe(200);
    expect(await status({ 'sec-fetch-site': 'same-origin', origin: 'https://graph.example' })).toBe(200);
    for (const origin of ['https://page.example', 'https://graph.example:8443', 'null']) {
      expect(await status({ host: 'graph.example', origin })).toBe(403);
      expect(await collect(server.connect(READER, { origin }), COUNT)).toEqual(REFUSED_SOCKET(403));
    }
  });
});
