import { type Command, Option } from 'commander';
import type { PipelineOptions } from '../pipeline/pipeline.js';
import { classesFolder } from '../server/file-stores.js';
import { positive, wholeNumber } from './options.js';

export interface ReadingOptions {
  jobs?: number;
  password?: string;
  lang?: string[];
  ocr?: 'builtin' | 'tesseract';
  handwritingModel?: string;
  pageTimeout?: number;
}

/** The options of a command that extracts as well as reads. */
export interface ExtractionOptions extends ReadingOptions {
  data: string;
  class?: string;
}

export const withReadingOptions = (command: Command): Command =>
  command
    .option('-j, --jobs <count>', 'pages to read at once (default: one a core)', wholeNumber(1))
    .addOption(new Option('--password <password>', 'for PDFs that need one').env('FACTLOOM_PASSWORD'))
    .option('--lang <codes>', 'Tesseract languages for other scripts, such as rus+eng', (codes) => codes.split(/[+,]/))
    .addOption(new Option('--ocr <engine>', 'the OCR engine (default: builtin)').choices(['builtin', 'tesseract']))
    .option('--handwriting-model <folder>', 'a model from train-handwriting (default: the shipped one)')
    .option('--page-timeout <seconds>', 'the time that one page may take (default: 120)', positive);

export const withExtractionOptions = (command: Command): Command =>
  withReadingOptions(command.option('--class <name>', 'take every document for this class instead of recognising it'));

export const pipelineOptions = (options: ReadingOptions & Partial<ExtractionOptions>): PipelineOptions => ({
  jobs: options.jobs,
  password: options.password,
  pageTimeout: options.pageTimeout,
  ocr: { engine: options.ocr, languages: options.lang },
  handwritingModel: options.handwritingModel,
  className: options.class,
  classesFolder: options.data && classesFolder(options.data),
});
