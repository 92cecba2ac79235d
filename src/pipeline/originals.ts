import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { FactloomError } from '../domain/errors.js';
import { hashFile } from './files.js';
import type { IdentifiedFile } from './tasks.js';

const OWNER_ONLY_FOLDER = 0o700;
const OWNER_ONLY_FILE = 0o600;

/** Where a document's own bytes are kept. Only a hash ever becomes a path. */
export function originalPath(data: string, id: string): string {
  if (!/^[\da-f]+$/.test(id))
    throw new FactloomError('BAD_INPUT', 'That is no document id. Ids are hexadecimal hashes.');
  return join(data, 'originals', id.slice(0, 2), id);
}

async function flush(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}

/** Removes the unfinished copies of a document, which a run leaves when it is interrupted. */
async function removePartials(target: string): Promise<void> {
  const folder = dirname(target);
  const names = existsSync(folder) ? await readdir(folder) : [];
  const partials = names.map((name) => join(folder, name)).filter((path) => path.startsWith(`${target}.`));
  await Promise.all(partials.map((path) => rm(path, { force: true })));
}

/** Copies a file into the data folder, whole and on disk, or not at all. */
export async function storeOriginal(data: string, { path, id }: IdentifiedFile): Promise<void> {
  const target = originalPath(data, id);
  if (existsSync(target)) return;
  const partial = `${target}.${randomUUID()}.partial`;
  try {
    await mkdir(dirname(target), { recursive: true, mode: OWNER_ONLY_FOLDER });
    await pipeline(createReadStream(path), createWriteStream(partial, { mode: OWNER_ONLY_FILE }));
    if ((await hashFile(partial)) !== id) {
      throw new FactloomError('UNREADABLE_FILE', 'The file changed while it was being read. Ingest it again.');
    }
    await flush(partial);
    await rename(partial, target);
    await removePartials(target);
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => undefined);
    // Another copy of the same bytes finished first, and took this one away.
    if (existsSync(target)) return;
    if (cause instanceof FactloomError) throw cause;
    const { code } = cause as NodeJS.ErrnoException;
    throw new FactloomError(
      'WRITE_FAILED',
      `The file could not be copied into ${data} (${code}). Check its space and permissions.`,
      { cause },
    );
  }
}

export async function removeOriginal(data: string, id: string): Promise<void> {
  const target = originalPath(data, id);
  await rm(target, { force: true });
  await removePartials(target);
}
