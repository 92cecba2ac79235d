// The four ways to use Factloom. Each opens a session on a data folder, with a method for each thing that it offers.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { launchChromium, waitForElement } from '../harness/browser.js';
import { type Answer, dataOf, fileAt, type Variables } from '../harness/client.js';
import { PLAIN_ENVIRONMENT, Program } from '../harness/program.js';
import type { LibraryCall } from './library.js';

/** Enough for the large upload on a slow machine. */
const EXPLORER_TIMEOUT_MILLISECONDS = 120_000;

export type Session = Awaited<ReturnType<(typeof INTERFACES)[Interface]>>;
export type Interface = 'CLI' | 'Library' | 'GraphQL' | 'Explorer';

function cli(program: Program, data: string) {
  const run = (...args: string[]) => program.run(...args, '--data', data);
  return {
    through: 'CLI' as const,
    run,
    extract: (paths: string[]) => run('extract', '--json', ...paths),
    ingest: (paths: string[]) => run('ingest', ...paths),
    ask: async <Data>(query: string, variables: Variables = {}) =>
      dataOf<Data>(JSON.parse(await run('query', query, '--variables', JSON.stringify(variables)))),
    close() {},
  };
}

/** The program starts with the first call, so that it is timed as the command line is. */
function library({ root }: Program, data: string) {
  let child: ChildProcess | undefined;
  let ended: Promise<unknown[]> | undefined;
  async function call<Result>(message: LibraryCall): Promise<Result> {
    child ??= fork(new URL('library.js', import.meta.url), [root, data], { env: PLAIN_ENVIRONMENT });
    ended ??= once(child, 'exit');
    child.send(message);
    const [answer] = await Promise.race([once(child, 'message'), ended]);
    if (!child.connected) throw new Error(`The library's ${message.name} failed.`);
    return answer.result;
  }
  return {
    through: 'Library' as const,
    extract: (paths: string[]) => call({ name: 'extract', paths }),
    ingest: (paths: string[]) => call({ name: 'ingest', paths }),
    ask: async <Data>(query: string, variables?: Variables) =>
      dataOf(await call<Answer<Data>>({ name: 'query', query, variables })),
    close: () => (child?.connected && child.disconnect(), ended),
  };
}

async function graphql(program: Program, data: string) {
  const server = await program.serve('--data', data);
  const { client } = server;
  return {
    through: 'GraphQL' as const,
    ingest: (paths: string[]) => client.ingest(paths.map(fileAt)),
    ask: client.ask,
    picture: (id: string, page: number) => client.get(join('/documents', id, 'pages', String(page))),
    close: () => server.stop(),
  };
}

async function explorer(program: Program, data: string) {
  const server = await program.serve('--data', data);
  const browser = await launchChromium();
  const page = await browser.newPage();
  page.setDefaultTimeout(EXPLORER_TIMEOUT_MILLISECONDS);
  const until = (selector: string) => waitForElement(page, selector, 20);
  async function visit(path: string, content: string) {
    await page.goto(server.client.url + path, { waitUntil: 'commit' });
    await until(content);
  }
  return {
    through: 'Explorer' as const,
    /** Asks the server directly, to set a feature up. */
    ask: server.client.ask,
    page,
    visit,
    until,
    async ingest(paths: string[]) {
      await visit('/', 'input[type=file]');
      await page.locator('input[type=file]').setInputFiles(paths);
      await until('.uploads [role=status]:not(:empty)');
      await until('.uploads [role=status]:empty');
      // The page may fall quiet for a moment between its last upload and its next look at the jobs.
      const jobs = await server.client.jobs();
      if (jobs.length < paths.length) throw new Error(`The explorer sent ${jobs.length} of ${paths.length} files.`);
      await server.client.done(jobs.map(({ id }) => id));
    },
    picture: (id: string, number: number) => visit(`/documents/${id}?page=${number}`, '.sheet:not(.loading) img'),
    close: () => Promise.all([browser.close(), server.stop()]),
  };
}

export const INTERFACES = { CLI: cli, Library: library, GraphQL: graphql, Explorer: explorer };
