import { unavailable } from '../outages.js';

/** SQLite's primary result codes. */
export const BUSY = 5;
export const INTERRUPTED = 9;

export const NOT_WRITABLE = 'Make the data folder and its files writable, or choose another with --data.';
const LOCKED = 'Another process is holding it. Try again when that has finished.';

/** Advice for failures of the file or the disk, by result code. Any other code means a bad statement or bad values. */
const REMEDIES: Record<number, string> = {
  3: NOT_WRITABLE,
  [BUSY]: LOCKED,
  8: NOT_WRITABLE,
  10: 'Check that the disk has room and is sound.',
  11: 'Restore it from a backup, or ingest into a new data folder.',
  13: 'Free some disk space and try again.',
  14: NOT_WRITABLE,
  15: LOCKED,
  26: 'Move that file away, or choose another data folder with --data.',
};

/** Takes libsql's error, or ours that wraps it. The low byte of an extended code is the primary code. */
export function resultCode(error: unknown): number {
  const { rawCode = 0 } = ((error as Error).cause ?? error) as { rawCode?: number };
  return rawCode & 0xff;
}

export const unusableDatabase = (file: string, cause: unknown, remedy: string): Error =>
  unavailable(`The database ${file} cannot be used: ${(cause as Error).message}. ${remedy}`, cause);

export function explainError(error: unknown, file: string): unknown {
  const remedy = REMEDIES[resultCode(error)];
  return remedy ? unusableDatabase(file, error, remedy) : error;
}

/** libsql would abort the process on a call to a closed connection. */
export const closedDatabase = (file: string): Error =>
  unavailable(`The database ${file} has been closed. Open it again.`);
