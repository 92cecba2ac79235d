import { FactloomError } from '../../domain/errors.js';
import type { FileStore } from '../../pipeline/file-store.js';

/** This file exists from a restore's first write to its last. It holds the hash of the backup's graph. */
export const RESTORING_MARKER = '.restoring';

/** Throws during or after an unfinished restore, when a partial graph could be mistaken for a complete one. */
export async function checkNotRestoring(files: FileStore): Promise<void> {
  if (!(await files.has(RESTORING_MARKER))) return;
  throw new FactloomError(
    'CONFLICT',
    'A restore into this data has not finished. Wait for it, or run "factloom restore" with the same backup again.',
  );
}
