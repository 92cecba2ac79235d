import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import { readClassFile } from '../extract/class-file.js';
import type { Example } from '../extract/curriculum.js';
import { writeModel } from '../extract/model-file.js';
import { checkLabels, findTruths } from '../pipeline/examples.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { trainClass } from '../pipeline/train-class.js';
import { classesFolder } from './data-option.js';
import { evaluationTable } from './figure-table.js';
import { Progress } from './progress.js';
import { pipelineOptions, type ReadingOptions } from './reading-options.js';
import { counted, printable, printLine } from './terminal.js';

export interface TrainOptions extends ReadingOptions {
  data: string;
  out?: string;
  seed: number;
}

async function readExamples(
  documentClass: DocumentClass,
  folders: string[],
  options: TrainOptions,
): Promise<Example[]> {
  const truths = new Map(
    [...(await findTruths(folders))].filter(([, truth]) => (truth.class ?? documentClass.name) === documentClass.name),
  );
  for (const [file, truth] of truths) checkLabels(file, truth, documentClass);
  const progress = new Progress(truths.size);
  const pipeline = await Pipeline.open({ ...pipelineOptions(options), onPage: progress.onPage });
  const examples: Example[] = [];
  try {
    for await (const outcome of pipeline.readAll(truths.keys())) {
      progress.finish(outcome.file, outcome.error, outcome.error ? [] : outcome.pages);
      if (!outcome.error)
        examples.push({
          name: outcome.file,
          pages: outcome.pages.slice(0, documentClass.pages),
          truth: truths.get(outcome.file)!,
        });
    }
  } finally {
    await pipeline.close();
  }
  if (progress.failed) process.exitCode = 1;
  return examples;
}

export async function trainFolders(classFile: string, folders: string[], options: TrainOptions): Promise<void> {
  const documentClass = readClassFile(classFile);
  const examples = await readExamples(documentClass, folders, options);
  if (!examples.length) {
    throw new FactloomError(
      'NOT_FOUND',
      `There is no readable example of the class "${documentClass.name}". Check the truth files' "class".`,
    );
  }
  const { model, validation, unfound } = await trainClass(documentClass, examples, {
    seed: options.seed,
    onStage: console.error,
  });
  const path = writeModel(options.out ?? classesFolder(options.data), model);
  for (const { document, label, value } of unfound)
    await printLine(printable(`Not found in ${document}: ${label} "${value}"`));
  await printLine(
    `Cross-validated on ${counted(examples.length, 'example')}:\n${evaluationTable(validation)}\nWrote ${printable(path)}`,
  );
}
