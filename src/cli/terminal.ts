import { once } from 'node:events';
import { printable } from '../domain/printable.js';

/** Writes to standard output, and waits if the reader of the pipe is behind. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Prints one line. Control characters in it, as from a document or a file name, are escaped. */
export const printLine = (line: string): Promise<void> => print(`${printable(line)}\n`);

/** The same for one line on standard error. */
export const warn = (line: string): void => console.error(printable(line));

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

const MAX_FILES_NAMED = 3;

/** Names the documents that training or evaluation does not use, so that a misnamed truth file is noticed. */
export function warnLeftOut(files: readonly string[], reason: string): void {
  if (!files.length) return;
  const names = files.slice(0, MAX_FILES_NAMED).join(', ') + (files.length > MAX_FILES_NAMED ? ', …' : '');
  warn(`Left out ${counted(files.length, 'document')} ${reason}: ${names}`);
}
