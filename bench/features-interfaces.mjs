// The four ways to use Factloom. Each opens a session on a data folder, with a method for each thing that it offers.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { dataOf, fileAt } from './client.mjs';
import { PLAIN_ENVIRONMENT } from './program.mjs';

/** Enough for the large upload on a slow machine. */
const EXPLORER_PATIENCE_MILLISECONDS = 120_000;

function cli(program, data) {
  const run = (...args) => program.run(...args, '--data', data);
  return {
    run,
    extract: (paths) => run('extract', '--json', ...paths),
    ingest: (paths) => run('ingest', ...paths),
    ask: async (query, variables = {}) =>
      dataOf(JSON.parse(await run('query', query, '--variables', JSON.stringify(variables)))),
    close() {},
  };
}

/** The program starts with the first call, so that it is timed as the command line is. */
function library({ root }, data) {
  let child, ended;
  async function call(...message) {
    child ??= fork(new URL('features-library.mjs', import.meta.url), [root, data], { env: PLAIN_ENVIRONMENT });
    ended ??= once(child, 'exit');
    child.send(message);
    const [answer] = await Promise.race([once(child, 'message'), ended]);
    if (!child.connected) throw new Error(`The library's ${message[0]} failed.`);
    return answer.result;
  }
  return {
    staysOpen: true,
    extract: (paths) => call('extract', paths),
    ingest: (paths) => call('ingest', paths),
    ask: async (query, variables) => dataOf(await call('query', query, variables)),
    close: () => (child?.connected && child.disconnect(), ended),
  };
}

async function graphql(program, data) {
  const server = await program.serve('--data', data);
  const { client } = server;
  return {
    staysOpen: true,
    ingest: (paths) => client.ingest(paths.map(fileAt)),
    ask: (query, variables) => client.ask(query, variables),
    picture: (id, page) => client.get(join('/documents', id, 'pages', String(page))),
    close: () => server.stop(),
  };
}

async function explorer(program, data) {
  const server = await program.serve('--data', data);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  const page = await browser.newPage();
  page.setDefaultTimeout(EXPLORER_PATIENCE_MILLISECONDS);
  // Playwright's own waits back off to half a second between looks.
  const until = (selector) =>
    page.waitForFunction((css) => globalThis.document.querySelector(css), selector, { polling: 20 });
  async function visit(path, content) {
    await page.goto(server.client.url + path, { waitUntil: 'commit' });
    await until(content);
  }
  return {
    staysOpen: true,
    client: server.client,
    page,
    visit,
    until,
    async ingest(paths) {
      await visit('/', 'input[type=file]');
      await page.locator('input[type=file]').setInputFiles(paths);
      await until('.uploads [role=status]:not(:empty)');
      await until('.uploads [role=status]:empty');
      // The page may fall quiet for a moment between its last upload and its next look at the jobs.
      const jobs = await server.client.jobs();
      if (jobs.length < paths.length) throw new Error(`The explorer sent ${jobs.length} of ${paths.length} files.`);
      await server.client.done(jobs.map(({ id }) => id));
    },
    picture: (id, number) => visit(`/documents/${id}?page=${number}`, '.sheet:not(.loading) img'),
    close: () => Promise.all([browser.close(), server.stop()]),
  };
}

export const INTERFACES = { CLI: cli, Library: library, GraphQL: graphql, Explorer: explorer };
