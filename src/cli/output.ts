import { once } from 'node:events';
import { writeAtomically } from '../domain/atomic-write.js';
import { FactloomError } from '../domain/errors.js';
import { printable } from '../domain/printable.js';

type Pieces = AsyncIterable<string> | Iterable<string>;

/** What the system's refusal to write means to the user. Any other error stays as it is. */
export function writeFailure(path: string, cause: unknown): unknown {
  const { syscall, code } = cause as NodeJS.ErrnoException;
  if (!syscall) return cause;
  const message = `${path} cannot be written (${code}). Check its folder, space and permissions.`;
  return new FactloomError('WRITE_FAILED', message, { cause });
}

/** A write that fails leaves the file as it was. */
export async function writeWhole(file: string, pieces: Pieces, mode?: number): Promise<void> {
  await writeAtomically(file, pieces, mode).catch((cause: unknown) => {
    throw writeFailure(file, cause);
  });
}

/** Writes to standard output, and keeps a document's control characters from a terminal. */
export async function printWhole(pieces: Pieces): Promise<void> {
  for await (const piece of pieces) {
    const text = process.stdout.isTTY ? piece.split(/\r?\n/).map(printable).join('\n') : piece;
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  }
}
