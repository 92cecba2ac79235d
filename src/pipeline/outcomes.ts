import { type ErrorReport, FactloomError, reportOf } from '../domain/errors.js';
import type { Origin } from '../domain/fact.js';
import type { RawPage } from '../domain/page.js';
import { isOutage } from './retry.js';

/** A document of an office's file that could not be read or stored. `index` is its place in the file, from 1. */
export interface FailedDocument {
  index: number;
  error: ErrorReport;
}

export interface Ingested {
  /** The file's hash, which is the id of its first document. */
  id: string;
  /** The ids of its documents in order, where it holds several. */
  documents?: string[];
  /** False where the graph held these bytes already, under whatever name. */
  added: boolean;
  /** The pages that were stored with an error in place of their text. */
  unreadable: Pick<RawPage, 'number' | 'error'>[];
  /** Of an office's file that was added in part: how many of `documents` were stored already. */
  known?: number;
  /** Of an office's file: the documents that are left out. */
  failed?: FailedDocument[];
}

export const unreadablePages = (documents: readonly { pages: readonly RawPage[] }[]): Ingested['unreadable'] =>
  documents.flatMap(({ pages }) => pages.filter((page) => page.error).map(({ number, error }) => ({ number, error })));

export interface Failure {
  file: string;
  /** Present where one document of an office's file has failed, and not the file. */
  origin?: Origin;
  error: ErrorReport;
}

/** What became of one file. */
export type Outcome<T> = ({ file: string; error?: undefined } & T) | Failure;

/** Works on up to `ahead` files at once and yields their outcomes in order. A slow consumer holds the work back. */
export async function* inOrder<T extends object>(
  files: Iterable<string>,
  ahead: number,
  work: (file: string) => Promise<T>,
): AsyncGenerator<Outcome<T>> {
  const started: Promise<Outcome<T>>[] = [];
  for (const file of files) {
    started.push(
      work(file).then(
        (result) => ({ file, ...result }),
        (error: unknown) => ({ file, error: reportOf(error) }),
      ),
    );
    if (started.length >= ahead) yield await started.shift()!;
  }
  while (started.length > 0) yield await started.shift()!;
}

/** As `inOrder`, but an outage that `ingest` has given up on ends the run, since it would fail every later file. */
export async function* ingestInOrder(
  files: Iterable<string>,
  ahead: number,
  ingest: (file: string) => Promise<Ingested>,
): AsyncGenerator<Outcome<Ingested>> {
  for await (const outcome of inOrder(files, ahead, ingest)) {
    const error =
      outcome.error &&
      new FactloomError(outcome.error.code, `${outcome.error.message} Ingest the files again to go on.`);
    if (isOutage(error)) throw error;
    yield outcome;
  }
}
