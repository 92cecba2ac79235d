import { isUtf8 } from 'node:buffer';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

// A Linux file name is any bytes, and old archives hold Latin-1 names. Node decodes a byte that is not UTF-8 as U+FFFD,
// after which the file cannot be opened. We keep such a byte as a lone surrogate instead, as Python does (PEP 383).
const ESCAPE = 0xdc00;
const ESCAPED = /([\udc80-\udcff])/u;
const REPLACED = '\ufffd';

/** Decodes a name or a path so that `toFsPath` can restore its exact bytes. */
export const decodeFileName = (bytes: Buffer): string =>
  isUtf8(bytes)
    ? bytes.toString()
    : String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : ESCAPE + byte)));

/** The path to pass to `node:fs`. Windows names files in UTF-16, so a lone surrogate needs no translation there. */
export function toFsPath(path: string): string | Buffer {
  if (!ESCAPED.test(path) || process.platform === 'win32') return path;
  return Buffer.concat(
    path.split(ESCAPED).map((part, i) => (i % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE) : Buffer.from(part))),
  );
}

/** A file's name as text that can be stored and shown. */
export const displayNameOf = (path: string): string => toFsPath(basename(path)).toString();

export const namesIn = async (folder: string): Promise<string[]> =>
  (await readdir(toFsPath(folder), 'buffer')).map(decodeFileName);

/** The files that a command-line path may refer to. Node has already replaced its invalid bytes with U+FFFD. */
export async function pathsMatchingArgument(path: string): Promise<string[]> {
  if (!path.includes(REPLACED)) return [path];
  const [name, meant] = [basename(path), [] as string[]];
  for (const folder of await pathsMatchingArgument(dirname(path))) {
    const names = name.includes(REPLACED) ? await namesIn(folder).catch(() => []) : [name];
    for (const other of names.sort()) if (displayNameOf(other) === name) meant.push(join(folder, other));
  }
  return meant.length > 0 ? meant : [path];
}
