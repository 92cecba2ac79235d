import { Random } from '../../domain/random.js';
import { Adagrad } from './adagrad.js';
import { type BaggedTriplets, FAMILIES } from '../../ml/bags.js';
import { gradientDescent, type LabelLearner, type TrainingExample, BATCH_SIZE } from './descent.js';
import { DocumentEmbedder, type Embeddings, rowsOf } from '../../ml/embeddings.js';
import { FROM_SCRATCH, SHAPE } from './fit-scorer.js';
import { initialWeights, type NtnShape } from '../../ml/ntn.js';
import type { Pretrained } from '../../ml/pretrained.js';
import { noEmbeddings, withVocabulary } from './vocabulary.js';

/** A training example of any class. `definitions` holds each label's features, in the same form as a triplet's. */
export interface PretrainingExample extends TrainingExample {
  definitions: BaggedTriplets;
}

export interface PretrainingOptions {
  seed: number;
  epochs: number;
  activation?: NtnShape['activation'];
  /** A feature that fewer documents have is left out. */
  minSources: number;
}

/**
 * The learning rate of a definition's features. It is low because every triplet of the label adds to their gradient.
 */
const DEFINITION_RATE = 0.03;
/** How often a step hides a group of a definition's words, so that a label with unknown words still gets a fair vector. */
const WORD_DROPOUT = 0.3;

function definitionLearner(embeddings: Embeddings, random: Random): LabelLearner {
  const { size } = embeddings;
  const optimiser = new Adagrad(embeddings);
  let taken: { embedder: DocumentEmbedder; label: number; hidden: number }[] = [];
  return {
    vectorsFor(batch) {
      const vectors = new Float32Array(batch.length * size);
      const embedders = new Map<BaggedTriplets, DocumentEmbedder>();
      taken = batch.map((item, row) => {
        const { definitions } = item.state.example as PretrainingExample;
        if (!embedders.has(definitions))
          embedders.set(definitions, new DocumentEmbedder(embeddings, definitions, rowsOf(embeddings, definitions)));
        const hidden = FAMILIES.reduce(
          (bits, { pooled }, family) => bits | (Number(pooled && random.chance(WORD_DROPOUT)) << family),
          0,
        );
        const use = { embedder: embedders.get(definitions)!, label: item.label, hidden };
        use.embedder.embed(use.label, hidden, vectors, row * size);
        item.label = row;
        return use;
      });
      return vectors;
    },
    step(gradient, remaining) {
      taken.forEach(({ embedder, label, hidden }, row) => embedder.addGradient(label, hidden, gradient, row * size));
      optimiser.step(new Set(taken.map(({ embedder }) => embedder)), DEFINITION_RATE * Math.min(1, 2 * remaining));
    },
  };
}

/** Trains one network on examples of many classes. The same examples and seed give the same network. */
export function pretrain(
  examples: readonly PretrainingExample[],
  { seed, epochs, minSources, activation = 'tanh' }: PretrainingOptions,
): Pretrained {
  const random = new Random(seed);
  const shape = { ...SHAPE, activation };
  const scorer = {
    embeddings: withVocabulary(noEmbeddings(shape.valueSize), examples, minSources),
    ntn: { shape, labels: new Float32Array(), weights: initialWeights(shape, random) },
  };
  const defined = examples.map(({ definitions, source }) => ({ document: definitions, source }));
  const definitions = withVocabulary(noEmbeddings(shape.labelSize), defined, minSources);
  const steps = Math.ceil((epochs * examples.length) / BATCH_SIZE);
  gradientDescent(scorer, definitionLearner(definitions, random), examples, { ...FROM_SCRATCH, steps }, random);
  return { scorer, definitions };
}
