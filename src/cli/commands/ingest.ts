import type { Command } from 'commander';
import type { IngestOptions } from '../ingester.js';
import { lowerPriority } from '../priority.js';
import { withExtractionOptions } from '../reading-options.js';
import { drainSignal } from '../signals.js';
import { withStoreOptions } from '../options.js';
import { withGraph } from '../with-graph.js';

async function ingest(paths: string[], options: IngestOptions & { watch?: boolean }): Promise<void> {
  const { ingestPaths, watchPaths } = await import('../ingest-paths.js');
  await withGraph(options, (opened) => {
    lowerPriority();
    return options.watch ? watchPaths(paths, opened, options, drainSignal()) : ingestPaths(paths, opened, options);
  });
}

export function registerIngest(program: Command): void {
  const command = program
    .command('ingest')
    .description('read documents into the graph; those that it holds already are passed over')
    .argument('<paths...>', 'documents, and folders to look through')
    .option('--watch', 'go on, and read each new or changed file once it is completely written');
  withStoreOptions(withExtractionOptions(command)).action(ingest);
}
