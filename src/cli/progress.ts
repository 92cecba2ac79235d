import type { ErrorReport } from '../domain/errors.js';
import { groupedBy } from '../domain/grouped-by.js';
import type { RawPage } from '../domain/page.js';
import type { OnDocuments } from '../transfer/copy.js';
import { counted, warn } from './terminal.js';

const BAR_WIDTH = 24;
const REDRAW_MILLISECONDS = 100;
const ERASE_LINE = '\r\x1b[K';
/** Further files or pages with the same error are listed together in one line, at the end. */
const MAX_LINES_PER_ERROR = 3;

const lineOf = ({ code, message }: ErrorReport): string => `${code}: ${message}`;

/** Reports a run over many files on standard error: each failure, and a progress bar if that is a terminal. */
export class Progress {
  private failed = 0;
  /** Files that were read except for some pages. */
  private incomplete = 0;
  private finished = 0;
  private pages = 0;
  private drawnAt = 0;
  /** The fraction that has been read of each unfinished file. */
  private readonly readFractions = new Map<string, number>();
  /** The files and pages that each error message has occurred for. */
  private readonly places = new Map<string, string[]>();

  constructor(private readonly files: number) {}

  readonly onPage = (file: string, pageCount: number): void => {
    this.pages++;
    this.readFractions.set(file, (this.readFractions.get(file) ?? 0) + 1 / pageCount);
    if (Date.now() - this.drawnAt >= REDRAW_MILLISECONDS) this.draw();
  };

  /** The number of failures, counting files with unreadable pages. Any makes the exit status 1. */
  get problems(): number {
    return this.failed + this.incomplete;
  }

  /** Counts a file, and reports its failure or its unreadable pages. The bar is left erased, for other output. */
  finish(file: string, error: ErrorReport | undefined, pages: readonly Pick<RawPage, 'number' | 'error'>[] = []): void {
    this.finished++;
    this.readFractions.delete(file);
    this.erase();
    if (error) this.fail(file, error);
    const unreadable = pages.flatMap(({ number, error }) => (error ? { number, line: lineOf(error) } : []));
    if (!error && unreadable.length > 0) this.incomplete++;
    for (const [line, pagesWithError] of groupedBy(unreadable, ({ line }) => line))
      this.report(
        `${file}, page${pagesWithError.length > 1 ? 's' : ''} ${pagesWithError.map(({ number }) => number).join(', ')}`,
        line,
      );
  }

  /** Counts and reports a failed document of an office file, whose other documents are not affected. */
  failDocument(file: string, index: number, error: ErrorReport): void {
    this.erase();
    this.fail(`${file}, document ${index}`, error);
  }

  /** Erases the bar, and prints one line for each error that occurred too often to report singly. */
  end(): void {
    this.erase();
    for (const [line, places] of this.places) {
      const rest = places.slice(MAX_LINES_PER_ERROR);
      if (rest.length > 0) warn(`${rest.length} more: ${line} They are: ${rest.join('; ')}`);
    }
    this.places.clear();
  }

  /** Prints the last line. `done` says what became of the documents that did not fail. */
  summarise(done: string, skipped?: number): void {
    this.end();
    const others = skipped === undefined ? '' : `, ${counted(skipped, 'other file')} skipped`;
    const incomplete = this.incomplete > 0 ? ` ${counted(this.incomplete, 'file')} had unreadable pages.` : '';
    console.error(`${done}, ${this.failed} failed${others}.${incomplete}`);
  }

  draw(): void {
    if (!process.stderr.isTTY) return;
    this.drawnAt = Date.now();
    const done = [...this.readFractions.values()].reduce((sum, fraction) => sum + fraction, this.finished);
    const filled = Math.min(BAR_WIDTH, Math.round((BAR_WIDTH * done) / Math.max(1, this.files)));
    const line = `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${this.finished}/${counted(this.files, 'file')}, ${counted(this.pages, 'page')}`;
    process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }

  erase(): void {
    if (process.stderr.isTTY) process.stderr.write(ERASE_LINE);
  }

  private fail(place: string, error: ErrorReport): void {
    this.failed++;
    this.report(place, lineOf(error));
  }

  private report(place: string, line: string): void {
    const places = this.places.get(line) ?? [];
    this.places.set(line, places);
    if (places.push(place) <= MAX_LINES_PER_ERROR) warn(`${place}: ${line}`);
  }
}

/** Shows a progress bar while `copy` goes through `count` documents. */
export function withCopyProgress<T>(count: number, copy: (onDocuments: OnDocuments) => Promise<T>): Promise<T> {
  const progress = new Progress(count);
  return copy((documents) => {
    for (const { id, pages } of documents) {
      pages.forEach(() => progress.onPage(id, pages.length));
      progress.finish(id, undefined);
    }
    progress.draw();
  }).finally(() => progress.erase());
}
