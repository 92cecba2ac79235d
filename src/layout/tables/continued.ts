import { bottom } from '../../domain/box.js';
import type { Table } from '../../domain/table.js';

const SAYS_CONTINUED = /\bcont(?:inued|inuation|['’]?d|\.)|\(cont\)|fortsetzung|\(suite\)|续|続き/i;
/** Shares of the page's height. A continued table ends below the first, and resumes above the second. */
const [LOWEST_END, HIGHEST_START] = [0.7, 0.25];
/** The widths of one table's parts differ by less than this share of the page. */
const SAME_WIDTH = 0.02;

const folded = (text = ''): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export const headerText = ({ cells, headerRows }: Table): string =>
  folded(cells.flatMap(({ row, text }) => (row < headerRows ? text : [])).join(''));

export const columnCount = ({ cells }: Table): number =>
  cells.reduce((count, { column, columnSpan }) => Math.max(count, column + columnSpan), 0);

const captionOf = ({ title = '', subtitle = '' }: Table): string => `${title} ${subtitle}`;

function continues(before: Table, table: Table): boolean {
  const sameHeader = table.headerRows > 0 && headerText(table) === headerText(before);
  const sameColumns = columnCount(table) === columnCount(before);
  if (SAYS_CONTINUED.test(captionOf(table))) {
    // Some makers continue under the same title with another part, or other conditions.
    const known = new Set(captionOf(before).match(/\d+/g));
    const sameSubject = !before.title || (captionOf(table).match(/\d+/g) ?? []).every((number) => known.has(number));
    return sameSubject && (sameHeader || sameColumns);
  }
  if (bottom(before.box) < LOWEST_END || table.box.y > HIGHEST_START) return false;
  const sameTitle = folded(table.title) === folded(before.title) && folded(table.subtitle) === folded(before.subtitle);
  if (table.title !== undefined && !sameTitle) return false;
  const sameWidth = Math.abs(table.box.width - before.box.width) < SAME_WIDTH;
  return sameHeader || (table.headerRows === 0 && sameColumns && sameWidth);
}

/** Sets `continued` on each table that continues one from the previous page. Tables must be in page order. */
export function withContinuations<T extends Table>(tables: readonly T[]): T[] {
  return tables.map((table, index) => {
    const before = tables[index - 1];
    return before?.page === table.page - 1 && continues(before, table) ? { ...table, continued: true } : table;
  });
}
