import type { Command } from 'commander';
import { withReadingOptions } from '../reading-options.js';
import { wholeNumber, withStoreOptions } from '../options.js';
import type { TrainOptions } from '../train-folders.js';

export function registerTrain(program: Command): void {
  const command = program
    .command('train')
    .description("learn a class from its file, from documents whose values are known, and from people's decisions")
    .argument('<class.yaml>', 'the file of a class, or of an extension of a shipped one')
    .argument('[folders...]', 'documents, with one truth CSV or each with its truth JSON')
    .option('--force', 'adopt the new model even if it validates worse than the current one')
    .option('--replace', 'train a copy of a shipped class file whole, although it only adds to that class')
    .option('--out <folder>', 'build a model from the folders alone, below this folder instead of the data folder')
    .option('--seed <number>', 'the same seed and examples give the same model', wholeNumber(0), 1);
  withStoreOptions(withReadingOptions(command)).action(
    async (classFile: string, folders: string[], options: TrainOptions) => {
      const { trainFolders } = await import('../train-folders.js');
      await trainFolders(classFile, folders, options);
    },
  );
}
