import type { Command } from 'commander';
import { dataOption } from '../data-option.js';
import { withReadingOptions } from '../reading-options.js';
import type { TrainOptions } from '../train-folders.js';
import { wholeNumber } from '../whole-number.js';

export function registerTrain(program: Command): void {
  const command = program
    .command('train')
    .description('learn a class from documents whose values are known')
    .argument('<class.yaml>', 'the class file')
    .argument('<folders...>', 'documents, each with its truth JSON')
    .option('--out <folder>', 'write the model below this folder instead of the data folder')
    .option('--seed <number>', 'the same seed and examples give the same model', wholeNumber(0), 1);
  withReadingOptions(command)
    .addOption(dataOption())
    .action(async (classFile: string, folders: string[], options: TrainOptions) => {
      const { trainFolders } = await import('../train-folders.js');
      await trainFolders(classFile, folders, options);
    });
}
