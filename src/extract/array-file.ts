import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { FactloomError } from '../domain/errors.js';
import type { Embeddings } from '../ml/embeddings.js';
import type { NtnShape } from '../ml/ntn.js';
import type { Scorer } from '../ml/scorer.js';

/** Raised whenever the file's layout or the meaning of a feature changes. */
const FORMAT = 1;

type Items = Int32Array | Float32Array;

export const arraysOfEmbeddings = ({ rows, vectors }: Embeddings): Items[] => [Int32Array.from(rows.keys()), vectors];

export const arraysOfScorer = ({ embeddings, ntn }: Scorer): Items[] => [
  ...arraysOfEmbeddings(embeddings),
  ntn.labels,
  ntn.weights,
];

export function embeddingsFrom(size: number, [hashes, vectors]: readonly ArrayBuffer[]): Embeddings {
  const rows = new Map<number, number>();
  new Int32Array(hashes!).forEach((hash, row) => rows.set(hash, row));
  return { size, rows, vectors: new Float32Array(vectors!) };
}

export const scorerFrom = (shape: NtnShape, arrays: readonly ArrayBuffer[]): Scorer => ({
  embeddings: embeddingsFrom(shape.valueSize, arrays),
  ntn: { shape, labels: new Float32Array(arrays[2]!), weights: new Float32Array(arrays[3]!) },
});

/** Writes a file in one step: a line of JSON, then little-endian arrays of 32-bit items. */
export function writeArrayFile(path: string, header: object, arrays: readonly Items[]): void {
  const line = JSON.stringify({ format: FORMAT, ...header, lengths: arrays.map((array) => array.length) });
  const draft = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(
      draft,
      Buffer.concat([Buffer.from(`${line}\n`), ...arrays.map((array) => Buffer.from(array.buffer))]),
    );
    renameSync(draft, path);
  } catch (cause) {
    throw new FactloomError(
      'WRITE_FAILED',
      `${path} cannot be written (${(cause as NodeJS.ErrnoException).code}). Check the folder and its permissions.`,
      { cause },
    );
  }
}

export function readArrayFile<Header>(path: string): { header: Header; arrays: ArrayBuffer[] } {
  const refusal = (cause: string): FactloomError => new FactloomError('INVALID_MODEL', `The model ${path} ${cause}.`);
  const damaged = 'is damaged. Delete it, and train its class again';
  const bytes = readFileSync(path);
  let offset = bytes.indexOf('\n') + 1;
  let line: { format: number; lengths: number[] };
  try {
    line = JSON.parse(bytes.toString('utf8', 0, offset)) as typeof line;
  } catch {
    throw refusal(damaged);
  }
  const { format, lengths, ...header } = line;
  if (format !== FORMAT) throw refusal(`has format ${format}, and this Factloom reads ${FORMAT}. Upgrade Factloom`);
  const arrays = lengths.map((length) => new Uint8Array(bytes.subarray(offset, (offset += 4 * length))).buffer);
  if (offset !== bytes.length) throw refusal(damaged);
  return { header: header as Header, arrays };
}
