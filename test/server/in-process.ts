import { afterAll } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import { pino } from 'pino';
import WebSocket from 'ws';
import { loadClasses } from '../../src/extract/model-file.js';
import { openJobs } from '../../src/jobs/open-jobs.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { openLog } from '../../src/pipeline/log.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { Api } from '../../src/server/api.js';
import { listen } from '../../src/server/http.js';
import { sqliteStores } from '../graph/stores.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { LIBRARY } from '../resolvers/library.js';

export const COUNT = '{ documents { totalCount } }';
export const UPLOAD = 'mutation ($file: Upload!, $class: String) { upload(file: $file, class: $class) { id state } }';
export const MULTIPART = { 'content-type': 'multipart/form-data; boundary=x', 'apollo-require-preflight': 'true' };
export const TOKENS = { read: ['r'.repeat(20), 'reader-0123456789abcdef'], write: ['writer-0123456789abcdef'] };
export const [READER, WRITER] = [TOKENS.read[1], TOKENS.write[0]].map((token) => ({
  authorization: `Bearer ${token}`,
}));

export const part = (disposition, body) => `--x\r\ncontent-disposition: form-data; ${disposition}\r\n\r\n${body}\r\n`;
export const END = '--x--\r\n';
/** An upload up to the end of its file. */
export const uploadParts = (name, content, query = UPLOAD, variables = {}) =>
  part('name="operations"', JSON.stringify({ query, variables })) +
  part('name="map"', '{"0": ["variables.file"]}') +
  part(`name="0"; filename="${name}"`, content);

export const outcome = ({ status, json }) => [status, json.errors?.[0].extensions.code];

export async function until(holds) {
  while (!(await holds())) await setTimeout(10);
}

/** Everything that a WebSocket operation is sent, to its end. */
export const collect = (client, query, variables?) =>
  new Promise((resolve) => {
    const results = [];
    client.subscribe(
      { query, variables },
      {
        next: (result) => results.push(result),
        error: (end) =>
          resolve([...results, Array.isArray(end) ? { errors: end } : { closed: end.code ?? end.message }]),
        complete: () => resolve(results),
      },
    );
  });

/** Starts servers in this process, on real stores. No worker runs, so a job changes only when a test changes it. */
export function servers() {
  const stops = [];
  afterAll(() => Promise.all(stops.map((stop) => stop())));
  const open = sqliteStores();
  const { folder } = scratchFolder();
  const classes = loadClasses();

  return async ({ maxQueued, documents = LIBRARY, store, ...options } = {}) => {
    const data = join(folder, randomUUID());
    mkdirSync(data);
    const files = new FolderStore(data);
    const graph = await KnowledgeGraph.open(store ?? (await open()), files);
    await graph.addDocuments(documents);
    const jobs = await openJobs({ data, graph: 'sqlite', files, maxQueued });
    const api = new Api(graph, () => classes);
    const lines = [];
    const log = Object.assign(openLog('debug'), { [pino.symbols.streamSym]: { write: (line) => lines.push(line) } });
    const { url, close } = await listen(api, { host: '127.0.0.1', ports: [0], jobs, log, ...options });
    stops.push(() => close().then(() => jobs.close()));

    /** Unlike fetch, this lets a test set Host and Origin, and send a body piece by piece. */
    function begin(path, headers = {}, method = 'POST') {
      const sending = request(url + path, { method, headers, agent: false });
      const answer = new Promise((resolve, reject) => sending.on('response', resolve).on('error', reject)).then(
        async (response) => {
          const body = await text(response);
          const isJson = /json/.test(response.headers['content-type']);
          return { status: response.statusCode, headers: response.headers, body, json: isJson ? JSON.parse(body) : {} };
        },
      );
      return { sending, answer };
    }
    function send(path, headers, body?) {
      const { sending, answer } = begin(path, headers, body === undefined ? 'GET' : 'POST');
      sending.end(body);
      return answer;
    }
    const ask = (query, variables?, headers?) =>
      send('/graphql', { 'content-type': 'application/json', ...headers }, JSON.stringify({ query, variables }));
    const upload = (name, headers?, variables?) =>
      send('/graphql', { ...MULTIPART, ...headers }, uploadParts(name, `Text of ${name}`, UPLOAD, variables) + END);
    const connect = (connectionParams?, headers?) =>
      createClient({
        url: `${url.replace('http', 'ws')}/graphql`,
        connectionParams,
        retryAttempts: 0,
        webSocketImpl: class extends WebSocket {
          constructor(address, protocol) {
            super(address, protocol, { headers });
          }
        },
      });
    return { url, close, api, graph, files, jobs, data, log, lines, begin, send, ask, upload, connect };
  };
}
