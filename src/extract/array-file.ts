import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { createDurably, OWNER_ONLY_FILE, writeAtomically } from '../domain/atomic-write.js';
import { FactloomError } from '../domain/errors.js';

/** Raise it whenever the file's layout, its header or the meaning of a feature changes. */
const FORMAT = 2;
const ITEM_BYTES = 4;
/** The header is read in chunks of this size. Most fit in one. */
const CHUNK_BYTES = 2 ** 16;

export type Array32 = Int32Array | Float32Array;

/** Writes a line of JSON, then little-endian arrays of 32-bit items. The file is replaced atomically. */
export async function writeArrayFile(path: string, header: object, arrays: readonly Array32[]): Promise<void> {
  const line = JSON.stringify({ format: FORMAT, ...header, lengths: arrays.map((array) => array.length) });
  try {
    await createDurably(resolve(path), () => writeAtomically(path, [`${line}\n`, ...arrays], OWNER_ONLY_FILE));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const message = `${path} cannot be written (${code}). Check the folder's space and permissions.`;
    throw new FactloomError('WRITE_FAILED', message, { cause });
  }
}

function firstLineOf(file: number): Buffer {
  const chunks: Buffer[] = [];
  for (;;) {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    const chunk = buffer.subarray(0, readSync(file, buffer));
    const end = chunk.indexOf('\n') + 1;
    chunks.push(end ? chunk.subarray(0, end) : chunk);
    if (end || !chunk.length) return Buffer.concat(chunks);
  }
}

/** Checks a file and calls `use` with its header. The arrays, nearly all of the file, are read only on request. */
export function withArrayFile<Header, T>(
  path: string,
  use: (header: Header, arrays: () => ArrayBuffer[], format: number) => T,
): T {
  let file: number | undefined;
  try {
    const opened = (file = openSync(path, 'r'));
    const line = firstLineOf(opened);
    const { format, lengths, ...header } = JSON.parse(line.toString()) as { format: number; lengths: number[] };
    if (format > FORMAT) {
      const message = `The model ${path} has format ${format}, and this Factloom reads ${FORMAT}. Upgrade Factloom.`;
      throw new FactloomError('NEWER_FORMAT', message);
    }
    const size = lengths.reduce((sum, length) => sum + ITEM_BYTES * length, line.length);
    if (!(format >= 1) || size !== fstatSync(opened).size) throw new RangeError('The header does not fit the file');
    return use(
      header as Header,
      () => {
        let position = line.length;
        return lengths.map((length) => {
          const bytes = new Uint8Array(ITEM_BYTES * length);
          position += readSync(opened, bytes, { position });
          return bytes.buffer;
        });
      },
      format,
    );
  } catch (cause) {
    if (cause instanceof FactloomError) throw cause;
    const { syscall, code } = cause as NodeJS.ErrnoException;
    const fault = syscall
      ? `cannot be read (${code}). Check its permissions`
      : 'is damaged. Delete it, and train its class again';
    throw new FactloomError('INVALID_MODEL', `The model ${path} ${fault}.`, { cause });
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
