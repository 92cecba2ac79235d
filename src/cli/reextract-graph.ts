import { FactloomError } from '../domain/errors.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { reextract } from '../review/reextract.js';
import { Progress } from './progress.js';
import { pipelineOptions, type ReadingOptions } from './reading-options.js';
import { openGraph, type StoreOptions } from '../server/stores.js';
import { counted } from './terminal.js';

export interface ReextractOptions extends StoreOptions, ReadingOptions {
  reclassify?: boolean;
  readAgain?: boolean;
}

export async function reextractGraph(names: string[], options: ReextractOptions): Promise<void> {
  const { reclassify, readAgain, lang, ocr, handwritingModel } = options;
  if (!readAgain && (lang ?? ocr ?? handwritingModel))
    throw new FactloomError('BAD_INPUT', '--lang, --ocr and --handwriting-model apply to reading. Add --read-again.');
  const only = names.length > 0 ? names : undefined;
  const { graph, close } = await openGraph(options);
  const pipeline = await Pipeline.open(pipelineOptions(options));
  try {
    const progress = new Progress(only?.length ?? (await graph.store.countDocuments({})));
    const counts = { changed: 0, unchanged: 0 };
    for await (const outcome of reextract({ graph, pipeline, reclassify, readAgain, only })) {
      progress.finish(outcome.file, outcome.error);
      if (!outcome.error) counts[outcome.changed ? 'changed' : 'unchanged']++;
      progress.draw();
    }
    progress.summarise(`${counted(counts.changed, 'document')} changed, ${counts.unchanged} unchanged`);
    if (progress.problems) process.exitCode = 1;
  } finally {
    await Promise.all([pipeline.close(), close()]);
  }
}
