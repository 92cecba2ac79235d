import { randomUUID } from 'node:crypto';
import { open, readdir, rename, stat, unlink, writeFile } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { createDurably, OWNER_ONLY_FILE, withFolderOf } from '../../domain/atomic-write.js';
import { FactloomError } from '../../domain/errors.js';
import type { Content, FileStore, StoredFile } from '../../pipeline/file-store.js';

/** Holds files while they are being written. */
const SCRATCH = 'scratch';
/** No write or read takes this long, so an older scratch file was left by a process that was killed. */
const ABANDONED_MS = 24 * 3600_000;

function unlessAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

const discard = (path: string): Promise<void> => unlink(path).catch(() => undefined);

/** Files in a folder, which several processes and machines may share. */
export class FolderStore implements FileStore {
  private readonly root: string;
  private clearedAt = 0;

  constructor(root: string) {
    this.root = resolve(root);
  }

  async write(key: string, content: Content): Promise<void> {
    const target = join(this.root, key);
    const partial = await this.writeScratchFile(content);
    try {
      await this.writing(() => createDurably(target, () => rename(partial, target)));
    } catch (error) {
      await discard(partial);
      throw error;
    }
  }

  /** Writes `content` to a temporary file, which exists for as long as `use` runs. */
  async withTemporaryFile<T>(content: Content, use: (path: string) => Promise<T>): Promise<T> {
    const path = await this.writeScratchFile(content);
    return use(path).finally(() => discard(path));
  }

  async read(key: string): Promise<Readable | undefined> {
    return (await this.reading(open(join(this.root, key))))?.createReadStream();
  }

  async withPath<T>(key: string, use: (path: string) => Promise<T>): Promise<T | undefined> {
    return (await this.has(key)) ? use(join(this.root, key)) : undefined;
  }

  async mirror(folder: string): Promise<string> {
    return join(this.root, folder);
  }

  async has(key: string): Promise<boolean> {
    return Boolean(await this.reading(stat(join(this.root, key))));
  }

  async list(folder: string): Promise<StoredFile[]> {
    const files: StoredFile[] = [];
    for (const name of (await this.reading(readdir(join(this.root, folder), { recursive: true }))) ?? []) {
      const path = join(this.root, folder, name);
      const entry = await this.reading(stat(path));
      if (entry?.isFile())
        files.push({
          key: relative(this.root, path).replaceAll(sep, '/'),
          bytes: entry.size,
          modifiedAt: entry.mtimeMs,
        });
    }
    return files;
  }

  async topLevel(): Promise<string[]> {
    const entries = (await this.reading(readdir(this.root, { withFileTypes: true }))) ?? [];
    return entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  }

  remove(key: string): Promise<void> {
    return this.writing(() => unlink(join(this.root, key)).catch(unlessAbsent));
  }

  close(): void {}

  /** Returns the path of a new file that holds all of `content`, flushed to disk. */
  private async writeScratchFile(content: Content): Promise<string> {
    const path = join(this.root, SCRATCH, randomUUID());
    try {
      await this.removeAbandonedFiles();
      const options = { flag: 'wx', mode: OWNER_ONLY_FILE, flush: true };
      await this.writing(() => withFolderOf(path, () => writeFile(path, content, options)));
      return path;
    } catch (error) {
      await discard(path);
      throw error;
    }
  }

  private async removeAbandonedFiles(): Promise<void> {
    if (Date.now() - this.clearedAt < ABANDONED_MS) return;
    this.clearedAt = Date.now();
    for (const { key, modifiedAt } of await this.list(SCRATCH)) {
      if (Date.now() - modifiedAt > ABANDONED_MS) await this.remove(key);
    }
  }

  private reading<T>(result: Promise<T>): Promise<T | undefined> {
    return result.catch(unlessAbsent).catch((cause: NodeJS.ErrnoException) => {
      const message = `The data folder cannot be read (${cause.code}). Check that it is mounted, and its permissions.`;
      throw new FactloomError('STORE_UNAVAILABLE', message, { cause });
    });
  }

  private async writing(change: () => Promise<unknown>): Promise<void> {
    await change().catch((cause: NodeJS.ErrnoException) => {
      if (!cause.syscall) throw cause;
      const message = `The data folder cannot be written (${cause.code}). Check its space and permissions.`;
      throw new FactloomError('WRITE_FAILED', message, { cause });
    });
  }
}
