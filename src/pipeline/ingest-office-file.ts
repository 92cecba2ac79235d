import { FactloomError, reportOf } from '../domain/errors.js';
import { documentIds } from '../domain/origin.js';
import type { IngestOptions, Ingestion } from './ingest.js';
import { countDocuments, type OfficeOutcome } from './office-files.js';
import type { FailedDocument, Ingested } from './outcomes.js';
import { isOutage, type Retry } from './retry.js';
import type { IdentifiedFile } from './tasks.js';

type Options = IngestOptions & { name: string; retry: Retry; keepOriginal(): Promise<unknown> };

type Writing = Promise<PromiseSettledResult<void>[]>;

async function finished(writing: Writing): Promise<void> {
  for (const write of await writing) if (write.status === 'rejected') throw write.reason;
}

/**
 * Reads an office's file into the graph. It may hold thousands of documents, so each is stored as it is read and fails
 * alone. Those that are stored already are passed over, so a run that was interrupted goes on where it was.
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
  let [isBegun, added] = [false, 0];
  let writing: Writing = Promise.resolve([]);

  async function store(outcome: OfficeOutcome): Promise<void> {
    const { index } = outcome;
    if (outcome.error) return void failed.push({ index, error: outcome.error });
    let tries = 0;
    try {
      // A write whose answer was lost may have gone through, and the next try then finds the document there.
      if ((await retry(() => (tries++, graph.addDocument(outcome.document)))) || tries > 1) added++;
    } catch (error) {
      // A full disk or a store that is away would fail all the rest too.
      if (isOutage(error) || count === 1 || reportOf(error).code === 'WRITE_FAILED') throw error;
      failed.push({ index, error: reportOf(error) });
    }
  }

  const dropUnusedOriginal = () =>
    graph.dropOriginal(file.id, { file: file.id, index: 1, count, firstPage: 1 }).catch(() => undefined);
  try {
    for await (const outcomes of pipeline.extractOffice(file, count, { ...options, isWanted, onlyToStore: true })) {
      if (!isBegun && outcomes.some(({ error }) => !error)) {
        await beforeWriting?.([], count);
        isBegun = true;
        await keepOriginal();
      }
      // These are prepared while the last of those before them are committed.
      const earlier = writing;
      writing = Promise.allSettled(outcomes.map(store));
      await finished(earlier);
    }
    await finished(writing);
    failed.sort((a, b) => a.index - b.index);
    if (failed.length === count) throw new FactloomError(failed[0]!.error.code, failed[0]!.error.message);
  } catch (error) {
    await writing;
    if (isBegun) await dropUnusedOriginal();
    throw error;
  }
  if (!isBegun) await beforeWriting?.([], count);
  // A deletion or a failure of the same bytes may have taken the original before the graph named it.
  await keepOriginal();
  const lost = new Set(failed.map(({ index }) => index));
  const documents = ids.filter((_, i) => !lost.has(i + 1));
  const known = documents.length - added;
  return {
    id: file.id,
    ...(count > 1 && { documents }),
    added: added > 0,
    unreadable: [],
    ...(added > 0 && known > 0 && { known }),
    ...(failed.length > 0 && { failed }),
  };
}
