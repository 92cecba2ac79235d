import { FactloomError, reportOf } from '../domain/errors.js';
import { documentIds } from '../domain/origin.js';
import type { IngestOptions, Ingestion } from './ingest.js';
import { countDocuments, type OfficeOutcome } from './office-files.js';
import type { FailedDocument, Ingested } from './outcomes.js';
import { isOutage, type Retry } from './retry.js';
import type { IdentifiedFile } from './tasks.js';

type Options = IngestOptions & { name: string; retry: Retry; keepOriginal(): Promise<unknown> };

type Writing = Promise<PromiseSettledResult<void>[]>;

async function throwIfAnyFailed(writing: Writing): Promise<void> {
  for (const write of await writing) if (write.status === 'rejected') throw write.reason;
}

/**
 * Reads an office file into the graph. It may hold thousands of documents, so each is stored as it is read, and fails
 * alone. Documents that are stored already are skipped, so an interrupted run continues where it stopped.
 */
export async function ingestOfficeFile(
  { pipeline, graph }: Ingestion,
  file: IdentifiedFile,
  { retry, beforeWriting, keepOriginal, ...options }: Options,
): Promise<Ingested> {
  const count = await countDocuments(file, options.signal);
  const ids = documentIds(file.id, count);
  const wasStored = (await retry(() => graph.store.documents(ids))).map(Boolean);
  const isWanted = (index: number): boolean => !wasStored[index - 1];
  const failed: FailedDocument[] = [];
  let [hasBegunWriting, added, withoutClass] = [false, 0, 0];
  let writing: Writing = Promise.resolve([]);

  async function store(outcome: OfficeOutcome): Promise<void> {
    const { index } = outcome;
    if (outcome.error) return void failed.push({ index, error: outcome.error });
    let tries = 0;
    try {
      // If a retried write finds the document stored, the first try went through and only its answer was lost.
      if (!(await retry(() => (tries++, graph.addDocument(outcome.document)))) && tries === 1) return;
      added++;
      if (!outcome.document.class) withoutClass++;
    } catch (error) {
      // A full disk or an unavailable store would fail all the rest too.
      if (isOutage(error) || count === 1 || reportOf(error).code === 'WRITE_FAILED') throw error;
      failed.push({ index, error: reportOf(error) });
    }
  }

  const dropUnusedOriginal = () =>
    graph.dropOriginal(file.id, { file: file.id, index: 1, count, firstPage: 1 }).catch(() => undefined);
  try {
    for await (const outcomes of pipeline.extractOffice(file, count, { ...options, isWanted, onlyToStore: true })) {
      if (!hasBegunWriting && outcomes.some(({ error }) => !error)) {
        await beforeWriting?.([], count);
        hasBegunWriting = true;
        await keepOriginal();
      }
      // This batch is prepared while the previous one is committed.
      const earlier = writing;
      writing = Promise.allSettled(outcomes.map(store));
      await throwIfAnyFailed(earlier);
    }
    await throwIfAnyFailed(writing);
    failed.sort((a, b) => a.index - b.index);
    if (failed.length === count) throw new FactloomError(failed[0]!.error.code, failed[0]!.error.message);
  } catch (error) {
    await writing;
    if (hasBegunWriting) await dropUnusedOriginal();
    throw error;
  }
  if (!hasBegunWriting) await beforeWriting?.([], count);
  // A concurrent deletion or failure of the same file may have removed the original before the graph referred to it.
  await keepOriginal();
  const lost = new Set(failed.map(({ index }) => index));
  const documents = ids.filter((_, i) => !lost.has(i + 1));
  const known = documents.length - added;
  return {
    id: file.id,
    ...(count > 1 && { documents }),
    added: added > 0,
    unreadable: [],
    ...(withoutClass > 0 && { withoutClass }),
    ...(added > 0 && known > 0 && { known }),
    ...(failed.length > 0 && { failed }),
  };
}
