import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { FactloomError } from '../domain/errors.js';
import { toFsPath } from '../ingest/file-names.js';
import { toReadError } from './files.js';
import type { FileStore } from './file-store.js';
import type { IdentifiedFile } from './tasks.js';

export const ORIGINALS = 'originals';

/** Where a file's own bytes are kept. Only a hash ever becomes a path. */
export function originalKey(id: string): string {
  if (!/^[\da-f]+$/.test(id))
    throw new FactloomError('BAD_INPUT', 'That is no document id. Ids are hexadecimal hashes.');
  return `${ORIGINALS}/${id.slice(0, 2)}/${id}`;
}

/** A file's bytes. Throws at the end if they no longer hash to its id. */
export async function* verifiedBytes({ path, id }: IdentifiedFile): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(toFsPath(path), { highWaterMark: 2 ** 18 }) as AsyncIterable<Buffer>) {
      hash.update(chunk);
      yield chunk;
    }
  } catch (error) {
    throw toReadError(error);
  }
  if (hash.digest('hex') !== id) {
    throw new FactloomError('UNREADABLE_FILE', 'The file changed while it was being read. Ingest it again.');
  }
}

export async function storeOriginal(files: FileStore, file: IdentifiedFile): Promise<void> {
  const key = originalKey(file.id);
  if (!(await files.has(key))) await files.write(key, verifiedBytes(file));
}
