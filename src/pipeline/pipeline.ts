import { addAbortListener } from 'node:events';
import { availableParallelism, totalmem } from 'node:os';
import { basename } from 'node:path';
import type { DocumentGraph, DocumentState, StoredPage } from '../domain/document-graph.js';
import { FactloomError, reportOf } from '../domain/errors.js';
import type { ExtractedDocument } from '../domain/fact.js';
import { documentId, documentName } from '../domain/origin.js';
import type { RawPage } from '../domain/page.js';
import { packagePath } from '../domain/package-path.js';
import type { OcrOptions } from '../ingest/ocr/scan-reader.js';
import { isOfficeFile } from '../ingest/formats/office/signatures.js';
import { identify } from './files.js';
import {
  countDocuments,
  type OfficeOutcome,
  type OfficePiece,
  type OfficeReading,
  readOfficeFile,
} from './office-files.js';
import { upgradedPages } from './upgrade-pages.js';
import { inOrder, type Outcome } from './outcomes.js';
import { pack, type PackedPage, packTypeset, rawPage, type TextPage, unpack, unpackOnDemand } from './packed-page.js';
import type { IdentifiedFile, Tasks, TaskSettings } from './tasks.js';
import { WorkerPool } from './worker-pool.js';

export interface PipelineOptions {
  /** The number of reader processes. The default is one for each core, as far as memory allows. */
  jobs?: number;
  /** Take every document for this class instead of recognising it. */
  className?: string;
  /** Where the user's trained classes are. */
  classesFolder?: string;
  /** For PDFs that need one. */
  password?: string;
  ocr?: OcrOptions;
  /** A folder that `factloom train-handwriting` wrote, to use instead of the shipped model. */
  handwritingModel?: string;
  /** The seconds that one page may take. */
  pageTimeout?: number;
  /** Called for every page that has been read. */
  onPage?(file: string, pageCount: number): void;
}

export interface ReadDocument extends ExtractedDocument {
  pages: TextPage[];
}

/** What applies to one file alone. */
export interface FileOptions {
  className?: string;
  /** Its name, if not that of its path. */
  name?: string;
  /** Stops the work on it, which then fails with the signal's reason. */
  signal?: AbortSignal;
  onPage?(pageCount: number): void;
}

/** Some documents of a file. An office file gives one of these for each document, with `more` on all but the last. */
export type Extracted = Outcome<{ documents: ReadDocument[] }> & { more?: boolean };

const PAGE_TIMEOUT_SECONDS = 120;
/** What a reader may need for a large scan. */
const BYTES_PER_READER = 750e6;
/** Files begun for each reader, so that a slow one at the head of the line leaves no reader idle. */
const FILES_PER_READER = 8;
/** Splitting this many pages into documents gets the time limit of one page. */
const PAGES_DIVIDED_PER_TIMEOUT = 50;

/** An office file of up to this many documents is read ahead with other files. A larger one waits for its turn. */
const FEW_DOCUMENTS = 8;
/** Enough tasks of office files to leave no reader idle. */
const OFFICE_TASKS_PER_READER = 2;

function defaultJobs(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_PER_READER)));
}

const fileOfDocument = ({ id, name, mediaType }: DocumentState): IdentifiedFile => ({ id, path: name, mediaType });

/** Turns files into pages and facts, in reader processes. A failure is a FactloomError, and affects that file alone. */
export class Pipeline {
  /** How many files to work on at once. */
  readonly capacity: number;
  readonly readers: number;
  private readonly pool: WorkerPool<Tasks>;
  private officeTasks = 0;

  private constructor(private readonly options: PipelineOptions) {
    const { jobs = defaultJobs(), pageTimeout = PAGE_TIMEOUT_SECONDS, ocr = {}, password, classesFolder } = options;
    if (!Number.isInteger(jobs) || jobs < 1)
      throw new FactloomError('BAD_INPUT', 'The number of jobs must be a whole number from 1.');
    if (!(pageTimeout > 0 && pageTimeout <= 86_400)) {
      throw new FactloomError('BAD_INPUT', 'The page timeout must be above 0 and at most 86400 seconds.');
    }
    const settings: TaskSettings = { ocr, password, classesFolder, handwritingModel: options.handwritingModel };
    this.pool = new WorkerPool({
      script: packagePath('dist/pipeline/worker.js'),
      settings,
      size: jobs,
      seconds: pageTimeout,
    });
    this.readers = jobs;
    this.capacity = jobs * FILES_PER_READER;
  }

  static async open(options: PipelineOptions = {}): Promise<Pipeline> {
    const pipeline = new Pipeline(options);
    await pipeline.checkClass().catch(async (error: unknown) => {
      await pipeline.close();
      throw error;
    });
    return pipeline;
  }

  /** One file's pages, laid out, without extraction. */
  async read(path: string): Promise<TextPage[]> {
    return (await this.readPages(await identify(path))).map(unpack);
  }

  /** The pages of a file that have these numbers, before layout. */
  async readSome(file: IdentifiedFile, numbers: readonly number[]): Promise<RawPage[]> {
    return (await this.readPages(file, undefined, numbers)).map(rawPage);
  }

  /** A file's documents in order, each with its pages and facts. Pages unpack on first use. */
  async extract(path: string): Promise<ReadDocument[]> {
    return this.extractIdentified(await identify(path));
  }

  async extractIdentified(file: IdentifiedFile, options: FileOptions = {}): Promise<ReadDocument[]> {
    const { className = this.options.className, name = basename(file.path), signal, onPage } = options;
    signal?.throwIfAborted();
    if (isOfficeFile(file)) return this.extractWholeOffice(file, options);
    const listener = signal && addAbortListener(signal, () => this.pool.cancel(file, signal.reason as Error));
    try {
      const pages = await this.readPages(file, onPage);
      return await this.extractEach(file, name, (await this.divide(file, pages, className)) ?? [pages], className);
    } finally {
      listener?.[Symbol.dispose]();
    }
  }

  /**
   * The documents of an office file in order, in batches. For `onPage`, each counts as one page of `count`. With
   * `onlyToStore`, a document has its `layout` row ready for the store, and no pages.
   */
  async *extractOffice(
    file: IdentifiedFile,
    count: number,
    options: FileOptions & Pick<OfficeReading, 'isWanted'> & { onlyToStore?: boolean } = {},
  ): AsyncGenerator<OfficeOutcome[]> {
    const { className = this.options.className, name = basename(file.path), signal, isWanted, onPage } = options;
    const most = this.readers * OFFICE_TASKS_PER_READER;
    const readers = {
      haveRoom: (tasks: number) => tasks <= most && this.officeTasks <= most,
      read: (pieces: readonly OfficePiece[]) => {
        const documents = pieces.map(({ bytes }) => bytes);
        const storedAs = options.onlyToStore ? pieces.map(({ index }) => documentId(file.id, index)) : undefined;
        this.officeTasks++;
        // Each task is a group of its own, so that its failure drops no other.
        const task = this.pool.run(documents, 'readPublications', { file, documents, storedAs, className });
        return task.finally(() => this.officeTasks--);
      },
    };
    for await (const outcomes of readOfficeFile(readers, { file, name, count, isWanted, signal })) {
      signal?.throwIfAborted();
      for (let left = outcomes.length; left > 0; left--) {
        this.options.onPage?.(file.path, count);
        onPage?.(count);
      }
      yield outcomes;
    }
  }

  /** Lays out and extracts a document again from its stored pages. Without `className`, its class is recognised. */
  async extractStored(state: DocumentState, stored: readonly StoredPage[], className?: string): Promise<ReadDocument> {
    const file = fileOfDocument(state);
    const pages = await this.layOutStored(file, upgradedPages(state, stored));
    const [document] = await this.extractEach(file, state.name, [pages], className);
    return document!;
  }

  /** Splits a file that was stored as one document. Returns undefined if it really is one. */
  async divideStored(stored: DocumentGraph, className?: string): Promise<ReadDocument[] | undefined> {
    const file = fileOfDocument(stored);
    const pages = await this.layOutStored(file, upgradedPages(stored, stored.pages));
    const documents = await this.divide(file, pages, className);
    return documents && this.extractEach(file, stored.name, documents, className);
  }

  /** A page as WebP, where its format has pixels. */
  picture(file: IdentifiedFile, number: number): Promise<Uint8Array | undefined> {
    return this.pool.run(file, 'picture', { file, number });
  }

  /** A copy of a locked PDF without its password. */
  unlock(file: IdentifiedFile, password: string): Promise<Uint8Array> {
    return this.pool.run(file, 'unlock', { file, password });
  }

  readAll(files: Iterable<string>): AsyncGenerator<Outcome<{ pages: TextPage[] }>> {
    return inOrder(files, this.capacity, async (file) => ({ pages: await this.read(file) }));
  }

  async *extractAll(files: Iterable<string>): AsyncGenerator<Extracted> {
    const begin = async (path: string): Promise<{ outcomes: Extracted[] | AsyncIterable<Extracted> }> => {
      const file = await identify(path);
      if (!isOfficeFile(file)) return { outcomes: [{ file: path, documents: await this.extractIdentified(file) }] };
      const count = await countDocuments(file);
      if (count > FEW_DOCUMENTS) return { outcomes: this.officeResults(file, count) };
      const outcomes: Extracted[] = [];
      for await (const outcome of this.officeResults(file, count)) outcomes.push(outcome);
      return { outcomes };
    };
    for await (const begun of inOrder(files, this.capacity, begin)) yield* begun.error ? [begun] : begun.outcomes;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async *officeResults(file: IdentifiedFile, count: number): AsyncGenerator<Extracted> {
    try {
      for await (const outcomes of this.extractOffice(file, count)) {
        for (const { index, origin, ...read } of outcomes) {
          const found = read.error ? { ...(origin && { origin }), error: read.error } : { documents: [read.document] };
          yield { file: file.path, ...found, ...(index < count && { more: true }) };
        }
      }
    } catch (error) {
      yield { file: file.path, error: reportOf(error) };
    }
  }

  /** For callers that want a file whole or not at all. */
  private async extractWholeOffice(file: IdentifiedFile, options: FileOptions): Promise<ReadDocument[]> {
    const documents: ReadDocument[] = [];
    for await (const outcomes of this.extractOffice(file, await countDocuments(file), options)) {
      for (const outcome of outcomes) {
        if (outcome.error) throw new FactloomError(outcome.error.code, outcome.error.message);
        documents.push(outcome.document);
      }
    }
    return documents;
  }

  private async checkClass(): Promise<void> {
    const { className } = this.options;
    if (className === undefined) return;
    const names = await this.pool.run(this, 'classNames', undefined);
    if (names.includes(className)) return;
    throw new FactloomError('NOT_FOUND', `There is no class "${className}". Choose one of: ${names.join(', ')}.`);
  }

  private layOutStored(file: IdentifiedFile, pages: readonly StoredPage[]): Promise<PackedPage[]> {
    return Promise.all(
      pages.map((page) =>
        page.typeset ? packTypeset(page) : this.pool.run(file, 'layOutPage', pack(page, page.text)),
      ),
    );
  }

  private divide(file: IdentifiedFile, pages: PackedPage[], className?: string): Promise<PackedPage[][] | undefined> {
    return this.pool.run(
      file,
      'divide',
      { file, pages, className },
      Math.ceil(pages.length / PAGES_DIVIDED_PER_TIMEOUT),
    );
  }

  private extractEach(
    file: IdentifiedFile,
    name: string,
    documents: PackedPage[][],
    className?: string,
  ): Promise<ReadDocument[]> {
    const count = documents.length;
    return Promise.all(
      documents.map(async (pages, i) => {
        const origin = count > 1 ? { file: file.id, index: i + 1, count, firstPage: pages[0]!.head.number } : undefined;
        return {
          id: documentId(file.id, i + 1),
          name: documentName(name, origin),
          mediaType: file.mediaType,
          ...(origin && { origin }),
          pages: unpackOnDemand(pages),
          ...(await this.pool.run(file, 'extract', { file, pages, className })),
        };
      }),
    );
  }

  private async readPages(
    file: IdentifiedFile,
    onPage?: FileOptions['onPage'],
    numbers?: readonly number[],
  ): Promise<PackedPage[]> {
    const pageCount = await this.pool.run(file, 'countPages', file);
    const pages = await Promise.all(
      (numbers ?? Array.from({ length: pageCount }, (_, index) => index + 1)).map(async (number) => {
        const page = await this.pool.run(file, 'readPage', { file, number });
        this.options.onPage?.(file.path, pageCount);
        onPage?.(pageCount);
        return page;
      }),
    );
    const { error } = pages[0]!.head;
    // The text around an illegible picture is sound.
    const isLost = ({ head }: PackedPage): boolean =>
      head.error !== undefined && head.error.code !== 'ILLEGIBLE_PICTURE';
    if (error && pages.every(isLost)) throw new FactloomError(error.code, error.message);
    return pages;
  }
}
