import { FactloomError } from '../domain/errors.js';
import { evaluationOf, type JudgedValue, judgeFacts } from '../train/metrics.js';
import { loadClasses } from '../extract/model-file.js';
import { findTruths } from '../train/find-truths.js';
import { keyExampleOf, judgeKeys } from '../train/key-examples.js';
import { unreadablePages } from '../pipeline/outcomes.js';
import { normaliseTruths } from '../train/truth-values.js';
import { evaluationTable } from './metrics-table.js';
import { classesFolder } from '../server/file-stores.js';
import { print, printLine, warnLeftOut } from './terminal.js';
import { Progress } from './progress.js';
import type { ExtractionOptions } from './reading-options.js';
import { printable } from '../domain/printable.js';
import { withPipeline } from './with-pipeline.js';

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
  warnLeftOut(without, 'with no truth');
  const progress = new Progress(truths.size);
  const judged: JudgedValue[] = [];
  await withPipeline(options, progress, async (pipeline) => {
    for await (const outcome of pipeline.extractAll(truths.keys())) {
      // A file's truth is about its first document.
      if (((outcome.error ? outcome : outcome.documents[0])?.origin?.index ?? 1) > 1) continue;
      const documents = outcome.error ? [] : outcome.documents;
      progress.finish(outcome.file, outcome.error, unreadablePages(documents));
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
      // The truth's values can be normalised only now that the class is known.
      normaliseTruths([{ file: outcome.file, truth, source: `The truth of ${outcome.file}` }], documentClass);
      // A document that failed, or was taken for another class, has missed all its values.
      const { facts = [], records = [] } = document?.class === documentClass.name ? document : {};
      judged.push(
        ...judgeFacts(outcome.file, documentClass, facts, truth),
        ...judgeKeys(keyExampleOf(outcome.file, documentClass, records, truth)),
      );
    }
  });
  const misses = options.misses ? judged.filter(({ result }) => result !== 'right') : undefined;
  if (options.json) return printLine(JSON.stringify({ ...evaluationOf(judged), misses }));
  for (const { document, label, result, value } of misses ?? [])
    await print(`${[document, label, result, value].map(printable).join('\t')}\n`);
  await print(`${evaluationTable(evaluationOf(judged))}\n`);
}
