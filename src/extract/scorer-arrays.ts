import type { Embeddings } from '../ml/embeddings.js';
import type { NtnShape } from '../ml/ntn.js';
import type { Scorer } from '../ml/scorer.js';
import type { Array32 } from './array-file.js';

export const arraysOfEmbeddings = ({ rows, vectors }: Embeddings): Array32[] => [Int32Array.from(rows.keys()), vectors];

export const arraysOfScorer = ({ embeddings, ntn }: Scorer): Array32[] => [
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
