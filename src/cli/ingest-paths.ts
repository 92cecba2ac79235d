import { stat } from 'node:fs/promises';
import type { FactloomError } from '../domain/errors.js';
import { findDocuments } from '../pipeline/files.js';
import { type Ingested, ingestInOrder } from '../pipeline/outcomes.js';
import { OUTAGE_SECONDS, retryOnOutage, type Retry } from '../pipeline/retry.js';
import { followClasses } from '../pipeline/trained-classes.js';
import { onDisk } from '../ingest/file-names.js';
import { completeFiles, GrowingFiles } from '../jobs/watch.js';
import { type Ingester, type IngestOptions, openIngester } from './ingester.js';
import { Progress } from './progress.js';
import type { OpenGraph } from '../server/stores.js';
import { counted } from './terminal.js';
import { printable } from '../domain/printable.js';

/** Tells of an outage once, and not once for each file in hand. */
function retryAndTell(limit: { seconds?: number; signal?: AbortSignal }): Retry {
  let toldAt = 0;
  const onWait = ({ code, message }: FactloomError): void => {
    if (Date.now() - toldAt > OUTAGE_SECONDS * 1000) console.error(printable(`Waiting. ${code}: ${message}`));
    toldAt = Date.now();
  };
  return retryOnOutage({ ...limit, onWait });
}

/** How many documents are looked up at once. */
const BATCH = 500;

async function countWithoutClass({ graph }: OpenGraph, ids: string[]): Promise<number> {
  let count = 0;
  for (let start = 0; start < ids.length; start += BATCH) {
    const documents = await graph.store.documents(ids.slice(start, start + BATCH));
    count += documents.filter((document) => document && !document.class).length;
  }
  return count;
}

/** Ends with a summary, and with what needs a look among the documents that were added. */
async function ingestAll(
  files: Iterable<string>,
  opened: OpenGraph,
  { capacity, ingest }: Omit<Ingester, 'close'>,
  progress: Progress,
  skipped?: number,
): Promise<void> {
  const counts = { added: 0, known: 0 };
  const ofNewFiles: string[][] = [];
  progress.draw();
  for await (const outcome of ingestInOrder(files, capacity, ingest)) {
    progress.finish(outcome.file, outcome.error, outcome.error ? [] : outcome.unreadable);
    if (!outcome.error) {
      const { id, documents = [id], added, known = 0, failed = [] } = outcome;
      for (const { index, error } of failed) progress.failDocument(outcome.file, index, error);
      counts[added ? 'added' : 'known'] += documents.length - known;
      counts.known += known;
      if (added) ofNewFiles.push(documents);
    }
    progress.draw();
  }
  progress.summarise(`${counted(counts.added, 'document')} added, ${counts.known} already stored`, skipped);
  // Only a hint is lost if the store goes away now.
  const withoutClass = await countWithoutClass(opened, ofNewFiles.flat()).catch(() => 0);
  if (withoutClass > 0) {
    const remedy = 'Their text is stored. Choose a class for them in the explorer, or train one.';
    console.error(`${counted(withoutClass, 'document')} got no class, and so none of a class's facts. ${remedy}`);
  }
}

/** Ingests files and folders, tells of it on standard error, and returns how many failed or had an unreadable page. */
export async function ingestPaths(paths: string[], opened: OpenGraph, options: IngestOptions): Promise<number> {
  const { files, skipped } = await findDocuments(paths, options.data);
  const progress = new Progress(files.length);
  const ingester = await openIngester(opened, options, retryAndTell({ seconds: OUTAGE_SECONDS }), progress.onPage);
  try {
    await ingestAll(files, opened, ingester, progress, skipped);
  } finally {
    progress.end();
    await ingester.close();
  }
  return progress.problems;
}

function* until<T>(signal: AbortSignal, items: Iterable<T>): Generator<T> {
  for (const item of items) if (!signal.aborted) yield item;
}

/** The same for what is there and what arrives, until the signal is aborted. */
export async function watchPaths(
  paths: string[],
  opened: OpenGraph,
  options: IngestOptions,
  signal: AbortSignal,
): Promise<number> {
  let [progress, failed] = [new Progress(0), 0];
  const [retry, growing] = [retryAndTell({ signal }), new GrowingFiles(opened.graph)];
  const ingester = await openIngester(opened, options, retry, (file, pages) => progress.onPage(file, pages));
  async function ingest(file: string): Promise<Ingested> {
    const before = await stat(onDisk(file)).catch(() => undefined);
    const ingested = await ingester.ingest(file);
    if (before && (await retry(() => growing.record(file, ingested, before.size))))
      console.error(printable(`${file} has grown. It replaces its earlier form, unless someone has reviewed that.`));
    return ingested;
  }

  console.error('Watching for documents. Ctrl+C stops it.');
  void followClasses(opened.files, signal);
  try {
    for await (const files of completeFiles(paths, options.data, signal)) {
      progress = new Progress(files.length);
      await ingestAll(until(signal, files), opened, { ...ingester, ingest }, progress);
      failed += progress.problems;
    }
  } finally {
    progress.end();
    await ingester.close();
  }
  return failed;
}
