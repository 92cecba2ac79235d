import type { BaggedTriplets } from './bags.js';
import { DocumentEmbedder, type Embeddings, rowsOf } from './embeddings.js';
import type { Scorer } from './scorer.js';

/** A scorer for any class. It computes each label's vector from the label's definition. */
export interface Pretrained {
  scorer: Scorer;
  definitions: Embeddings;
}

/** The pre-trained network as a scorer of the labels that `definitions` describes. */
export function scorerFor({ scorer, definitions: embeddings }: Pretrained, definitions: BaggedTriplets): Scorer {
  const count = definitions.labelStarts.at(-1)!;
  const labels = new Float32Array(count * embeddings.size);
  const embedder = new DocumentEmbedder(embeddings, definitions, rowsOf(embeddings, definitions));
  for (let label = 0; label < count; label++) embedder.embed(label, 0, labels, label * embeddings.size);
  return { embeddings: scorer.embeddings, ntn: { ...scorer.ntn, labels } };
}
