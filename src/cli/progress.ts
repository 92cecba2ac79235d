import type { ErrorReport } from '../domain/errors.js';
import { groupedBy } from '../domain/grouped-by.js';
import type { RawPage } from '../domain/page.js';
import { counted } from './terminal.js';
import { printable } from '../domain/printable.js';

const BAR_WIDTH = 24;
const REDRAW_MILLISECONDS = 100;
const ERASE_LINE = '\r\x1b[K';
/** Further places with the same error share one line, at the end. */
const LINES_AN_ERROR = 3;

const lineOf = ({ code, message }: ErrorReport): string => `${code}: ${message}`;

/** Tells of a run over many files on standard error: a bar where that is a terminal, and each failure anywhere. */
export class Progress {
  private failed = 0;
  /** Files that were read but for some pages. */
  private incomplete = 0;
  private finished = 0;
  private pages = 0;
  private drawnAt = 0;
  /** The share that has been read of each unfinished file. */
  private readonly shares = new Map<string, number>();
  /** Where each error has occurred, by its line. */
  private readonly places = new Map<string, string[]>();

  constructor(private readonly files: number) {}

  readonly onPage = (file: string, pageCount: number): void => {
    this.pages++;
    this.shares.set(file, (this.shares.get(file) ?? 0) + 1 / pageCount);
    if (Date.now() - this.drawnAt >= REDRAW_MILLISECONDS) this.draw();
  };

  /** What makes the exit status 1. */
  get problems(): number {
    return this.failed + this.incomplete;
  }

  /** Counts a file, and reports its failure or its unreadable pages. The bar is left erased, for other output. */
  finish(file: string, error: ErrorReport | undefined, pages: readonly Pick<RawPage, 'number' | 'error'>[] = []): void {
    this.finished++;
    this.shares.delete(file);
    this.erase();
    if (error) this.fail(file, error);
    const unreadable = pages.flatMap(({ number, error }) => (error ? { number, line: lineOf(error) } : []));
    if (!error && unreadable.length > 0) this.incomplete++;
    for (const [line, alike] of groupedBy(unreadable, ({ line }) => line))
      this.report(`${file}, page${alike.length > 1 ? 's' : ''} ${alike.map(({ number }) => number).join(', ')}`, line);
  }

  /** Counts and reports one document of an office's file that failed alone. */
  failDocument(file: string, index: number, error: ErrorReport): void {
    this.erase();
    this.fail(`${file}, document ${index}`, error);
  }

  /** Erases the bar, and prints one line for each error whose places were held back. */
  end(): void {
    this.erase();
    for (const [line, places] of this.places) {
      const rest = places.slice(LINES_AN_ERROR);
      if (rest.length > 0) console.error(printable(`${rest.length} more: ${line} They are: ${rest.join('; ')}`));
    }
    this.places.clear();
  }

  /** `done` says what became of the documents that did not fail. */
  summarise(done: string, skipped?: number): void {
    this.end();
    const others = skipped === undefined ? '' : `, ${counted(skipped, 'other file')} skipped`;
    const flawed = this.incomplete > 0 ? ` ${counted(this.incomplete, 'file')} had unreadable pages.` : '';
    console.error(`${done}, ${this.failed} failed${others}.${flawed}`);
  }

  draw(): void {
    if (!process.stderr.isTTY) return;
    this.drawnAt = Date.now();
    const done = [...this.shares.values()].reduce((sum, share) => sum + share, this.finished);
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
    if (places.push(place) <= LINES_AN_ERROR) console.error(printable(`${place}: ${line}`));
  }
}
