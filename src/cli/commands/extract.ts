import type { Command } from 'commander';
import { dataOption } from '../data-option.js';
import { type ExtractionOptions, withExtractionOptions } from '../reading-options.js';

export function registerExtract(program: Command): void {
  const command = program
    .command('extract')
    .description('print the facts of documents; no database is used')
    .argument('<paths...>', 'documents, and folders to look through')
    .option('--json', 'print one line of JSON a file');
  withExtractionOptions(command)
    .addOption(dataOption())
    .action(async (paths: string[], options: ExtractionOptions & { json?: boolean }) => {
      const { extractPaths } = await import('../extract-paths.js');
      await extractPaths(paths, options);
    });
}
