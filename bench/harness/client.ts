// A client of `factloom serve`, as docs/graphql.md describes one.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { basename } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { packagePath } from '#dist/domain/package-path.js';

const UPLOAD = 'mutation ($file: Upload!) { upload(file: $file) { id } }';
const POLL_MILLISECONDS = 100;
/** As a browser would keep in flight. */
const UPLOADS_AT_ONCE = 4;

export type Variables = Record<string, unknown>;
/** Sends a query. `Data` is the shape that the query selects, which is not checked. */
export type Ask = <Data>(query: string, variables?: Variables) => Promise<Data>;

export interface Answer<Data> {
  data?: Data | null;
  errors?: readonly { message: string; extensions?: Record<string, unknown> }[];
}

export interface Nodes<Node> {
  nodes: Node[];
}

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export interface Job {
  id: string;
  name: string;
  state: 'QUEUED' | 'RUNNING' | 'DONE' | 'FAILED' | 'CANCELLED';
  attempts: number;
  error: { code: string; message: string } | null;
}

const manualPage = (name: string) => readFileSync(packagePath(`docs/${name}.md`), 'utf8');
const queriesIn = (markdown: string): Record<string, string> =>
  Object.fromEntries(
    [...markdown.matchAll(/(?<=```graphql\n)query (\w+)[^`]+/g)].map(([query, name]) => [name, query]),
  );

const EIGHT_QUESTIONS = manualPage('graphql')
  .split(/^## /m)
  .find((section) => section.startsWith('Eight questions'));
if (!EIGHT_QUESTIONS) throw new Error('docs/graphql.md has no section "Eight questions", which the benchmarks ask.');

/** The eight questions of docs/graphql.md. `Review` needs the id of a `document`. */
export const QUESTIONS = Object.values(queriesIn(EIGHT_QUESTIONS));

/** A query that a page of the manual shows. */
export function documentedQuery(page: string, name: string): string {
  const query = queriesIn(manualPage(page))[name];
  if (!query) throw new Error(`docs/${page}.md has no query ${name}.`);
  return query;
}

export const isFinished = ({ state }: Pick<Job, 'state'>) => state !== 'QUEUED' && state !== 'RUNNING';
/** The id that a file's document gets. */
export const idOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');
export const fileAt = (path: string): InputFile => ({ name: basename(path), bytes: readFileSync(path) });

/** The server answered with an error, as opposed to not answering at all. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code: string | undefined,
  ) {
    super(message);
  }
}

/** The data of an answer. Its first error is thrown as a `Refusal`. */
export function dataOf<Data>({ data, errors }: Answer<Data>): Data {
  const [error] = errors ?? [];
  if (error) throw new Refusal(error.message, error.extensions?.code?.toString());
  return data!;
}

/** The nodes of all pages of a list. `list` is its field, with `after: $after` among the arguments. */
export async function allNodes<Node>(ask: Ask, list: string, fields: string): Promise<Node[]> {
  type List = Nodes<Node> & { pageInfo: { hasNextPage: boolean; endCursor?: string } };
  const query = `query ($after: String) { list: ${list} { nodes { ${fields} } pageInfo { hasNextPage endCursor } } }`;
  const nodes = [];
  for (let page: List['pageInfo'] = { hasNextPage: true }; page.hasNextPage;) {
    const answer = await ask<{ list: List }>(query, { after: page.endCursor });
    nodes.push(...answer.list.nodes);
    page = answer.list.pageInfo;
  }
  return nodes;
}

export class Client {
  constructor(readonly url: string) {}

  /** Not by `fetch`, which takes longer than a quick query does. */
  readonly ask = async <Data>(query: string, variables?: Variables): Promise<Data> => {
    const sent = request(`${this.url}/graphql`, { method: 'POST', headers: { 'content-type': 'application/json' } });
    // A server may also die while it answers, which the response reports.
    const [response] = await once(
      sent.on('error', () => undefined).end(JSON.stringify({ query, variables })),
      'response',
    );
    return dataOf((await json(response)) as Answer<Data>);
  };

  /** Returns the id of the job. */
  async upload({ name, bytes }: InputFile) {
    const form = new FormData();
    form.set('operations', JSON.stringify({ query: UPLOAD, variables: { file: null } }));
    form.set('map', JSON.stringify({ 0: ['variables.file'] }));
    form.set('0', new Blob([bytes]), name);
    const headers = { 'apollo-require-preflight': 'true' };
    const response = await fetch(`${this.url}/graphql`, { method: 'POST', headers, body: form });
    return dataOf((await response.json()) as Answer<{ upload: { id: string } }>).upload.id;
  }

  uploadAll(files: readonly InputFile[]) {
    return pLimit(UPLOADS_AT_ONCE).map(files, (file) => this.upload(file));
  }

  /** All the jobs that the server remembers. */
  jobs() {
    return allNodes<Job>(this.ask, 'jobs(first: 500, after: $after)', 'id name state attempts error { code message }');
  }

  async documentIds() {
    return (await allNodes<{ id: string }>(this.ask, 'documents(first: 500, after: $after)', 'id')).map(({ id }) => id);
  }

  /** Waits for a job's end. */
  async finished(id: string) {
    const query = 'query ($id: ID!) { job(id: $id) { state error { code message } } }';
    for (; ; await sleep(POLL_MILLISECONDS)) {
      const { job } = await this.ask<{ job: Pick<Job, 'state' | 'error'> }>(query, { id });
      if (isFinished(job)) return job;
    }
  }

  /** Waits until all these jobs are done, and throws if one fails. */
  async done(ids: readonly string[]) {
    // Once the last has ended, few others are left to ask after.
    await this.finished(ids.at(-1)!);
    const awaited = new Set(ids);
    for (const { id, name, state } of await this.jobs()) {
      if (!awaited.has(id) || state === 'DONE') continue;
      const job = await this.finished(id);
      if (job.state !== 'DONE') throw new Error(`${name}: ${job.error?.message ?? job.state}`);
    }
  }

  async ingest(files: readonly InputFile[]) {
    await this.done(await this.uploadAll(files));
  }

  /** The bytes at a path such as /documents/ID/pages/1. */
  async get(path: string) {
    const response = await fetch(this.url + path);
    const bytes = Buffer.from(await response.arrayBuffer());
    if (!response.ok) throw new Refusal(`${path}: ${response.status} ${bytes}`, undefined);
    return bytes;
  }
}
