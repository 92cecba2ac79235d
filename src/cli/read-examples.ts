import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Example } from '../extract/curriculum.js';
import type { GraphReader } from '../graph/graph-store.js';
import { checkLabels, findTruths } from '../pipeline/examples.js';
import { identify } from '../pipeline/files.js';
import { inOrder } from '../pipeline/outcomes.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { Progress } from './progress.js';
import { pipelineOptions, type ReadingOptions } from './reading-options.js';

/** A class's examples in some folders. A document that the store holds is not read again, and copies count once. */
export async function readExamples(
  documentClass: DocumentClass,
  folders: string[],
  options: ReadingOptions,
  store?: GraphReader,
): Promise<Example[]> {
  const found = await findTruths(folders, [documentClass]);
  const truths = new Map([...found].filter(([, truth]) => (truth.class ?? documentClass.name) === documentClass.name));
  for (const [file, truth] of truths) checkLabels(file, truth, documentClass);
  const progress = new Progress(truths.size);
  const pipeline = await Pipeline.open({ ...pipelineOptions(options), onPage: progress.onPage });
  async function read(file: string): Promise<Example> {
    const { id } = await identify(file);
    const stored = (await store?.pagesOf([id]))?.[0];
    const pages = stored?.length ? stored : await pipeline.read(file);
    return { id, name: file, pages: pages.slice(0, documentClass.pages), truth: truths.get(file)! };
  }

  const examples = new Map<Example['id'], Example>();
  try {
    for await (const outcome of inOrder(truths.keys(), pipeline.capacity, read)) {
      progress.finish(outcome.file, outcome.error, outcome.error ? [] : outcome.pages);
      if (!outcome.error) examples.set(outcome.id, outcome);
    }
  } finally {
    await pipeline.close();
  }
  if (progress.failed) process.exitCode = 1;
  if (examples.size) return [...examples.values()];
  throw new FactloomError(
    'NOT_FOUND',
    `There is no readable example of the class "${documentClass.name}". Check the truth's "class".`,
  );
}
