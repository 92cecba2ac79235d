import type { Random } from '../../domain/random.js';
import { Adagrad } from './adagrad.js';
import { Adam } from './adam.js';
import { type BaggedTriplets, FAMILIES } from '../../ml/bags.js';
import { addChoiceSlopes, type Target } from '../../ml/choice-loss.js';
import { DocumentEmbedder, type Embeddings, rowsOf } from '../../ml/embeddings.js';
import { gradientOf } from '../../ml/ntn-gradient.js';
import { batchOf, type Run, type Scorer } from '../../ml/scorer.js';

/** One document to learn from. */
export interface Lesson {
  document: BaggedTriplets;
  /** Per label; undefined where the truth is not known. Triplets are counted from the label's first. */
  targets: (Target | undefined)[];
  /** Equal for the noisy copies of one document, which follow each other. */
  source: string;
}

export interface Schedule {
  steps: number;
  networkRate: number;
  embeddingRate: number;
}

/** Where a step's label vectors come from, and how they learn. */
export interface LabelLearner {
  /** May renumber the exercises' labels, to point into the vectors that it returns. */
  vectorsFor(exercises: readonly Exercise[]): Float32Array;
  /** `remaining` is the share of the schedule that is still to come. */
  step(gradient: Float32Array, remaining: number): void;
}

export const LESSONS_PER_STEP = 6;
/** The share of single features that each step hides, beside whole families. */
const FEATURE_DROPOUT = 0.08;
/** A wrong triplet that last scored below this teaches little, and is looked at again only now and then. */
const SETTLED_SCORE = -5;
const REVISIT = 0.2;
const NEGLIGIBLE_SLOPE = 1e-3;

interface Study {
  lesson: Lesson;
  rows: Int32Array;
  lastScores: Float32Array;
}

export type Exercise = Run & { target: Target; study: Study };

/** A lesson as one step sees it: with features hidden, and without most of its settled triplets. */
function exercisesOf(study: Study, embeddings: Embeddings, random: Random): Exercise[] {
  const { document, targets } = study.lesson;
  const rows = study.rows.map((row) => (random.chance(FEATURE_DROPOUT) ? -1 : row));
  const embedder = new DocumentEmbedder(embeddings, document, rows);
  return targets.flatMap((whole, label) => {
    if (!whole) return [];
    const start = document.labelStarts[label]!;
    const triplets: number[] = [];
    const take = (i: number): number => triplets.push(start + i) - 1;
    const places = new Map([...new Set(whole.right.flat())].map((i) => [i, take(i)]));
    const wrong = whole.wrong
      .filter((i) => study.lastScores[start + i]! > SETTLED_SCORE || random.chance(REVISIT))
      .map(take);
    const target = { ...whole, wrong, right: whole.right.map((stating) => stating.map((i) => places.get(i)!)) };
    const hidden = FAMILIES.reduce((bits, { dropout }, family) => bits | (Number(random.chance(dropout)) << family), 0);
    return triplets.length ? [{ embedder, label, triplets, hidden, target, study }] : [];
  });
}

/** Learns the embeddings, the network and the label vectors together, changing them in place. */
export function descend(
  { embeddings, ntn }: Scorer,
  labels: LabelLearner,
  lessons: readonly Lesson[],
  { steps, networkRate, embeddingRate }: Schedule,
  random: Random,
): void {
  const { shape } = ntn;
  const optimisers = { weights: new Adam(ntn.weights), embeddings: new Adagrad(embeddings) };
  const studies = lessons.map((lesson) => ({
    lesson,
    rows: rowsOf(embeddings, lesson.document),
    lastScores: new Float32Array(lesson.document.labelStarts.at(-1)!).fill(SETTLED_SCORE),
  }));

  let queue: Study[] = [];
  for (let step = 0; step < steps; step++) {
    if (!queue.length) queue = random.shuffled(studies);
    const exercises = queue.splice(-LESSONS_PER_STEP).flatMap((study) => exercisesOf(study, embeddings, random));
    if (!exercises.length) continue;
    const vectors = labels.vectorsFor(exercises);
    const { triplets, offsets } = batchOf(exercises, shape.valueSize);
    const slopes = new Float32Array(triplets.values.length / shape.valueSize);
    const gradient = gradientOf({ ...ntn, labels: vectors }, triplets, (scores) => {
      exercises.forEach(({ target, study, triplets: taken }, i) => {
        addChoiceSlopes(target, scores.subarray(offsets[i]), slopes.subarray(offsets[i]));
        taken.forEach((triplet, place) => (study.lastScores[triplet] = scores[offsets[i]! + place]!));
      });
      return slopes;
    });
    exercises.forEach(({ embedder, hidden, triplets: taken }, i) =>
      taken.forEach((triplet, place) => {
        const at = offsets[i]! + place;
        if (Math.abs(slopes[at]!) > NEGLIGIBLE_SLOPE)
          embedder.addGradient(triplet, hidden, gradient.values, at * shape.valueSize);
      }),
    );
    const remaining = 1 - step / steps;
    optimisers.weights.step(gradient.weights, networkRate * remaining);
    labels.step(gradient.labels, remaining);
    optimisers.embeddings.step(
      new Set(exercises.map((exercise) => exercise.embedder)),
      embeddingRate * Math.min(1, 2 * remaining),
    );
  }
}
