import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { StoredPage } from '../domain/document-graph.js';
import { factPages } from '../extract/documents/later-pages.js';
import { named } from '../extract/extension/whole-class.js';
import { layOut } from '../layout/lay-out.js';
import { withContinuations } from '../layout/tables/continued.js';
import type { Example } from '../train/curriculum.js';
import type { GraphReader } from '../graph/graph-store.js';
import { findTruths } from '../train/examples.js';
import { identify } from '../pipeline/files.js';
import { upgradedPages } from '../pipeline/older-pages.js';
import { inOrder } from '../pipeline/outcomes.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { tellLeftOut } from './left-out.js';
import { Progress } from './progress.js';
import { pipelineOptions, type ReadingOptions } from './reading-options.js';

/** A class's examples in some folders. A document that the store holds is not read again, and copies count once. */
export async function readExamples(
  documentClass: DocumentClass,
  folders: string[],
  options: ReadingOptions,
  store?: GraphReader,
): Promise<Example[]> {
  const { truths, without } = await findTruths(folders, [documentClass]);
  const strangers = [...truths].filter(([, truth]) => (truth.class ?? documentClass.name) !== documentClass.name);
  for (const [file] of strangers) truths.delete(file);
  tellLeftOut(without, 'with no truth');
  tellLeftOut(
    strangers.map(([file, truth]) => `${file} (${truth.class})`),
    'of another class',
  );
  const progress = new Progress(truths.size);
  const pipeline = await Pipeline.open({ ...pipelineOptions(options), onPage: progress.onPage });
  async function read(file: string): Promise<Example> {
    const { id } = await identify(file);
    const [state] = (await store?.documentStates([id])) ?? [];
    const stored = state && upgradedPages(state, (await store!.pagesOf([id]))[0]!);
    const pages: readonly StoredPage[] = stored?.length ? stored : await pipeline.read(file);
    const truth = truths.get(file)!;
    const hasKeys = Object.keys(truth.fields ?? {}).some((name) => !named(documentClass.labels, name));
    const tables = hasKeys ? withContinuations(pages.flatMap((page) => layOut(page).tables)) : undefined;
    return { id, name: file, pages: factPages(documentClass, pages), truth, tables };
  }

  const examples = new Map<Example['id'], Example>();
  const copies: string[] = [];
  try {
    for await (const outcome of inOrder(truths.keys(), pipeline.capacity, read)) {
      progress.finish(outcome.file, outcome.error, outcome.error ? [] : outcome.pages);
      if (outcome.error) continue;
      if (examples.has(outcome.id)) copies.push(outcome.file);
      else examples.set(outcome.id, outcome);
    }
  } finally {
    progress.end();
    await pipeline.close();
  }
  tellLeftOut(copies, 'with the same content as another');
  if (progress.problems) process.exitCode = 1;
  if (examples.size) return [...examples.values()];
  throw new FactloomError(
    'NOT_FOUND',
    `There is no readable example of the class "${documentClass.name}". Check the truth's "class".`,
  );
}
