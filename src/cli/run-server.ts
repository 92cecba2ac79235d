import { once } from 'node:events';
import { openLog } from '../pipeline/log.js';
import { PagePictures } from '../pipeline/page-pictures.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { syncClasses } from '../pipeline/trained-classes.js';
import { checkListenHost, readTokens } from '../server/access.js';
import { FIRST_QUERY } from '../server/first-query.js';
import { listen } from '../server/http.js';
import type { IngestOptions } from './ingester.js';
import { ingestPaths } from './ingest-paths.js';
import { superviseWorker } from './own-worker.js';
import { openQueue, type QueueOptions } from './open-queue.js';
import { pipelineOptions } from './reading-options.js';
import { openSession, type Session } from '../server/session.js';
import { drainSignal } from './signals.js';
import { suggestReextract } from './with-graph.js';
import { print } from './terminal.js';

export interface ServeOptions extends IngestOptions, QueueOptions {
  host: string;
  ports: readonly number[];
  queryTimeout?: number;
}

function greeting(url: string, needsToken: boolean): string {
  const body = JSON.stringify({ query: FIRST_QUERY.replace(/\s+/g, ' ') });
  const token = needsToken ? ` -H 'authorization: Bearer TOKEN'` : '';
  return `Factloom's explorer is at ${url}/ and its GraphQL endpoint at ${url}/graphql

Open the address in a browser, or try:

  curl ${url}/graphql${token} -H 'content-type: application/json' -d '${body}'

Ctrl+C stops it.
`;
}

export async function runServer(paths: string[], options: ServeOptions): Promise<void> {
  const [tokens, log] = [readTokens(process.env), openLog(process.env.FACTLOOM_LOG_LEVEL)];
  checkListenHost(options.host, tokens);
  // Open a pipeline once, so that an invalid class or page timeout fails now instead of at the first upload.
  await (await Pipeline.open(pipelineOptions(options))).close();

  async function serve({ api, graph, files }: Session): Promise<void> {
    const pictures = await PagePictures.open(graph.store, files, pipelineOptions(options));
    const jobs = await openQueue(options, files);
    try {
      const { host, ports, queryTimeout } = options;
      const server = await listen(api, { host, ports, queryTimeout, tokens, log, jobs, pictures });
      const signal = drainSignal();
      const stopping = once(signal, 'abort');
      // Each job names its own class.
      const worker = process.env.REDIS_URL ? undefined : superviseWorker({ ...options, class: undefined }, log, signal);
      void syncClasses(files, signal);
      await print(greeting(server.url, tokens.read.length + tokens.write.length > 0));
      await stopping;
      log.info('finishing the requests and jobs in hand');
      await Promise.all([server.close(), worker]);
    } finally {
      await Promise.all([jobs.close(), pictures.close()]);
    }
  }

  const session = await openSession(options);
  try {
    await suggestReextract(session.graph.store);
    if (paths.length > 0) await ingestPaths(paths, session, options);
    await serve(session);
  } finally {
    await session.close();
  }
}
