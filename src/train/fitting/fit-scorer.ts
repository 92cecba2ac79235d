import { Random } from '../../domain/random.js';
import { Adam } from './adam.js';
import { gradientDescent, type LabelLearner, type TrainingExample, BATCH_SIZE, type Schedule } from './descent.js';
import { initialWeights, type NtnShape } from '../../ml/ntn.js';
import type { Scorer } from '../../ml/scorer.js';
import { noEmbeddings, withVocabulary } from './vocabulary.js';

export interface FitOptions {
  seed: number;
  /** `identity` makes the scorer linear in its features. */
  activation?: NtnShape['activation'];
  /** A scorer with the same labels to fine-tune. It is not changed. */
  start?: Scorer;
}

export const SHAPE = { labelSize: 12, valueSize: 32, slices: 24, affine: true };
const EPOCHS = 6;
/** `steps` is a minimum, since a handful of examples needs more passes than `EPOCHS`. */
export const FROM_SCRATCH: Schedule = { steps: 300, networkRate: 0.006, embeddingRate: 0.12 };
/** Lower rates, so that a few examples do not make the network forget what it knows. */
const FINE_TUNING: Schedule = { steps: 80, networkRate: 0.001, embeddingRate: 0.1 };
/** A feature that occurs in fewer documents could only be used to memorise them. */
const MIN_SOURCES = 3;

function blankScorer(labelCount: number, activation: NtnShape['activation'], random: Random): Scorer {
  const shape = { ...SHAPE, activation };
  const labels = Float32Array.from({ length: labelCount * shape.labelSize }, () => random.between(-0.5, 0.5));
  return { embeddings: noEmbeddings(shape.valueSize), ntn: { shape, labels, weights: initialWeights(shape, random) } };
}

/** Trains a scorer for one class. The same examples and options give the same scorer. */
export function fitScorer(examples: readonly TrainingExample[], labelCount: number, options: FitOptions): Scorer {
  const random = new Random(options.seed);
  const start = options.start ?? blankScorer(labelCount, options.activation ?? 'tanh', random);
  const ntn = { shape: start.ntn.shape, labels: start.ntn.labels.slice(), weights: start.ntn.weights.slice() };
  const scorer = { ntn, embeddings: withVocabulary(start.embeddings, examples, MIN_SOURCES) };
  const schedule = options.start ? FINE_TUNING : FROM_SCRATCH;
  const steps = Math.max(schedule.steps, Math.ceil((EPOCHS * examples.length) / BATCH_SIZE));
  const optimiser = new Adam(ntn.labels);
  const labels: LabelLearner = {
    vectorsFor: () => ntn.labels,
    step: (gradient, remaining) => optimiser.step(gradient, schedule.networkRate * remaining),
  };
  gradientDescent(scorer, labels, examples, { ...schedule, steps }, random);
  return scorer;
}
