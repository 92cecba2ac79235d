import { type ErrorReport, FactloomError, reportOf } from '../domain/errors.js';
import type { ExtractedDocument, Origin } from '../domain/fact.js';
import { documentId, documentName } from '../domain/origin.js';
import { unparsedDocumentsOf } from '../ingest/formats/office/office-file.js';
import type { UnparsedDocument } from '../ingest/formats/office/split.js';
import { toReadError } from './files.js';
import { type TextPage, unpackOnDemand } from './packed-page.js';
import type { IdentifiedFile, Publication } from './tasks.js';

/** The size of one reader task: enough to keep the reader busy while the graph is written. */
const [DOCUMENTS_PER_TASK, BYTES_PER_TASK] = [32, 2 ** 21];

/** The result for one document of an office file. `index` is its position in the file, from 1. */
export type OfficeOutcome = { index: number; origin?: Origin } & (
  | { document: ExtractedDocument & { pages: TextPage[] } & Pick<Publication, 'layout'>; error?: undefined }
  | { error: ErrorReport }
);

export interface OfficeReading {
  file: IdentifiedFile;
  name: string;
  /** From `countDocuments`. */
  count: number;
  isWanted?(index: number): boolean;
  signal?: AbortSignal;
}

/** The XML of one document, with its position from 1. */
export interface OfficePiece {
  index: number;
  bytes: Uint8Array;
}

/** What `readOfficeFile` needs from the pool of readers. */
interface OfficeReaders {
  read(documents: readonly OfficePiece[]): Promise<(Publication | { error: ErrorReport })[]>;
  /** Whether to start another task for a file that has this many running or not yet consumed. */
  haveRoom(tasks: number): boolean;
}

type Numbered = UnparsedDocument & { index: number };

async function* numberedPieces(file: IdentifiedFile, signal?: AbortSignal): AsyncGenerator<Numbered> {
  let index = 0;
  try {
    for await (const piece of unparsedDocumentsOf(file)) {
      signal?.throwIfAborted();
      yield { ...piece, index: ++index };
    }
  } catch (error) {
    throw toReadError(error);
  }
}

/**
 * A first pass, since each document's name and origin include the count. It also finds a damaged zip before any write.
 */
export async function countDocuments(file: IdentifiedFile, signal?: AbortSignal): Promise<number> {
  let count = 0;
  for await (const { index } of numberedPieces(file, signal)) count = index;
  if (count > 0) return count;
  throw new FactloomError('CORRUPT_FILE', 'The XML holds no patent. Download it again.');
}

async function* batchesOf({ file, count, isWanted, signal }: OfficeReading): AsyncGenerator<Numbered[]> {
  let [batch, bytes, last] = [[] as Numbered[], 0, 0];
  for await (const piece of numberedPieces(file, signal)) {
    if ((last = piece.index) > count) break;
    if (isWanted && !isWanted(piece.index)) continue;
    bytes += piece.error ? 0 : piece.bytes.length;
    if (batch.push(piece) < DOCUMENTS_PER_TASK && bytes < BYTES_PER_TASK) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (last !== count)
    throw new FactloomError('UNREADABLE_FILE', 'The file changed while it was being read. Read it again.');
  if (batch.length > 0) yield batch;
}

/** A document that crashes its reader fails the whole task, so each document of that task is then retried alone. */
async function readEach(readers: OfficeReaders, documents: OfficePiece[]): ReturnType<OfficeReaders['read']> {
  try {
    return documents.length > 0 ? await readers.read(documents) : [];
  } catch (error) {
    const report = reportOf(error);
    if (report.code !== 'READER_CRASHED' && report.code !== 'PAGE_TIMEOUT') throw error;
    if (documents.length === 1) return [{ error: report }];
    return (await Promise.all(documents.map((one) => readEach(readers, [one])))).flat();
  }
}

async function outcomesOf(
  readers: OfficeReaders,
  { file, name, count }: OfficeReading,
  batch: Numbered[],
): Promise<OfficeOutcome[]> {
  const read = await readEach(
    readers,
    batch.flatMap((piece) => (piece.error ? [] : [piece])),
  );
  return batch.map(({ index, error }) => {
    const origin = count > 1 ? { file: file.id, index, count, firstPage: 1 } : undefined;
    const [place, found] = [{ index, ...(origin && { origin }) }, error ? { error } : read.shift()!];
    if ('error' in found) return { ...place, error: found.error };
    const document = {
      id: documentId(file.id, index),
      name: documentName(name, origin),
      mediaType: file.mediaType,
      ...(origin && { origin }),
      ...found,
      pages: unpackOnDemand(found.pages),
    };
    return { ...place, document };
  });
}

/** The documents of an office file in order, in batches. A slow consumer holds the reading back. */
export async function* readOfficeFile(readers: OfficeReaders, reading: OfficeReading): AsyncGenerator<OfficeOutcome[]> {
  const started: Promise<OfficeOutcome[]>[] = [];
  for await (const batch of batchesOf(reading)) {
    const task = outcomesOf(readers, reading, batch);
    // Avoids an unhandled rejection. The error is thrown when the task is awaited, unless the consumer has left.
    task.catch(() => undefined);
    started.push(task);
    while (started.length > 0 && !readers.haveRoom(started.length)) yield await started.shift()!;
  }
  while (started.length > 0) yield await started.shift()!;
}
