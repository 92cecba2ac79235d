import { closeSync, openSync, readSync } from 'node:fs';

/* The layout is that of https://www.sqlite.org/fileformat2.html, section 4.1. SQLite holds no lock on this file. */

const LOG_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const FRAMES_PER_READ = 32;

export interface Frame {
  /** Counted from 0. */
  index: number;
  /** The number of the database page that it holds. */
  number: number;
  /** Valid only until the next frame is read. */
  page: Buffer;
  endsTransaction: boolean;
}

export interface LogFile {
  /** Changes whenever SQLite restarts the log and overwrites the old frames. */
  salt: bigint;
  has(index: number): boolean;
  framesFrom(index: number): Iterable<Frame>;
}

/** Calls `read` with a database's write-ahead log. Returns undefined if the log is empty. */
export function readLog<T>(database: string, read: (log: LogFile) => T): T | undefined {
  const file = openSync(`${database}-wal`, 'r');
  try {
    const header = Buffer.alloc(LOG_HEADER_BYTES);
    if (readSync(file, header, 0, LOG_HEADER_BYTES, 0) < LOG_HEADER_BYTES) return undefined;
    const [frameBytes, salt] = [FRAME_HEADER_BYTES + header.readUInt32BE(8), header.readBigUInt64BE(16)];
    function* framesFrom(index: number, framesPerRead = FRAMES_PER_READ): Generator<Frame> {
      const bytes = Buffer.allocUnsafe(framesPerRead * frameBytes);
      for (let length = bytes.length; length === bytes.length;) {
        length = readSync(file, bytes, 0, bytes.length, LOG_HEADER_BYTES + index * frameBytes);
        for (let at = 0; at + frameBytes <= length; at += frameBytes, index++) {
          if (bytes.readBigUInt64BE(at + 8) !== salt) return;
          const page = bytes.subarray(at + FRAME_HEADER_BYTES, at + frameBytes);
          yield { index, number: bytes.readUInt32BE(at), page, endsTransaction: bytes.readUInt32BE(at + 4) > 0 };
        }
      }
    }
    return read({ salt, has: (index) => !framesFrom(index, 1).next().done, framesFrom });
  } finally {
    closeSync(file);
  }
}
