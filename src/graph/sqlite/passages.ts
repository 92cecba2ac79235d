import { SEARCH_KINDS, type SearchKind } from '../queries.js';
import type { Connection } from './connection.js';

/** A passage's row id is its source's serial times this, plus its place in SEARCH_KINDS. */
export const KIND_SLOTS = 4;

/**
 * The full-text index as one transaction writes it. FTS5 starts a new segment whenever row ids go down or another
 * statement comes between, so additions are held back and made together, in order.
 */
export class Passages {
  private added: [id: number, terms: string][] = [];

  constructor(private readonly db: Connection) {}

  add(kind: SearchKind, serial: number, terms: string): void {
    this.added.push([serial * KIND_SLOTS + SEARCH_KINDS.indexOf(kind), terms]);
  }

  /** `source` is the FROM and WHERE that give the serials. */
  remove(kind: SearchKind, source: string, values: Record<string, unknown>): void {
    this.flush();
    const id = `serial * ${KIND_SLOTS} + ${SEARCH_KINDS.indexOf(kind)}`;
    this.db.run(`DELETE FROM passage WHERE rowid IN (SELECT ${id} ${source})`, values);
  }

  flush(): void {
    if (this.added.length === 0) return;
    const rows = JSON.stringify(this.added.sort(([a], [b]) => a - b));
    this.added = [];
    this.db.run('INSERT INTO passage (rowid, terms) SELECT value ->> 0, value ->> 1 FROM json_each($rows)', { rows });
  }
}
