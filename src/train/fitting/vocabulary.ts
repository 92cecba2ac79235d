import type { BaggedTriplets } from '../../ml/bags.js';
import type { Embeddings } from '../../ml/embeddings.js';

export const noEmbeddings = (size: number): Embeddings => ({ size, rows: new Map(), vectors: new Float32Array() });

/**
 * A copy of `known` with a zero vector for each new feature that occurs in at least `minSources` source documents, or
 * in all of them if there are fewer.
 */
export function withVocabulary(
  known: Embeddings,
  documents: readonly { document: BaggedTriplets; source: string }[],
  minSources: number,
): Embeddings {
  const seen = new Map<number, { sources: number; last: string }>();
  for (const { document, source } of documents) {
    for (const hash of document.bags.items) {
      const entry = seen.get(hash);
      if (!entry) seen.set(hash, { sources: 1, last: source });
      else if (entry.last !== source) Object.assign(entry, { sources: entry.sources + 1, last: source });
    }
  }
  const needed = Math.min(minSources, new Set(documents.map(({ source }) => source)).size);
  const rows = new Map(known.rows);
  for (const [hash, { sources }] of seen) if (sources >= needed && !rows.has(hash)) rows.set(hash, rows.size);
  const vectors = new Float32Array(rows.size * known.size);
  vectors.set(known.vectors);
  return { size: known.size, rows, vectors };
}

/**
 * About half of all features end with a shorter vector than this, while a useful one has a length of about 1. Dropping
 * them costs no accuracy.
 */
const NEGLIGIBLE_LENGTH = 0.05;

/** Drops the features whose vectors training has left near zero. */
export function pruned({ size, rows, vectors }: Embeddings): Embeddings {
  const vectorAt = (row: number): Float32Array => vectors.subarray(row * size, (row + 1) * size);
  const kept = [...rows].filter(([, row]) => Math.hypot(...vectorAt(row)) >= NEGLIGIBLE_LENGTH);
  const remaining = new Float32Array(kept.length * size);
  kept.forEach(([, row], i) => remaining.set(vectorAt(row), i * size));
  return { size, rows: new Map(kept.map(([hash], i) => [hash, i])), vectors: remaining };
}
