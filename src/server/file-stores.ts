import { createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { FileStore } from '../pipeline/file-store.js';
import { FolderStore } from '../jobs/storage/folder-store.js';
import { CLASSES } from '../pipeline/trained-classes.js';

/** Copies of a bucket's files go into a subfolder, or they would replace the data folder's own files. */
const localFolder = (data: string): string => (process.env.FACTLOOM_BUCKET ? join(data, 'bucket') : data);

/** The bucket that FACTLOOM_BUCKET names, or else the data folder. */
export async function openFiles(data: string): Promise<FileStore> {
  const bucket = process.env.FACTLOOM_BUCKET;
  if (!bucket) return new FolderStore(data);
  const { BucketStore } = await import('../jobs/storage/bucket-store.js');
  return new BucketStore(bucket, localFolder(data));
}

export async function withFiles<T>(data: string, use: (files: FileStore) => Promise<T>): Promise<T> {
  const files = await openFiles(data);
  return use(files).finally(() => files.close());
}

/** Where this machine has the trained classes. A bucket's are there once `fetchClasses` has run. */
export const classesFolder = (data: string): string => join(localFolder(data), CLASSES);

export const fetchClasses = (data: string): Promise<string> => withFiles(data, (files) => files.mirror(CLASSES));

/** Has `write` save a model below a folder, and makes it available to all processes. Returns where it is kept. */
export async function publishClass(data: string, write: (folder: string) => Promise<string>): Promise<string> {
  const bucket = process.env.FACTLOOM_BUCKET;
  if (!bucket) return write(classesFolder(data));
  // Not into this machine's copy of the bucket, which a server may be refreshing.
  const folder = await mkdtemp(join(data, 'class-'));
  try {
    const path = await write(folder);
    const key = `${CLASSES}/${basename(dirname(path))}/${basename(path)}`;
    await withFiles(data, (files) => files.write(key, createReadStream(path)));
    return `${key} in ${bucket}`;
  } finally {
    await rm(folder, { recursive: true });
  }
}
