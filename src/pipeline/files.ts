import { createHash } from 'node:crypto';
import { createReadStream, type Stats } from 'node:fs';
import { open, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { FactloomError } from '../domain/errors.js';
import { decodeFileName, namesIn, toFsPath, pathsMatchingArgument } from '../ingest/file-names.js';
import { detectFormat, HEAD_BYTES, isDocument, maxBytesOf } from '../ingest/formats/formats.js';
import { checkFileSize } from '../ingest/limits.js';
import type { IdentifiedFile } from './tasks.js';

interface FoundFiles {
  /** Documents, and paths that cannot be read. Those fail later, each with its own error. */
  files: string[];
  /** How many files in the folders are not documents. */
  skipped: number;
}

async function readHead(path: string): Promise<Buffer> {
  const file = await open(toFsPath(path));
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

export interface Entry {
  path: string;
  /** The user gave this path itself, and not just a folder above it. */
  named: boolean;
  /** Absent if `stat` failed. */
  stats?: Stats;
}

/**
 * Factloom's own entries in a data folder, which are never ingested. The uploads may have been cancelled, and opening
 * and closing a database's file would release this process's locks on it.
 */
const OWN_DATA = /^((graph|jobs-\w+)\.db.*|originals|held-by-neo4j|uploads|scratch|bucket|classes|neo4j)$/;

/**
 * Every entry in or below `paths` that is not a folder, once, sorted by name within a folder. It skips hidden entries,
 * and Factloom's own in the folder `data`.
 */
export async function* walkPaths(paths: readonly string[], data?: string): AsyncGenerator<Entry> {
  const seen = new Set<string>();
  const dataFolder = data && (await realpath(data).catch(() => undefined));

  async function* visit(path: string, named: boolean): AsyncGenerator<Entry> {
    try {
      const [real, stats] = await Promise.all([
        realpath(toFsPath(path), 'buffer').then(decodeFileName),
        stat(toFsPath(path)),
      ]);
      // Also ends a loop of links.
      if (seen.has(real)) return;
      seen.add(real);
      if (!stats.isDirectory()) return yield { path, named, stats };
      const isSkipped = (name: string) => name.startsWith('.') || (real === dataFolder && OWN_DATA.test(name));
      const names = (await namesIn(path)).filter((name) => !isSkipped(name)).sort();
      for (const name of names) yield* visit(join(path, name), false);
    } catch {
      yield { path, named };
    }
  }
  for (const given of paths) for (const path of await pathsMatchingArgument(given)) yield* visit(path, true);
}

/** True for a document, and for an entry that cannot be read, so that its error is reported. */
export async function shouldRead({ path, named, stats }: Entry): Promise<boolean> {
  if (named || !stats) return true;
  return (
    stats.isFile() &&
    readHead(path)
      .then((head) => isDocument(path, head))
      .catch(() => true)
  );
}

export async function findDocuments(paths: readonly string[], data?: string): Promise<FoundFiles> {
  const found: FoundFiles = { files: [], skipped: 0 };
  for await (const entry of walkPaths(paths, data)) {
    if (await shouldRead(entry)) found.files.push(entry.path);
    else found.skipped++;
  }
  return found;
}

export function toReadError(error: unknown): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall) return error;
  if (code === 'ENOENT') return new FactloomError('NOT_FOUND', 'There is no such file or folder. Check the path.');
  return new FactloomError('UNREADABLE_FILE', `It cannot be read (${code}). Check the path and its permissions.`);
}

/** The SHA-256 of a file, which is its document's id. With `bytes`, that of its beginning. */
export async function hashFile(path: string, bytes = Infinity): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(toFsPath(path), { highWaterMark: 2 ** 18, end: bytes - 1 }))
    hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** A file's type and id. Throws if it is not a document. */
export async function identify(path: string, name = path): Promise<IdentifiedFile> {
  try {
    const entry = await stat(toFsPath(path));
    if (entry.isDirectory()) await namesIn(path);
    if (!entry.isFile())
      throw new FactloomError('UNREADABLE_FILE', 'It is not a regular file. Save the document to a file first.');
    // An empty file has no format.
    if (entry.size === 0) checkFileSize(entry.size);
    const format = await detectFormat(name, await readHead(path), path);
    checkFileSize(entry.size, maxBytesOf(format));
    return { path, mediaType: format.mediaType, id: await hashFile(path) };
  } catch (error) {
    throw toReadError(error);
  }
}
