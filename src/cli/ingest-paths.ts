import { stat } from 'node:fs/promises';
import type { FactloomError } from '../domain/errors.js';
import { findDocuments } from '../pipeline/files.js';
import { type Ingested, ingestInOrder } from '../pipeline/outcomes.js';
import { OUTAGE_SECONDS, type Retry, retryOnOutage } from '../pipeline/retry.js';
import { syncClasses } from '../pipeline/trained-classes.js';
import { toFsPath } from '../ingest/file-names.js';
import { completeFiles, GrowingFiles } from '../jobs/watch.js';
import { type Ingester, type IngestOptions, openIngester } from './ingester.js';
import { Progress } from './progress.js';
import type { OpenGraph } from '../server/stores.js';
import { counted, warn } from './terminal.js';

/** Retries during an outage, and warns once for the outage instead of once for each file in progress. */
function retryWithWarning(limit: { seconds?: number; signal?: AbortSignal }): Retry {
  let warnedAt = 0;
  const onWait = ({ code, message }: FactloomError): void => {
    if (Date.now() - warnedAt > OUTAGE_SECONDS * 1000) warn(`Waiting. ${code}: ${message}`);
    warnedAt = Date.now();
  };
  return retryOnOutage({ ...limit, onWait });
}

function warnWithoutClass(count: number): void {
  if (count === 0) return;
  const [their, them] = count === 1 ? ['Its', 'it'] : ['Their', 'them'];
  const remedy = `${their} text is stored. Choose a class for ${them} in the explorer, or train one.`;
  console.error(`${counted(count, 'document')} got no class, and so none of a class's facts. ${remedy}`);
}

/** Ingests the files, and ends with a summary on standard error. */
async function ingestAll(
  files: Iterable<string>,
  { capacity, ingest }: Omit<Ingester, 'close'>,
  progress: Progress,
  skipped?: number,
): Promise<void> {
  const counts = { added: 0, known: 0, withoutClass: 0 };
  progress.draw();
  for await (const outcome of ingestInOrder(files, capacity, ingest)) {
    progress.finish(outcome.file, outcome.error, outcome.error ? [] : outcome.unreadable);
    if (!outcome.error) {
      const { id, documents = [id], added, known = 0, withoutClass = 0, failed = [] } = outcome;
      for (const { index, error } of failed) progress.failDocument(outcome.file, index, error);
      counts[added ? 'added' : 'known'] += documents.length - known;
      counts.known += known;
      counts.withoutClass += withoutClass;
    }
    progress.draw();
  }
  progress.summarise(`${counted(counts.added, 'document')} added, ${counts.known} already stored`, skipped);
  warnWithoutClass(counts.withoutClass);
  if (progress.problems > 0) process.exitCode = 1;
}

/** Ingests files and folders. A file that fails or has an unreadable page sets exit status 1. */
export async function ingestPaths(paths: string[], opened: OpenGraph, options: IngestOptions): Promise<void> {
  const { files, skipped } = await findDocuments(paths, options.data);
  const progress = new Progress(files.length);
  const ingester = await openIngester(opened, options, retryWithWarning({ seconds: OUTAGE_SECONDS }), progress.onPage);
  try {
    await ingestAll(files, ingester, progress, skipped);
  } finally {
    progress.end();
    await ingester.close();
  }
}

function* until<T>(signal: AbortSignal, items: Iterable<T>): Generator<T> {
  for (const item of items) if (!signal.aborted) yield item;
}

/** Like `ingestPaths`, and goes on with files that arrive later, until the signal is aborted. */
export async function watchPaths(
  paths: string[],
  opened: OpenGraph,
  options: IngestOptions,
  signal: AbortSignal,
): Promise<void> {
  let progress = new Progress(0);
  const [retry, growing] = [retryWithWarning({ signal }), new GrowingFiles(opened.graph)];
  const ingester = await openIngester(opened, options, retry, (file, pages) => progress.onPage(file, pages));
  async function ingest(file: string): Promise<Ingested> {
    const before = await stat(toFsPath(file)).catch(() => undefined);
    const ingested = await ingester.ingest(file);
    if (before && (await retry(() => growing.record(file, ingested, before.size))))
      warn(`${file} has grown. It replaces its earlier form, unless someone has reviewed that.`);
    return ingested;
  }

  console.error('Watching for documents. Ctrl+C stops it.');
  void syncClasses(opened.files, signal);
  try {
    for await (const files of completeFiles(paths, options.data, signal)) {
      progress = new Progress(files.length);
      await ingestAll(until(signal, files), { ...ingester, ingest }, progress);
    }
  } finally {
    progress.end();
    await ingester.close();
  }
}
