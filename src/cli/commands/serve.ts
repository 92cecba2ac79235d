import type { Command } from 'commander';
import { queryTimeoutOption, wholeNumber, withStoreOptions } from '../options.js';
import { withExtractionOptions } from '../reading-options.js';
import type { ServeOptions } from '../run-server.js';

/** Tried in order if --port is not given. Port 0 is any free port. */
const DEFAULT_PORTS = [4000, 4001, 4002, 4003, 0];

export function registerServe(program: Command): void {
  const command = program
    .command('serve')
    .description('serve the explorer at / and GraphQL at /graphql')
    .argument('[paths...]', 'documents and folders to ingest first')
    .option('--port <number>', `the port (default: ${DEFAULT_PORTS[0]}, or the next that is free)`, wholeNumber(0))
    .option('--host <address>', 'the address to listen on; any but loopback needs tokens', '127.0.0.1')
    .addOption(queryTimeoutOption())
    .option('--max-queued <count>', 'the unfinished jobs at which uploads are refused (default: 5000)', wholeNumber(1));
  withStoreOptions(withExtractionOptions(command)).action(
    async (paths: string[], { port, ...options }: Omit<ServeOptions, 'ports'> & { port?: number }) => {
      const { runServer } = await import('../run-server.js');
      await runServer(paths, { ...options, ports: port === undefined ? DEFAULT_PORTS : [port] });
    },
  );
}
