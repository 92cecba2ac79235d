import type { Command } from 'commander';
import type { ReextractOptions } from '../reextract-graph.js';
import { withStoreOptions } from '../store-options.js';
import { wholeNumber } from '../whole-number.js';

export function registerReextract(program: Command): void {
  const command = program
    .command('reextract')
    .description("apply the present models to the stored pages, without OCR; people's decisions stay")
    .option('--reclassify', 'recognise the class of every document anew, not only of those without one')
    .option('-j, --jobs <count>', 'documents to extract from at once (default: one a core)', wholeNumber(1));
  withStoreOptions(command).action(async (options: ReextractOptions) => {
    const { reextractGraph } = await import('../reextract-graph.js');
    await reextractGraph(options);
  });
}
