import { type Command, Option } from 'commander';
import { dataOption, wholeNumber } from '../options.js';
import type { EvaluateOptions } from '../evaluate-folder.js';
import type { GhegaOptions } from '../evaluate-ghega.js';
import { withExtractionOptions } from '../reading-options.js';

export function registerEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .description('extract from documents whose values are known, and print precision, recall and F1')
    .argument('<folder>', 'documents, with one truth CSV or each with its truth JSON')
    .option('--json', 'print the figures as JSON')
    .option('--misses', 'also list each wrong and missed value');
  withExtractionOptions(command)
    .addOption(dataOption())
    .optionsGroup('The published method on the GHEGA data set:')
    .addOption(new Option('--protocol <name>', 'run it on <folder> instead').choices(['ghega']))
    .option('--slices <count>', 'slices of the tensor', wholeNumber(1), 3)
    .option('--corrupt-size <count>', 'corrupt triplets per true one', wholeNumber(1), 10)
    .addOption(
      new Option('--activation <name>', 'the function f').choices(['tanh', 'sigmoid', 'identity']).default('tanh'),
    )
    .option('--affine', 'learn Γ and Ψ too', false)
    .addOption(new Option('--embeddings <kind>', 'the word vectors').choices(['cbow', 'random']).default('cbow'))
    .option('--seed <number>', 'for the splits and the weights', wholeNumber(0), 1)
    .action(async (folder: string, options: EvaluateOptions & GhegaOptions & { protocol?: string }) => {
      if (options.protocol) await (await import('../evaluate-ghega.js')).evaluateGhega(folder, options);
      else await (await import('../evaluate-folder.js')).evaluateFolder(folder, options);
    });
}
