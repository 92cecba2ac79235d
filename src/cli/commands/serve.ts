import type { Command } from 'commander';
import { FIRST_QUERY } from '../../server/first-query.js';
import { checkListenHost } from '../../server/loopback.js';
import { type ExtractionOptions, pipelineOptions, withExtractionOptions } from '../reading-options.js';
import { type StoreOptions, withStoreOptions } from '../store-options.js';
import { printLine } from '../terminal.js';
import { wholeNumber } from '../whole-number.js';

interface ServeOptions extends ExtractionOptions, StoreOptions {
  host: string;
  port?: number;
}

/** Tried in turn where no port is named; the last is any free one. */
const USUAL_PORTS = [4000, 4001, 4002, 4003, 0];

const interruption = (): Promise<unknown> =>
  new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));

function greeting(url: string): string {
  const body = JSON.stringify({ query: FIRST_QUERY.replace(/\s+/g, ' ') });
  return `Factloom's explorer is at ${url}/ and its GraphQL endpoint at ${url}/graphql

Open the address in a browser, or try:

  curl ${url}/graphql -H 'content-type: application/json' -d '${body}'

Ctrl+C stops it.`;
}

async function serve(paths: string[], options: ServeOptions): Promise<void> {
  checkListenHost(options.host);
  // One after the other: Apollo requires lru-cache, which Node cannot do while another import is still loading it.
  const { openSession } = await import('../session.js');
  const { listen } = await import('../../server/http.js');
  const session = await openSession(options);
  try {
    if (paths.length > 0) {
      const { ingestPaths } = await import('../ingest-paths.js');
      if ((await ingestPaths(paths, session.graph, options)) > 0) process.exitCode = 1;
    }
    const { Jobs } = await import('../../pipeline/jobs.js');
    const { PagePictures } = await import('../../pipeline/page-pictures.js');
    const jobs = await Jobs.open(session.graph, options.data, pipelineOptions(options));
    const pictures = await PagePictures.open(session.graph.store, options.data, pipelineOptions(options));
    const ports = options.port === undefined ? USUAL_PORTS : [options.port];
    const server = await listen(session.api, options.host, ports, { jobs, pictures });
    await Promise.all([interruption(), printLine(greeting(server.url))]);
    await server.close();
    if (jobs.busy) console.error('Finishing the uploads…');
    await Promise.all([jobs.close(), pictures.close()]);
  } finally {
    await session.close();
  }
}

export function registerServe(program: Command): void {
  const command = program
    .command('serve')
    .description('serve the explorer at / and GraphQL at /graphql')
    .argument('[paths...]', 'documents and folders to ingest first')
    .option('--port <number>', `the port (default: ${USUAL_PORTS[0]}, or the next that is free)`, wholeNumber(0))
    .option('--host <address>', 'a loopback address to listen on', '127.0.0.1');
  withStoreOptions(withExtractionOptions(command)).action(serve);
}
