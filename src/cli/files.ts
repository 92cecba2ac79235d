import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import type { FileStore } from '../pipeline/storage/file-store.js';
import { FolderStore } from '../pipeline/storage/folder-store.js';
import { CLASSES } from '../pipeline/trained-classes.js';

/** Copies of a bucket's files stay apart from the data folder's own, which they would otherwise replace. */
const localFolder = (data: string): string => (process.env.FACTLOOM_BUCKET ? join(data, 'bucket') : data);

/** The bucket that FACTLOOM_BUCKET names, or else the data folder. */
export async function openFiles(data: string): Promise<FileStore> {
  const bucket = process.env.FACTLOOM_BUCKET;
  if (!bucket) return new FolderStore(data);
  const { BucketStore } = await import('../pipeline/storage/bucket-store.js');
  return new BucketStore(bucket, localFolder(data));
}

export async function withFiles<T>(data: string, use: (files: FileStore) => Promise<T>): Promise<T> {
  const files = await openFiles(data);
  return use(files).finally(() => files.close());
}

/** Where this machine has the trained classes. A bucket's are there once `fetchClasses` has run. */
export const classesFolder = (data: string): string => join(localFolder(data), CLASSES);

export const fetchClasses = (data: string): Promise<string> => withFiles(data, (files) => files.mirror(CLASSES));

/** Shares a model that was written into `classesFolder`, and says where it is kept. */
export async function publishClass(data: string, path: string): Promise<string> {
  const bucket = process.env.FACTLOOM_BUCKET;
  if (!bucket) return path;
  const [key, model] = [`${CLASSES}/${basename(dirname(path))}/${basename(path)}`, await readFile(path)];
  await withFiles(data, (files) => files.write(key, Readable.from([model])));
  return `${key} in ${bucket}`;
}
