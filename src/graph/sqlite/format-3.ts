import type { Connection } from './connection.js';
import { createSheetIndex } from './sheet-index.js';

export async function migrateToFormat3(db: Connection): Promise<void> {
  createSheetIndex(db);
}
