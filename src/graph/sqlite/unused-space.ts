import type { Connection } from './connection.js';

/*
 * `secure_delete` overwrites a deleted row. But after SQLite has repacked a page, an older copy of the row can remain
 * in the page's unallocated middle, even when the row has moved to another page. This file zeroes that space. The
 * layout is in https://www.sqlite.org/fileformat2.html, section 1.6.
 */

/** The size of a b-tree page's header, by its first byte. */
const PAGE_HEADER_BYTES: Record<number, number> = { 2: 12, 5: 12, 10: 8, 13: 8 };
const ZEROS = Buffer.alloc(2 ** 16);

/**
 * Whether the first byte reliably identifies b-tree pages. Overflow and freelist trunk pages start with a page number,
 * whose first byte is below 2 in a file of this size. Pointer maps could be mistaken, but exist only with auto_vacuum.
 * A freelist leaf can start with anything, but SQLite never reads one.
 */
const PAGE_TYPES_ARE_CERTAIN = `SELECT page_count < 1 << 25 AND auto_vacuum = 0 AS result FROM pragma_page_count, pragma_auto_vacuum`;

const PAGES = 'SELECT pgno, data FROM json_each($some) CROSS JOIN sqlite_dbpage ON pgno = value';
const PAGES_PER_READ = 256;

/** The bytes between a b-tree page's cell pointers and its cells. Other pages have none. */
function unallocated(page: Buffer): Buffer {
  const header = PAGE_HEADER_BYTES[page[0]!];
  if (header === undefined) return page.subarray(0, 0);
  return page.subarray(header + 2 * page.readUInt16BE(3), page.readUInt16BE(5) || page.length);
}

export function hasLeftoverData(page: Buffer): boolean {
  const space = unallocated(page);
  return !space.equals(ZEROS.subarray(0, space.length));
}

/**
 * Call it inside a write transaction. Each page is read and written through SQLite, so the change is locked and logged
 * like any other, and a number that is outdated or wrong does no harm.
 */
export function clearUnusedSpace(db: Connection, numbers: readonly number[]): void {
  if (!db.result<number>(PAGE_TYPES_ARE_CERTAIN)) return;
  for (let start = 0; start < numbers.length; start += PAGES_PER_READ) {
    const some = JSON.stringify(numbers.slice(start, start + PAGES_PER_READ));
    for (const { pgno, data } of db.all<{ pgno: number; data: ArrayBuffer }>(PAGES, { some })) {
      const page = Buffer.from(data);
      if (!hasLeftoverData(page)) continue;
      unallocated(page).fill(0);
      db.run('UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?', [page, pgno]);
    }
  }
}
