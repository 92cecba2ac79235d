import { type Command, Option } from 'commander';
import { dataOption } from '../options.js';
import type { ExtractOptions } from '../extract-paths.js';
import { withExtractionOptions } from '../reading-options.js';

export function registerExtract(program: Command): void {
  const command = program
    .command('extract')
    .description('print the facts of documents; no database is used')
    .argument('<paths...>', 'documents, and folders to look through')
    .option('--json', 'print one line of JSON a file')
    .addOption(new Option('--tables', 'print the tables as CSV').conflicts('json'))
    .addOption(
      new Option('-o, --output <folder>', 'write each table to a CSV file of its own there')
        .implies({ tables: true })
        .conflicts('json'),
    );
  withExtractionOptions(command)
    .addOption(dataOption())
    .action(async (paths: string[], options: ExtractOptions) => {
      const { extractPaths } = await import('../extract-paths.js');
      await extractPaths(paths, options);
    });
}
