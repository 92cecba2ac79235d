// A client of `factloom serve`, as docs/graphql.md describes one.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { basename } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../dist/domain/package-path.js';

const UPLOAD = 'mutation ($file: Upload!) { upload(file: $file) { id } }';
const POLL_MILLISECONDS = 100;
/** As a browser would keep in flight. */
const UPLOADS_AT_ONCE = 4;

const manualPage = (name) => readFileSync(packagePath(`docs/${name}.md`), 'utf8');
const queriesIn = (markdown) =>
  Object.fromEntries(
    [...markdown.matchAll(/(?<=```graphql\n)query (\w+)[^`]+/g)].map(([query, name]) => [name, query]),
  );

/** The eight questions of docs/graphql.md, by name. `Review` needs the id of a `document`. */
export const QUESTIONS = queriesIn(
  manualPage('graphql')
    .split(/^## /m)
    .find((section) => section.startsWith('Eight questions')),
);
/** The queries that a page of the manual shows, by name. */
export const examplesOf = (page) => queriesIn(manualPage(page));

export const isFinished = ({ state }) => state !== 'QUEUED' && state !== 'RUNNING';
/** The id that a file's document gets. */
export const idOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const fileAt = (path) => ({ name: basename(path), bytes: readFileSync(path) });

/** The data of a response. Its first error is thrown, with its `code`. */
export function dataOf({ data, errors }) {
  if (errors) throw Object.assign(new Error(errors[0].message), { code: errors[0].extensions?.code, answered: true });
  return data;
}

/** Gives `work`'s results in the order of the items, with `count` of them under way at a time. */
export async function mapAtOnce(count, items, work) {
  const [results, waiting] = [[], items.entries()];
  const lane = async () => {
    for (const [index, item] of waiting) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: count }, lane));
  return results;
}

export class Client {
  constructor(url) {
    this.url = url;
  }

  /** Not by `fetch`, which takes longer than a quick query does. */
  async ask(query, variables) {
    const sent = request(`${this.url}/graphql`, { method: 'POST', headers: { 'content-type': 'application/json' } });
    // A server may also die while it answers, which the response reports.
    const [response] = await once(
      sent.on('error', () => undefined).end(JSON.stringify({ query, variables })),
      'response',
    );
    return dataOf(await json(response));
  }

  /** Returns the id of the job. */
  async upload({ name, bytes }) {
    const form = new FormData();
    form.set('operations', JSON.stringify({ query: UPLOAD, variables: { file: null } }));
    form.set('map', JSON.stringify({ 0: ['variables.file'] }));
    form.set('0', new Blob([bytes]), name);
    const headers = { 'apollo-require-preflight': 'true' };
    const response = await fetch(`${this.url}/graphql`, { method: 'POST', headers, body: form });
    return dataOf(await response.json()).upload.id;
  }

  uploadAll(files) {
    return mapAtOnce(UPLOADS_AT_ONCE, files, (file) => this.upload(file));
  }

  /** All the jobs that the server remembers. */
  jobs(fields = '') {
    return this.all('jobs', `id name state error { code message } ${fields}`);
  }

  async documentIds() {
    return (await this.all('documents', 'id')).map(({ id }) => id);
  }

  async all(list, fields) {
    const query = `query ($after: String) { list: ${list}(first: 500, after: $after) {
      nodes { ${fields} } pageInfo { hasNextPage endCursor } } }`;
    const items = [];
    for (let page = { hasNextPage: true }; page.hasNextPage;) {
      const { nodes, pageInfo } = (await this.ask(query, { after: page.endCursor })).list;
      items.push(...nodes);
      page = pageInfo;
    }
    return items;
  }

  /** Waits for a job's end. */
  async finished(id) {
    const query = 'query ($id: ID!) { job(id: $id) { state error { code message } } }';
    for (; ; await sleep(POLL_MILLISECONDS)) {
      const { job } = await this.ask(query, { id });
      if (isFinished(job)) return job;
    }
  }

  /** Waits until all these jobs are done, and throws if one fails. */
  async done(ids) {
    // Once the last has ended, few others are left to ask after.
    await this.finished(ids.at(-1));
    const awaited = new Set(ids);
    for (const { id, name, state } of await this.jobs()) {
      if (!awaited.has(id) || state === 'DONE') continue;
      const job = await this.finished(id);
      if (job.state !== 'DONE') throw new Error(`${name}: ${job.error?.message ?? job.state}`);
    }
  }

  async ingest(files) {
    await this.done(await this.uploadAll(files));
  }

  /** The bytes at a path such as /documents/ID/pages/1. */
  async get(path) {
    const response = await fetch(this.url + path);
    const bytes = Buffer.from(await response.arrayBuffer());
    if (!response.ok)
      throw Object.assign(new Error(`${path}: ${response.status} ${bytes}`), { status: response.status });
    return bytes;
  }
}
