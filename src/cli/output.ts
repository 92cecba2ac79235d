import { writeAtomically } from '../domain/atomic-write.js';
import { FactloomError } from '../domain/errors.js';
import { printable } from '../domain/printable.js';
import { print } from './terminal.js';

type Chunks = AsyncIterable<string> | Iterable<string>;

/** Turns a file system error into WRITE_FAILED. Any other error is returned as it is. */
export function toWriteError(path: string, cause: unknown): unknown {
  const { syscall, code } = cause as NodeJS.ErrnoException;
  if (!syscall) return cause;
  const message = `${path} cannot be written (${code}). Check its folder, space and permissions.`;
  return new FactloomError('WRITE_FAILED', message, { cause });
}

/**
 * Replaces a file atomically, so that a failure leaves it as it was. Without a file it writes to standard output, and
 * escapes control characters if that is a terminal.
 */
export async function writeOutput(file: string | undefined, chunks: Chunks, mode?: number): Promise<void> {
  if (file)
    return writeAtomically(file, chunks, mode).catch((cause: unknown) => {
      throw toWriteError(file, cause);
    });
  for await (const chunk of chunks)
    await print(process.stdout.isTTY ? chunk.split(/\r?\n/).map(printable).join('\n') : chunk);
}
