import { checkPageCount, MAX_PAGES } from '../../limits.js';

/** Without form feeds a page ends here, so that none grows without bound. */
const ROWS_A_PAGE = 120;
/** A paragraph saved as one line is wrapped, at a width that no table reaches. */
const ROW = /.{1,240}(?:\s|$)|.{240}/gu;
/** Control characters, such as the one with which DOS ends a file. */
const CONTROL = /[^\P{Cc}\s]/gu;
const PRINT = /\S/;
const EMPTY_ROWS = /^[ \t\r\n]*[\r\n]/;
/** A line may end in CR CR LF, from being converted for Windows twice. */
const LINE = /([^\f\r\n]*)(\r{1,2}\n|[\f\r\n]|$)/g;
/** A row's end is certain once this many characters follow its start. */
const LOOKAHEAD = 1024;

/** Breaks streamed text into rows and pages. Without `keepsRows` it only counts them, in constant memory. */
export class Paginator {
  private pages: string[][] = [[]];
  private rowsOnPage = 0;
  /** The last row with print. The blank ones that end a text are no part of it. */
  private last = { page: 0, row: -1 };
  /** Whether anything but empty rows has been seen. */
  private begun = false;
  /** Text held back because the next piece may change it: an unfinished line, or a letter before its accent. */
  private rest = '';

  constructor(private readonly keepsRows: boolean) {}

  add(piece: string, isLast = false): void {
    let text = (this.rest + piece).normalize('NFC').replace(CONTROL, ' ');
    if (!this.begun) text = this.withoutEmptyRows(text);
    // Blank pages beyond the limit count only if print follows them.
    if (this.pages.length > MAX_PAGES && !PRINT.test(text)) text = '';
    const returns = isLast ? '' : /\r{0,2}$/.exec(text.slice(-2))![0];
    for (const { 1: line = '', 2: end } of text.slice(0, text.length - returns.length).matchAll(LINE)) {
      if (!end && !isLast) {
        this.rest = this.addStart(line) + returns;
        return;
      }
      for (const row of line.match(ROW) ?? (end && end !== '\f' ? [''] : [])) this.addRow(row);
      if (end === '\f') this.addPage();
    }
  }

  end(): string[][] {
    this.add('', true);
    const pages = this.pages.slice(0, this.last.page + 1);
    const rows = pages.pop()!.slice(0, this.last.row + 1);
    return [...pages, rows.map((row, index) => (index === this.last.row ? row.trimEnd() : row))];
  }

  private withoutEmptyRows(text: string): string {
    this.begun = /[^ \t\r\n]/.test(text);
    if (!EMPTY_ROWS.test(text)) return text;
    this.pages = [[]];
    this.rowsOnPage = 0;
    return text.replace(EMPTY_ROWS, '');
  }

  /** Adds the rows of an unfinished line that can no longer change, and returns the remainder. */
  private addStart(line: string): string {
    const uncertain = Math.max(0, line.length - LOOKAHEAD);
    let taken = 0;
    for (const { 0: row, index } of line.matchAll(ROW)) {
      if (index >= uncertain) break;
      this.addRow(row);
      taken = index + row.length;
    }
    return line.slice(Math.max(taken, uncertain));
  }

  private addRow(row: string): void {
    if (this.rowsOnPage === ROWS_A_PAGE) this.addPage();
    if (this.keepsRows) this.pages.at(-1)!.push(row);
    if (PRINT.test(row)) {
      checkPageCount(this.pages.length);
      this.last = { page: this.pages.length - 1, row: this.rowsOnPage };
    }
    this.rowsOnPage++;
  }

  private addPage(): void {
    this.pages.push([]);
    this.rowsOnPage = 0;
  }
}
