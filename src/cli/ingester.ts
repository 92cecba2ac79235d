import { ingestFile } from '../pipeline/ingest.js';
import type { Ingested } from '../pipeline/outcomes.js';
import type { Retry } from '../pipeline/retry.js';
import { Pipeline, type PipelineOptions } from '../pipeline/pipeline.js';
import { type ExtractionOptions, pipelineOptions } from './reading-options.js';
import type { OpenGraph, StoreOptions } from '../server/stores.js';
import { counted } from './terminal.js';

export type IngestOptions = ExtractionOptions & StoreOptions;

export interface Ingester {
  /** How many files to have in hand at once. */
  capacity: number;
  ingest(file: string): Promise<Ingested>;
  close(): Promise<void>;
}

/** Enough to keep 64 cores busy while the first in line is a long document. */
const FILES_HANDED_OVER = 512;

/** Nothing where there are none, or where the user has said how to read, which workers do by their own options. */
async function workers(
  { graph, files }: OpenGraph,
  options: IngestOptions,
  retry: Retry,
): Promise<Ingester | undefined> {
  const { password, lang, ocr, handwritingModel, pageTimeout, jobs: readers } = options;
  if (!process.env.REDIS_URL || password || lang || ocr || handwritingModel || pageTimeout || readers) return undefined;
  const [{ openQueue }, { handingOver }] = [await import('./queue-options.js'), await import('../jobs/hand-over.js')];
  const jobs = await openQueue(options, files);
  const count = await jobs.workers();
  console.error(
    count > 0
      ? `Handing the files to ${counted(count, 'worker')}.`
      : 'No worker is running, so the files are read here.',
  );
  if (count === 0) return void (await jobs.close());
  const ingest = handingOver({ jobs, graph, retry, className: options.class });
  return { capacity: FILES_HANDED_OVER, ingest, close: () => jobs.close() };
}

export async function openIngester(
  opened: OpenGraph,
  options: IngestOptions,
  retry: Retry,
  onPage: PipelineOptions['onPage'],
): Promise<Ingester> {
  const pipeline = await Pipeline.open({ ...pipelineOptions(options), onPage });
  const elsewhere = await workers(opened, options, retry);
  if (elsewhere) return pipeline.close().then(() => elsewhere);
  const ingest = (file: string) => ingestFile({ ...opened, pipeline }, file, { retry });
  return { capacity: pipeline.capacity, ingest, close: () => pipeline.close() };
}
