import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import type { GraphStore } from '../../graph/graph-store.js';
import { aliasKeys } from '../../pipeline/alias-file.js';
import type { FileStore } from '../../pipeline/file-store.js';
import { CLASSES } from '../../pipeline/trained-classes.js';

/** Everything that an installation stores, apart from its queue. */
export interface Stores {
  store: GraphStore;
  files: FileStore;
  /** Which store it is. Each keeps its uploads in its own folder. */
  kind: 'sqlite' | 'neo4j';
}

/** A backup has the layout of a data folder with the embedded store, whichever store it was made from. */
export const GRAPH_FILE = 'graph.db';
export const uploadsFolder = (kind: Stores['kind'] = 'sqlite'): string => `uploads/${kind}`;

/** Enough to overlap the waits for disk flushes or for a bucket. */
const CONCURRENT_FILES = 16;

/** Keys come from a bucket or a manifest, which others may have written. None may lead outside its folder. */
export const isSafeKey = (key: string): boolean =>
  key.split(/[/\\]/).every((segment) => segment !== '' && segment !== '..');

export const keysIn = async (files: FileStore, folder: string): Promise<string[]> =>
  (await files.list(folder)).map(({ key }) => key).filter(isSafeKey);

export async function classAndAliasKeys(files: FileStore): Promise<string[]> {
  return [...(await keysIn(files, CLASSES)), ...(await aliasKeys(files))];
}

/** Works on several files at once. It rejects only when no work is running, so that the caller can clean up. */
export async function forEachFile<T>(items: readonly T[], work: (item: T) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < items.length; start += CONCURRENT_FILES) {
    const results = await Promise.allSettled(items.slice(start, start + CONCURRENT_FILES).map(work));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }
}

/** Returns false if there is no such file. */
export async function copyFile(from: FileStore, key: string, to: FileStore, toKey = key): Promise<boolean> {
  const content = await from.read(key);
  if (content) await to.write(toKey, content).finally(() => content.destroy());
  return content !== undefined;
}

/** A file's SHA-256, or undefined if there is no such file. */
export async function hashOf(files: FileStore, key: string): Promise<string | undefined> {
  const [content, hash] = [await files.read(key), createHash('sha256')];
  if (!content) return undefined;
  for await (const chunk of content) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Removes the empty log files that libsql leaves beside a closed database. Windows may refuse, which is harmless. */
export async function removeWalFiles(database: string): Promise<void> {
  await Promise.allSettled(['-wal', '-shm'].map((ending) => rm(database + ending)));
}
