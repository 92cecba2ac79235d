import type { Readable } from 'node:stream';

export type Content = AsyncIterable<Uint8Array | string> | string;

export interface StoredFile {
  key: string;
  bytes: number;
  /** In milliseconds since 1970. */
  modifiedAt: number;
}

/**
 * Where originals, uploads and trained classes are kept: the data folder or a bucket. A key is a relative path with
 * forward slashes, and is never made from a name that a user gave.
 */
export interface FileStore {
  /** Stores all of `content` durably, or nothing. An error that `content` throws is passed on. */
  write(key: string, content: Content): Promise<void>;
  /** Undefined if there is no such file. */
  read(key: string): Promise<Readable | undefined>;
  /** Calls `use` with a local path of the file, valid until it ends. Returns undefined if there is no such file. */
  withPath<T>(key: string, use: (path: string) => Promise<T>): Promise<T | undefined>;
  /** The path of a local folder that holds the current files below `folder`. */
  mirror(folder: string): Promise<string>;
  has(key: string): Promise<boolean>;
  /** Every file below a folder, at any depth. */
  list(folder: string): Promise<StoredFile[]>;
  /** The keys of the files that are in no folder. */
  topLevel(): Promise<string[]>;
  /** Removing a missing file is not an error. */
  remove(key: string): Promise<void>;
  close(): void;
}
