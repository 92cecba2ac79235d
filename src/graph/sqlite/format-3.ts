import type { Connection } from './connection.js';
import { createSheetIndex } from './sheet-index.js';

export async function migrateToFormat3(db: Connection): Promise<void> {
  // A program of format 2 that is still running would write past the new indexes. Each of its writes reads this table.
  db.exec('ALTER TABLE tallies RENAME TO totals');
  createSheetIndex(db);
  // A page's row fills a page of the file, so counting the documents that have a word would read one for each match.
  db.exec('CREATE INDEX page_owner ON page (serial, document)');
}
