import { Random } from '../domain/random.js';
import { Adam } from './adam.js';
import { type BaggedTriplets, FAMILIES } from './bags.js';
import { addChoiceSlopes, type Target } from './choice-loss.js';
import { addScaled, DocumentEmbedder, type Embeddings, rowsOf } from './embeddings.js';
import { gradientOf, initialWeights, type NtnShape } from './ntn.js';
import { batchOf, type Run, type Scorer } from './scorer.js';

/** One document to learn from. */
export interface Lesson {
  document: BaggedTriplets;
  /** Per label; undefined where the truth is not known. Triplets are counted from the label's first. */
  targets: (Target | undefined)[];
  /** Equal for the noisy copies of one document, which follow each other. */
  source: string;
}

export interface FitOptions {
  seed: number;
  /** `identity` makes the scorer linear in its features. */
  activation?: NtnShape['activation'];
}

const SHAPE = { labelSize: 12, valueSize: 32, slices: 24, affine: true };
const LESSONS_PER_STEP = 6;
const EPOCHS = 6;
/** A handful of examples needs more passes than `EPOCHS`. */
const FEWEST_STEPS = 300;
const NETWORK_RATE = 0.006;
const EMBEDDING_RATE = 0.12;
/** A feature that fewer documents have can only serve to remember them. */
const FEWEST_SOURCES = 3;
/** The share of single features that each step hides, beside whole families. */
const FEATURE_DROPOUT = 0.08;
/** A wrong triplet that last scored below this teaches little, and is looked at again only now and then. */
const SETTLED_SCORE = -5;
const REVISIT = 0.2;
const NEGLIGIBLE_SLOPE = 1e-3;

function initialEmbeddings(lessons: readonly Lesson[]): Embeddings {
  const seen = new Map<number, { sources: number; last: string }>();
  for (const { document, source } of lessons) {
    for (const hash of document.bags.items) {
      const entry = seen.get(hash);
      if (!entry) seen.set(hash, { sources: 1, last: source });
      else if (entry.last !== source) Object.assign(entry, { sources: entry.sources + 1, last: source });
    }
  }
  const fewest = Math.min(FEWEST_SOURCES, new Set(lessons.map((lesson) => lesson.source)).size);
  const rows = new Map<number, number>();
  for (const [hash, { sources }] of seen) if (sources >= fewest) rows.set(hash, rows.size);
  return { size: SHAPE.valueSize, rows, vectors: new Float32Array(rows.size * SHAPE.valueSize) };
}

interface Study {
  lesson: Lesson;
  rows: Int32Array;
  lastScores: Float32Array;
}

type Exercise = Run & { target: Target; study: Study };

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

/** Adagrad with one accumulator per feature, so that a step costs only the features it met. */
class EmbeddingOptimiser {
  private readonly squares: Float32Array;
  private readonly gradients: Float32Array;
  private readonly touched = new Set<number>();

  constructor(private readonly embeddings: Embeddings) {
    this.squares = new Float32Array(embeddings.rows.size).fill(0.1);
    this.gradients = new Float32Array(embeddings.vectors.length);
  }

  step(embedders: Iterable<DocumentEmbedder>, rate: number): void {
    const { size, vectors } = this.embeddings;
    const { gradients, squares, touched } = this;
    for (const embedder of embedders) {
      embedder.forEachGradient((row, gradient, scale) => {
        touched.add(row);
        addScaled(gradients, row * size, gradient, 0, size, scale);
      });
    }
    for (const row of touched) {
      const start = row * size;
      for (let i = start; i < start + size; i++) squares[row]! += gradients[i]! ** 2 / size;
      addScaled(vectors, start, gradients, start, size, -rate / Math.sqrt(squares[row]!));
      gradients.fill(0, start, start + size);
    }
    touched.clear();
  }
}

/** Learns the embeddings and the network together. The same lessons and seed give the same scorer. */
export function fitScorer(lessons: readonly Lesson[], labelCount: number, options: FitOptions): Scorer {
  const random = new Random(options.seed);
  const shape = { ...SHAPE, activation: options.activation ?? 'tanh' };
  const labels = Float32Array.from({ length: labelCount * shape.labelSize }, () => random.between(-0.5, 0.5));
  const ntn = { shape, labels, weights: initialWeights(shape, random) };
  const embeddings = initialEmbeddings(lessons);
  const optimisers = {
    weights: new Adam(ntn.weights),
    labels: new Adam(labels),
    embeddings: new EmbeddingOptimiser(embeddings),
  };
  const studies = lessons.map((lesson) => ({
    lesson,
    rows: rowsOf(embeddings, lesson.document),
    lastScores: new Float32Array(lesson.document.labelStarts.at(-1)!).fill(SETTLED_SCORE),
  }));

  const steps = Math.max(FEWEST_STEPS, Math.ceil((EPOCHS * lessons.length) / LESSONS_PER_STEP));
  let queue: Study[] = [];
  for (let step = 0; step < steps; step++) {
    if (!queue.length) queue = random.shuffled(studies);
    const exercises = queue.splice(-LESSONS_PER_STEP).flatMap((study) => exercisesOf(study, embeddings, random));
    if (!exercises.length) continue;
    const { triplets, offsets } = batchOf(exercises, shape.valueSize);
    const slopes = new Float32Array(triplets.values.length / shape.valueSize);
    const gradient = gradientOf(ntn, triplets, (scores) => {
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
    optimisers.weights.step(gradient.weights, NETWORK_RATE * remaining);
    optimisers.labels.step(gradient.labels, NETWORK_RATE * remaining);
    optimisers.embeddings.step(
      new Set(exercises.map((exercise) => exercise.embedder)),
      EMBEDDING_RATE * Math.min(1, 2 * remaining),
    );
  }
  return { embeddings, ntn };
}
