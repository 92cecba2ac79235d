import { ingestFile } from '../pipeline/ingest.js';
import type { Ingested } from '../pipeline/outcomes.js';
import type { Retry } from '../pipeline/retry.js';
import { Pipeline, type PipelineOptions } from '../pipeline/pipeline.js';
import { type ExtractionOptions, pipelineOptions } from './reading-options.js';
import type { OpenGraph, StoreOptions } from '../server/stores.js';
import { counted } from './terminal.js';

export type IngestOptions = ExtractionOptions & StoreOptions;

export interface Ingester {
  /** How many files to work on at once. */
  capacity: number;
  ingest(file: string): Promise<Ingested>;
  close(): Promise<void>;
}

/** Results are taken in order. This many keep 64 cores busy while the oldest file is a long one. */
const FILES_QUEUED_AHEAD = 512;

/**
 * An ingester that queues the files for the workers of REDIS_URL. There is none if no worker runs, or if the user gave
 * a reading option, which the workers would ignore.
 */
async function workerIngester(
  { graph, files }: OpenGraph,
  options: IngestOptions,
  retry: Retry,
): Promise<Ingester | undefined> {
  const { password, lang, ocr, handwritingModel, pageTimeout, jobs: readers } = options;
  if (!process.env.REDIS_URL || password || lang || ocr || handwritingModel || pageTimeout || readers) return undefined;
  const [{ openQueue }, { ingestViaWorkers: handingOver }] = [
    await import('./open-queue.js'),
    await import('../jobs/ingest-via-workers.js'),
  ];
  const jobs = await openQueue(options, files);
  const count = await jobs.workers();
  console.error(
    count > 0
      ? `Handing the files to ${counted(count, 'worker')}.`
      : 'No worker is running, so the files are read here.',
  );
  if (count === 0) return void (await jobs.close());
  const ingest = handingOver({ jobs, graph, retry, className: options.class });
  return { capacity: FILES_QUEUED_AHEAD, ingest, close: () => jobs.close() };
}

/** Has running workers ingest the files if it can, and otherwise reads them in this process. */
export async function openIngester(
  opened: OpenGraph,
  options: IngestOptions,
  retry: Retry,
  onPage: PipelineOptions['onPage'],
): Promise<Ingester> {
  // Opened in either case, because that validates the options.
  const pipeline = await Pipeline.open({ ...pipelineOptions(options), onPage });
  const viaWorkers = await workerIngester(opened, options, retry);
  if (viaWorkers) return pipeline.close().then(() => viaWorkers);
  const ingest = (file: string) => ingestFile({ ...opened, pipeline }, file, { retry });
  return { capacity: pipeline.capacity, ingest, close: () => pipeline.close() };
}
