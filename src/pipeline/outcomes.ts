import { type ErrorReport, FactloomError, reportOf } from '../domain/errors.js';
import type { Origin } from '../domain/fact.js';
import type { RawPage } from '../domain/page.js';
import { isOutage } from './retry.js';

/** A document of an office file that could not be read or stored. `index` is its position in the file, from 1. */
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
  /** How many of the added documents fit no class, if any. */
  withoutClass?: number;
  /** For an office file that was added in part: how many of `documents` were stored already. */
  known?: number;
  /** For an office file: the documents that failed. */
  failed?: FailedDocument[];
}

export const unreadablePages = (documents: readonly { pages: readonly RawPage[] }[]): Ingested['unreadable'] =>
  documents.flatMap(({ pages }) => pages.filter((page) => page.error).map(({ number, error }) => ({ number, error })));

export const countWithoutClass = (documents: readonly ({ class?: string | null } | null)[]): number =>
  documents.filter((document) => document && !document.class).length;

export interface Failure {
  file: string;
  /** Present if one document of an office file has failed, and not the whole file. */
  origin?: Origin;
  error: ErrorReport;
}

/** The result or the error of one file. */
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

/** As `inOrder`, but it throws once `ingest` gives up on an outage, which would fail every later file too. */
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
