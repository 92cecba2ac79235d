import type { BaggedTriplets } from './bags.js';
import { DocumentEmbedder, type Embeddings, rowsOf } from './embeddings.js';
import { type FoldedNtn, type Ntn, scoreOf, type Triplets } from './ntn.js';

/** Everything that is learned about a class's triplets. */
export interface Scorer {
  embeddings: Embeddings;
  ntn: Ntn;
}

/** Some triplets of one label of one document. */
export interface TripletRun {
  embedder: DocumentEmbedder;
  label: number;
  triplets: number[];
  /** A bit for each family of features that is left out. */
  hidden: number;
}

/** Short enough that padding wastes little, long enough that choosing each block's matrix costs little. */
const BLOCK_LENGTH = 16;

/** The runs as one batch. Run `i` starts at triplet `offsets[i]`. */
export function batchOf(runs: readonly TripletRun[], valueSize: number): { triplets: Triplets; offsets: number[] } {
  const labelOfBlock: number[] = [];
  const offsets = runs.map(({ label, triplets }) => {
    const offset = labelOfBlock.length * BLOCK_LENGTH;
    for (let i = 0; i < triplets.length; i += BLOCK_LENGTH) labelOfBlock.push(label);
    return offset;
  });
  const values = new Float32Array(labelOfBlock.length * BLOCK_LENGTH * valueSize);
  runs.forEach(({ embedder, triplets, hidden }, run) =>
    triplets.forEach((triplet, i) => embedder.embed(triplet, hidden, values, (offsets[run]! + i) * valueSize)),
  );
  return { triplets: { labelOfBlock, blockLength: BLOCK_LENGTH, values }, offsets };
}

/** Per label, the score of each of its triplets. */
export function scoreDocument(embeddings: Embeddings, ntn: FoldedNtn, document: BaggedTriplets): Float32Array[] {
  const embedder = new DocumentEmbedder(embeddings, document, rowsOf(embeddings, document));
  const { labelStarts } = document;
  const value = new Float32Array(embeddings.size);
  const scores = new Float32Array(labelStarts.at(-1)!);
  for (let triplet = 0, label = 0; triplet < scores.length; triplet++) {
    while (triplet >= labelStarts[label + 1]!) label++;
    embedder.embed(triplet, 0, value.fill(0), 0);
    scores[triplet] = scoreOf(ntn, label, value);
  }
  return labelStarts.slice(1).map((end, label) => scores.subarray(labelStarts[label], end));
}
