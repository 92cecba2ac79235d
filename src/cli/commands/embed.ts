import type { Command } from 'commander';
import type { EmbedOptions } from '../embed-graph.js';
import { withStoreOptions } from '../options.js';

export function registerEmbed(program: Command): void {
  const command = program
    .command('embed')
    .description('give the documents sentence vectors, with which "related" finds more than shared words')
    .option('--download', 'first fetch the model, 90 MB, from Hugging Face (or HF_ENDPOINT)')
    .option('--model <folder>', "the model's folder (default: in ~/.cache/factloom)")
    .option('--all', 'also make anew the vectors that documents have');
  withStoreOptions(command).action(async (options: EmbedOptions) => {
    const { embedGraph } = await import('../embed-graph.js');
    await embedGraph(options);
  });
}
