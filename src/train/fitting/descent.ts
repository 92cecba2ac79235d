import type { Random } from '../../domain/random.js';
import { Adagrad } from './adagrad.js';
import { Adam } from './adam.js';
import { type BaggedTriplets, FAMILIES } from '../../ml/bags.js';
import { addChoiceGradient, type ChoiceTarget } from '../../ml/choice-loss.js';
import { DocumentEmbedder, type Embeddings, rowsOf } from '../../ml/embeddings.js';
import { gradientOf } from '../../ml/ntn-gradient.js';
import { batchOf, type TripletRun, type Scorer } from '../../ml/scorer.js';

/** One document as the network trains on it: the features of its triplets, and which of them are right. */
export interface TrainingExample {
  document: BaggedTriplets;
  /** For each label; undefined where the truth is not known. A target counts triplets from its label's first. */
  targets: (ChoiceTarget | undefined)[];
  /** Names the document. Its noisy copies have the same source, and must follow each other. */
  source: string;
}

export interface Schedule {
  steps: number;
  networkRate: number;
  embeddingRate: number;
}

/** Where a step's label vectors come from, and how they learn. */
export interface LabelLearner {
  /** The label vectors for a batch. It may renumber the items' labels to point into the array that it returns. */
  vectorsFor(batch: readonly BatchItem[]): Float32Array;
  /** `remaining` is the share of the schedule that is still to come. */
  step(gradient: Float32Array, remaining: number): void;
}

export const BATCH_SIZE = 6;
/** The share of single features that each step hides, beside whole families. */
const FEATURE_DROPOUT = 0.08;
/**
 * A wrong triplet that last scored below this adds little to the gradient, so it is only sampled at `EASY_SAMPLE_RATE`.
 */
const EASY_SCORE = -5;
const EASY_SAMPLE_RATE = 0.2;
const NEGLIGIBLE_SLOPE = 1e-3;

interface ExampleState {
  example: TrainingExample;
  rows: Int32Array;
  lastScores: Float32Array;
}

export type BatchItem = TripletRun & { target: ChoiceTarget; state: ExampleState };

/** One step's items from an example, one a label, after feature dropout and with most easy negatives left out. */
function batchItemsOf(state: ExampleState, embeddings: Embeddings, random: Random): BatchItem[] {
  const { document, targets } = state.example;
  const rows = state.rows.map((row) => (random.chance(FEATURE_DROPOUT) ? -1 : row));
  const embedder = new DocumentEmbedder(embeddings, document, rows);
  return targets.flatMap((whole, label) => {
    if (!whole) return [];
    const start = document.labelStarts[label]!;
    const triplets: number[] = [];
    const take = (i: number): number => triplets.push(start + i) - 1;
    const places = new Map([...new Set(whole.right.flat())].map((i) => [i, take(i)]));
    const wrong = whole.wrong
      .filter((i) => state.lastScores[start + i]! > EASY_SCORE || random.chance(EASY_SAMPLE_RATE))
      .map(take);
    const target = { ...whole, wrong, right: whole.right.map((stating) => stating.map((i) => places.get(i)!)) };
    const hidden = FAMILIES.reduce((bits, { dropout }, family) => bits | (Number(random.chance(dropout)) << family), 0);
    return triplets.length ? [{ embedder, label, triplets, hidden, target, state }] : [];
  });
}

/** Learns the embeddings, the network and the label vectors together, changing them in place. */
export function gradientDescent(
  { embeddings, ntn }: Scorer,
  labels: LabelLearner,
  examples: readonly TrainingExample[],
  { steps, networkRate, embeddingRate }: Schedule,
  random: Random,
): void {
  const { shape } = ntn;
  const optimisers = { weights: new Adam(ntn.weights), embeddings: new Adagrad(embeddings) };
  const states = examples.map((example) => ({
    example,
    rows: rowsOf(embeddings, example.document),
    lastScores: new Float32Array(example.document.labelStarts.at(-1)!).fill(EASY_SCORE),
  }));

  let queue: ExampleState[] = [];
  for (let step = 0; step < steps; step++) {
    if (!queue.length) queue = random.shuffled(states);
    const batch = queue.splice(-BATCH_SIZE).flatMap((state) => batchItemsOf(state, embeddings, random));
    if (!batch.length) continue;
    const vectors = labels.vectorsFor(batch);
    const { triplets, offsets } = batchOf(batch, shape.valueSize);
    const slopes = new Float32Array(triplets.values.length / shape.valueSize);
    const gradient = gradientOf({ ...ntn, labels: vectors }, triplets, (scores) => {
      batch.forEach(({ target, state, triplets: taken }, i) => {
        addChoiceGradient(target, scores.subarray(offsets[i]), slopes.subarray(offsets[i]));
        taken.forEach((triplet, place) => (state.lastScores[triplet] = scores[offsets[i]! + place]!));
      });
      return slopes;
    });
    batch.forEach(({ embedder, hidden, triplets: taken }, i) =>
      taken.forEach((triplet, place) => {
        const at = offsets[i]! + place;
        if (Math.abs(slopes[at]!) > NEGLIGIBLE_SLOPE)
          embedder.addGradient(triplet, hidden, gradient.values, at * shape.valueSize);
      }),
    );
    const remaining = 1 - step / steps;
    optimisers.weights.step(gradient.weights, networkRate * remaining);
    labels.step(gradient.labels, remaining);
    optimisers.embeddings.step(new Set(batch.map((item) => item.embedder)), embeddingRate * Math.min(1, 2 * remaining));
  }
}
