import type { Connection } from './connection.js';
import { createSheetIndex } from './sheet-index.js';

export async function migrateToFormat3(db: Connection): Promise<void> {
  // Makes every write of a format 2 program that is still running fail. It would not update the new indexes.
  db.exec('ALTER TABLE tallies RENAME TO totals');
  createSheetIndex(db);
  // A page's row is large. Without this index, counting the documents that have a word would read one per match.
  db.exec('CREATE INDEX page_owner ON page (serial, document)');
}
