import { type Command, Option } from 'commander';
import { STAGE_NAMES } from '../../train/handwriting/stage-names.js';
import type { HandwritingOptions } from '../train-handwriting.js';
import { positive, wholeNumber } from '../options.js';

export function registerTrainHandwriting(program: Command): void {
  program
    .command('train-handwriting')
    .description('train the networks that find, read and tag handwritten words; run it again to resume')
    .argument('<corpus>', 'the folder of IAM words and tagged texts')
    .requiredOption('--fonts <folder>', 'handwriting fonts (TTF, OTF or WOFF)')
    .requiredOption('--out <folder>', 'where the model and the checkpoint go')
    .option('--print <folders...>', 'scans without handwriting, which the finder stage learns to refuse')
    .option('--minutes <number>', 'shorten the stages to fit this time', positive)
    .option('--share <number>', 'multiply the steps of each stage by this', positive, 1)
    .option('--seed <number>', 'on a CPU and without --minutes, the same seed gives the same model', wholeNumber(0), 1)
    .option('--gpu', 'train through WebGPU')
    .option('--batch <number>', 'strips or sequences a step (default: 32 with --gpu, else 4)', wholeNumber(1))
    .addOption(new Option('--stages <names...>', 'run these stages only').choices(STAGE_NAMES))
    .option('--from <folder>', 'start from this model')
    .option('--no-lstm', 'tag each word without its context')
    .option('--no-pretraining', "learn from IAM's text only")
    .action(async (corpus: string, options: HandwritingOptions) => {
      const { trainOnCorpus } = await import('../train-handwriting.js');
      await trainOnCorpus(corpus, options);
    });
}
