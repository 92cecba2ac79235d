import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { StoredPage } from '../domain/document-graph.js';
import { factPages } from '../extract/documents/later-pages.js';
import { findByName } from '../extract/extension/merged-class.js';
import { layOut } from '../layout/lay-out.js';
import { withContinuations } from '../layout/tables/continued.js';
import type { Example } from '../train/example-encoder.js';
import type { GraphReader } from '../graph/graph-store.js';
import { findTruths } from '../train/find-truths.js';
import { identify } from '../pipeline/files.js';
import { upgradedPages } from '../pipeline/upgrade-pages.js';
import { inOrder } from '../pipeline/outcomes.js';
import type { Pipeline } from '../pipeline/pipeline.js';
import { warnLeftOut } from './terminal.js';
import { Progress } from './progress.js';
import type { ReadingOptions } from './reading-options.js';
import { withPipeline } from './with-pipeline.js';

/** Reads a class's examples from folders. Stored documents are not read again, and identical files count once. */
export async function readExamples(
  documentClass: DocumentClass,
  folders: string[],
  options: ReadingOptions,
  store?: GraphReader,
): Promise<Example[]> {
  const { truths, without } = await findTruths(folders, [documentClass]);
  const ofOtherClasses = [...truths].filter(([, truth]) => (truth.class ?? documentClass.name) !== documentClass.name);
  for (const [file] of ofOtherClasses) truths.delete(file);
  warnLeftOut(without, 'with no truth');
  warnLeftOut(
    ofOtherClasses.map(([file, truth]) => `${file} (${truth.class})`),
    'of another class',
  );
  async function read(pipeline: Pipeline, file: string): Promise<Example> {
    const { id } = await identify(file);
    const [state] = (await store?.documentStates([id])) ?? [];
    const stored = state && upgradedPages(state, (await store!.pagesOf([id]))[0]!);
    const pages: readonly StoredPage[] = stored?.length ? stored : await pipeline.read(file);
    const truth = truths.get(file)!;
    const hasKeys = Object.keys(truth.fields ?? {}).some((name) => !findByName(documentClass.labels, name));
    const tables = hasKeys ? withContinuations(pages.flatMap((page) => layOut(page).tables)) : undefined;
    return { id, name: file, pages: factPages(documentClass, pages), truth, tables };
  }

  const examples = new Map<Example['id'], Example>();
  const copies: string[] = [];
  const progress = new Progress(truths.size);
  await withPipeline(options, progress, async (pipeline) => {
    for await (const outcome of inOrder(truths.keys(), pipeline.capacity, (file) => read(pipeline, file))) {
      progress.finish(outcome.file, outcome.error, outcome.error ? [] : outcome.pages);
      if (outcome.error) continue;
      if (examples.has(outcome.id)) copies.push(outcome.file);
      else examples.set(outcome.id, outcome);
    }
  });
  warnLeftOut(copies, 'with the same content as another');
  if (examples.size) return [...examples.values()];
  throw new FactloomError(
    'NOT_FOUND',
    `There is no readable example of the class "${documentClass.name}". Check the truth's "class".`,
  );
}
