import type { Command } from 'commander';
import { withReadingOptions } from '../reading-options.js';
import type { ReextractOptions } from '../reextract-graph.js';
import { withStoreOptions } from '../options.js';

export function registerReextract(program: Command): void {
  const command = program
    .command('reextract')
    .description("apply the present models to the stored pages, without OCR; people's decisions stay")
    .argument('[documents...]', 'their names or ids (default: all)')
    .option('--reclassify', 'recognise the class of every document anew, not only of those without one')
    .option('--read-again', 'first read the pages from the stored originals, with OCR where they need it');
  withStoreOptions(withReadingOptions(command)).action(async (names: string[], options: ReextractOptions) => {
    const { reextractGraph } = await import('../reextract-graph.js');
    await reextractGraph(names, options);
  });
}
