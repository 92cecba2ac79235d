import { unavailable } from '../outages.js';

/** SQLite's primary result codes. */
export const BUSY = 5;
export const INTERRUPTED = 9;

export const NOT_WRITABLE = 'Make the data folder and its files writable, or choose another with --data.';
const HELD = 'Another process is holding it. Try again when that has finished.';

/** The failures of a file or a disk, by result code. Any other is the fault of a statement or of its values. */
const REMEDIES: Record<number, string> = {
  3: NOT_WRITABLE,
  [BUSY]: HELD,
  8: NOT_WRITABLE,
  10: 'Check that the disk has room and is sound.',
  11: 'Restore it from a backup, or ingest into a new data folder.',
  13: 'Free some disk space and try again.',
  14: NOT_WRITABLE,
  15: HELD,
  26: 'Move that file away, or choose another data folder with --data.',
};

/** Takes libsql's error or the one that explains it. The low byte of an extended code is the primary one. */
export function resultCode(error: unknown): number {
  const { rawCode = 0 } = ((error as Error).cause ?? error) as { rawCode?: number };
  return rawCode & 0xff;
}

export const unusable = (file: string, cause: unknown, remedy: string): Error =>
  unavailable(`The database ${file} cannot be used: ${(cause as Error).message}. ${remedy}`, cause);

export function explained(error: unknown, file: string): unknown {
  const remedy = REMEDIES[resultCode(error)];
  return remedy ? unusable(file, error, remedy) : error;
}

/** libsql would end the process over a call on a closed connection. */
export const closed = (file: string): Error => unavailable(`The database ${file} has been closed. Open it again.`);
