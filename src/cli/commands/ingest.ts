import type { Command } from 'commander';
import { type ExtractionOptions, withExtractionOptions } from '../reading-options.js';
import { openStore, type StoreOptions, withStoreOptions } from '../store-options.js';
import { tuneForBatch } from '../tune-for-batch.js';

export function registerIngest(program: Command): void {
  const command = program
    .command('ingest')
    .description('read documents into the graph; those that it holds already are passed over')
    .argument('<paths...>', 'documents, and folders to look through');
  withStoreOptions(withExtractionOptions(command)).action(
    async (paths: string[], options: ExtractionOptions & StoreOptions) => {
      const [{ ingestPaths }, { KnowledgeGraph }] = await Promise.all([
        import('../ingest-paths.js'),
        import('../../pipeline/knowledge-graph.js'),
      ]);
      tuneForBatch();
      const store = await openStore(options);
      try {
        if ((await ingestPaths(paths, await KnowledgeGraph.open(store, options.data), options)) > 0)
          process.exitCode = 1;
      } finally {
        await store.close();
      }
    },
  );
}
