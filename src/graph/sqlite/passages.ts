import { mapInSlices } from '../../domain/time-slices.js';
import { SEARCH_KINDS, type SearchKind } from '../../search/terms.js';
import type { Connection } from './connection.js';
import { replaceKeysOf } from './fts-page-keys.js';

/** Each kind has a range of row ids, so FTS5 can skip the others. Within it, a passage has its source's serial. */
export const ROWS_PER_KIND = 2 ** 40;
/** Erasing the words of this many pages takes about a tenth of a second. */
const ERASED_AT_ONCE = 16;

export const firstRowOf = (kind: SearchKind): number => SEARCH_KINDS.indexOf(kind) * ROWS_PER_KIND;
const rowOf = (kind: SearchKind, serial: number): number => firstRowOf(kind) + serial;

/**
 * Buffers one transaction's changes to the full-text index. FTS5 starts a new segment whenever row ids go down or
 * another statement runs in between, so additions are made together at the end, in order.
 */
export class Passages {
  private readonly added = new Map<number, string>();
  private readonly removed: number[] = [];

  constructor(private readonly db: Connection) {}

  add(kind: SearchKind, serial: number, terms: string): void {
    this.added.set(rowOf(kind, serial), terms);
  }

  /** Whether the passage with this serial has exactly these terms. */
  has(kind: SearchKind, serial: number, terms: string): boolean {
    const id = rowOf(kind, serial);
    if (this.added.has(id)) return this.added.get(id) === terms;
    const query = 'SELECT 1 FROM passage WHERE rowid = $id AND terms = $terms';
    return this.db.all(query, { id, terms }).length > 0;
  }

  /** `source` is the FROM and WHERE that give the serials. */
  remove(kind: SearchKind, source: string, values: Record<string, unknown>): void {
    const query = `SELECT ${firstRowOf(kind)} + serial AS id ${source}`;
    for (const { id } of this.db.all<{ id: number }>(query, values)) if (!this.added.delete(id)) this.removed.push(id);
  }

  /** Erasing the words of removed passages is slow, so it runs in time slices. */
  async flush(): Promise<void> {
    const removed = this.removed.splice(0);
    const terms = new Set<string>();
    await mapInSlices([...removed.entries()], ([at, id]) => {
      const [own] = this.db.all<{ terms: string }>('SELECT terms FROM passage WHERE rowid = $id', { id });
      for (const term of own?.terms.split(' ') ?? []) terms.add(term);
      this.db.run('DELETE FROM passage WHERE rowid = $id', { id });
      if ((at + 1) % ERASED_AT_ONCE !== 0 && at + 1 < removed.length) return;
      // FTS5 would defer the erasing for hundreds of pages. A savepoint makes it write now.
      this.db.exec('SAVEPOINT erased; RELEASE erased');
      replaceKeysOf(this.db, terms);
      terms.clear();
    });
    if (this.added.size === 0) return;
    const rows = JSON.stringify([...this.added].sort(([a], [b]) => a - b));
    this.added.clear();
    this.db.run('INSERT INTO passage (rowid, terms) SELECT value ->> 0, value ->> 1 FROM json_each($rows)', { rows });
  }
}
