import { FactloomError } from '../domain/errors.js';
import { evaluationOf, type Verdict, verdictsOn } from '../train/figures.js';
import { loadClasses } from '../extract/model-file.js';
import { findTruths } from '../train/examples.js';
import { keyExampleOf, keyVerdicts } from '../train/key-examples.js';
import { unreadablePages } from '../pipeline/outcomes.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { settleTruths } from '../train/truth-values.js';
import { evaluationTable } from './figure-table.js';
import { classesFolder } from '../server/files.js';
import { tellLeftOut } from './left-out.js';
import { Progress } from './progress.js';
import { type ExtractionOptions, pipelineOptions } from './reading-options.js';
import { printLine } from './terminal.js';
import { printable } from '../domain/printable.js';

export interface EvaluateOptions extends ExtractionOptions {
  json?: boolean;
  misses?: boolean;
}

export async function evaluateFolder(folder: string, options: EvaluateOptions): Promise<void> {
  const classes = loadClasses(classesFolder(options.data));
  const { truths, without } = await findTruths(
    [folder],
    classes.filter(({ name }) => name === (options.class ?? name)),
  );
  tellLeftOut(without, 'with no truth');
  const progress = new Progress(truths.size);
  const pipeline = await Pipeline.open({ ...pipelineOptions(options), onPage: progress.onPage });
  const verdicts: Verdict[] = [];
  try {
    for await (const outcome of pipeline.extractAll(truths.keys())) {
      if (((outcome.error ? outcome : outcome.documents[0])?.origin?.index ?? 1) > 1) continue;
      const documents = outcome.error ? [] : outcome.documents;
      progress.finish(outcome.file, outcome.error, unreadablePages(documents));
      // A file's truth is about its first document.
      const [document] = documents;
      const truth = truths.get(outcome.file)!;
      const documentClass = classes.find(({ name }) => name === (truth.class ?? options.class ?? document?.class));
      if (!documentClass) {
        const names = classes.map(({ name }) => name).join(', ');
        throw new FactloomError(
          'INVALID_TRUTH',
          `The truth of ${outcome.file} names no known class. Set "class" to one of ${names}.`,
        );
      }
      // Its class may have been unknown until now.
      settleTruths([{ file: outcome.file, truth, source: `The truth of ${outcome.file}` }], documentClass);
      // A document that failed, or was taken for another class, has missed all its values.
      const { facts = [], records = [] } = document?.class === documentClass.name ? document : {};
      verdicts.push(
        ...verdictsOn(outcome.file, documentClass, facts, truth),
        ...keyVerdicts(keyExampleOf(outcome.file, documentClass, records, truth)),
      );
    }
  } finally {
    progress.end();
    await pipeline.close();
  }
  if (progress.problems) process.exitCode = 1;
  const misses = options.misses ? verdicts.filter(({ result }) => result !== 'right') : undefined;
  if (options.json) return printLine(printable(JSON.stringify({ ...evaluationOf(verdicts), misses })));
  for (const { document, label, result, value } of misses ?? [])
    await printLine([document, label, result, value].map(printable).join('\t'));
  await printLine(evaluationTable(evaluationOf(verdicts)));
}
