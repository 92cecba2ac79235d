import { readFile } from 'node:fs/promises';
import { FactloomError } from '../../../domain/errors.js';

const BYTE_ORDER_MARKS = { 'utf-8': 'efbbbf', 'utf-16le': 'fffe', 'utf-16be': 'feff' };

/** The encoding that a byte order mark declares. */
export const encodingOf = (bytes: Buffer): string | undefined =>
  Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => bytes.toString('hex', 0, 3).startsWith(mark))?.[0];

/** A file's text, in the encoding that it declares, else UTF-8. None is guessed: a wrong guess turns µ into something else. */
export async function readText(path: string): Promise<string> {
  const bytes = await readFile(path);
  const declared = /^\s*<.*?(?:encoding|charset)=["']?([\w-]+)/is.exec(bytes.toString('latin1', 0, 1024))?.[1];
  const encoding = encodingOf(bytes) ?? declared ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new FactloomError(
      'UNSUPPORTED_FORMAT',
      `The text is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`,
      { cause },
    );
  }
}
