// The package write-file-atomic is no substitute. It takes no stream, and it ignores a short write, so on a disk that
// fills up it renames a truncated file into place.
import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';

export const OWNER_ONLY_FILE = 0o600;
const OWNER_ONLY_FOLDER = 0o700;

type Piece = string | NodeJS.TypedArray;

/** Writes a temporary file, flushes it and renames it, so that a reader finds all of the old file or all of the new. */
export async function writeAtomically(
  path: string,
  pieces: Iterable<Piece> | AsyncIterable<Piece>,
  mode?: number,
): Promise<void> {
  const partial = `${path}.${randomBytes(4).toString('hex')}.partial`;
  try {
    await pipeline(pieces, createWriteStream(partial, { mode, flush: true }));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw error;
  }
}

/** Runs `create`, and again after making the folder of `path` if that is missing. Returns the topmost new folder. */
export async function withFolderOf(path: string, create: () => Promise<void>): Promise<string | undefined> {
  try {
    return void (await create());
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    const created = await mkdir(dirname(path), { recursive: true, mode: OWNER_ONLY_FOLDER });
    await create();
    return created;
  }
}

/** As `withFolderOf`, and then flushes the folders that changed: only then does a new name survive a power cut. */
export async function createDurably(path: string, create: () => Promise<void>): Promise<void> {
  const topmost = (await withFolderOf(path, create)) ?? path;
  // Windows cannot open a folder to flush it.
  if (process.platform === 'win32') return;
  for (let entry = path; entry.length >= topmost.length; entry = dirname(entry)) {
    const folder = await open(dirname(entry));
    await folder.sync().finally(() => folder.close());
  }
}
