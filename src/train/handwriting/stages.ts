import type { Tensor } from '@tensorflow/tfjs-core';
import { groupsOf } from '../../domain/grouped-by.js';
import { Random } from '../../domain/random.js';
import { tf } from '../../ml/backend.js';
import { sum } from '../../ml/handwriting/differentiable.js';
import type { UprightInk } from '../../ml/handwriting/ink.js';
import type { TrainingMode } from '../../ml/handwriting/layers.js';
import { type FinderNetwork, SEQUENCE_WORDS, type WordNetwork } from '../../ml/handwriting/network.js';
import { ENTITY_TAGS, POS_TAGS } from '../../ml/handwriting/tags.js';
import { wordFeatures } from '../../ml/handwriting/word-features.js';
import type { Sample } from './corpus.js';
import { type FeatureCache, withFeatureDropout } from './feature-cache.js';
import { classLoss, ctcLoss, binaryLoss } from './losses.js';
import type { Mixture, Passages } from './passages.js';
import type { StageName } from './stage-names.js';
import type { RenderPool } from './render-pool.js';
import type { Token } from './token.js';
import type { WriterRun } from './word-batches.js';

export interface StageContext {
  network: WordNetwork;
  finder: FinderNetwork;
  pool: RenderPool;
  passages: Passages;
  samples: readonly Sample[];
  /** Lines of print and other marks: the finder's negative examples. */
  printed(): Promise<UprightInk[]>;
  /** Filled at its first use, from the trunk as it then is. */
  cache(): Promise<FeatureCache>;
  /** Strips in a batch of images, and sequences in a batch of cached features. */
  batch: number;
}

/** Computes the loss of one batch. */
type BatchLoss = (training: TrainingMode, random: Random) => Tensor;

export interface Stage {
  /** The name prefixes of the weights that it trains. All others are frozen. */
  trains: string[];
  /** Its length in strips or sequences, and its share of a time limit. */
  examples: number;
  timeShare: number;
  rate: number;
  /** The learning rate does not fall at the end, because the next stage continues from it. */
  keepsRate?: boolean;
  dropout: number;
  /** One batch for each seed. */
  batches(context: StageContext, seeds: Iterable<number>): Promise<AsyncIterable<BatchLoss> | Iterable<BatchLoss>>;
}

function* mapLazily<From, To>(items: Iterable<From>, change: (item: From) => To): Generator<To> {
  for (const item of items) yield change(item);
}

async function* mapAsync<From, To>(items: AsyncIterable<From>, change: (item: From) => To): AsyncGenerator<To> {
  for await (const item of items) yield change(item);
}

const ALL_TEXTS: Mixture = { conll: 3, gmb: 2, gum: 3, wikigold: 1, iam: 2 };
/** More than a strip ever holds. */
const [RUNS_PER_STRIP, LINES_PER_STRIP] = [4, 5];

const sometimesInCapitals = (texts: string[], random: Random): string[] =>
  random.chance(0.08) ? texts.map((text) => text.toUpperCase()) : texts;

/** `handwritten` is the share of runs that come from IAM. The others are written in fonts. */
const readerBatches =
  (handwritten: number, mixture: Mixture): Stage['batches'] =>
  async ({ network, pool, passages, samples, batch }, seeds) => {
    const vocabulary = passages.vocabulary();
    const run = (random: Random): WriterRun => {
      if (random.chance(handwritten)) {
        // Words of one form, out of order, so that the trunk cannot learn the few training sentences by heart.
        const around = random.integer(0, samples.length - 1);
        const near = Array.from({ length: 9 }, () => around + random.integer(-30, 30));
        return [around, ...near.filter((index) => samples[index]?.form === samples[around]!.form)];
      }
      const texts = random.chance(0.35)
        ? Array.from({ length: 6 }, () => random.pick(vocabulary))
        : passages.draw(random, mixture, 24).map(({ text }) => text);
      return sometimesInCapitals(texts.slice(-8), random);
    };
    const specs = mapLazily(seeds, (seed) => {
      const random = new Random(seed);
      return {
        runs: Array.from({ length: RUNS_PER_STRIP * batch }, () => run(random)),
        strength: 1,
        strips: batch,
        seed,
      };
    });
    return mapAsync(
      pool.each('words', specs),
      ({ strips, ranges, spellings }) =>
        (training) =>
          ctcLoss(network.read(strips, training).letters, spellings, ranges.length),
    );
  };

const finderBatches: Stage['batches'] = async ({ finder, pool, passages, samples, printed, batch }, seeds) => {
  const whole = [...samples.keys()].filter((index) => samples[index]!.line);
  const [handwritten, others] = [groupsOf(whole, (index) => samples[index]!.line!), await printed()];
  const line = (random: Random): WriterRun | UprightInk => {
    if (random.chance(0.4)) return random.pick(others);
    if (random.chance(0.8))
      return random.pick(handwritten).slice(0, random.chance(0.15) ? random.integer(1, 3) : undefined);
    const words = passages.draw(random, ALL_TEXTS, 20).slice(-random.integer(2, 10));
    return words.map(({ text }) => text);
  };
  const specs = mapLazily(seeds, (seed) => {
    const random = new Random(seed);
    return { lines: Array.from({ length: LINES_PER_STRIP * batch }, () => line(random)), strips: batch, seed };
  });
  return mapAsync(
    pool.each('lines', specs),
    ({ strips, targets, weights }) =>
      (training) =>
        binaryLoss(finder.apply(strips, training), targets, weights),
  );
};

/** Nine words in ten name nothing, so the rare classes count for more. */
const ENTITY_WEIGHTS: Record<(typeof ENTITY_TAGS)[number], number> = {
  DATE: 2,
  GPE: 2,
  ORG: 2,
  PERSON: 2,
  NORP: 2.5,
  OTHER: 2,
  NONE: 1,
};
type Head = 'pos' | 'entity';

function tagLoss(logits: Record<Head, Tensor>, words: readonly Token[], heads: readonly Head[]): Tensor {
  const losses = {
    pos: () =>
      classLoss(
        logits.pos,
        Int32Array.from(words, ({ pos }) => POS_TAGS.indexOf(pos!)),
      ),
    entity: () =>
      classLoss(
        logits.entity,
        Int32Array.from(words, ({ entity }) => ENTITY_TAGS.indexOf(entity!)),
        (index) => ENTITY_WEIGHTS[ENTITY_TAGS[index]!],
      ),
  };
  return heads.map((head) => losses[head]()).reduce(sum);
}

/** The probability that a name in a passage is replaced by another. */
const SWAPPING = 0.3;

const taggerBatches =
  (mixture: Mixture, heads: Head[], skipping = 0): Stage['batches'] =>
  async ({ network, passages, cache, batch }, seeds) => {
    const features = await cache();
    return mapLazily(seeds, () => (training, random) => {
      const sequences = Array.from({ length: batch }, () =>
        passages.draw(random, mixture, SEQUENCE_WORDS, { swapping: SWAPPING, skipping }),
      );
      return tagLoss(
        network.tag(withFeatureDropout(features.of(sequences, random), random), training),
        sequences.flat(),
        heads,
      );
    });
  };

/** A sequence fills about this many strips. */
const STRIPS_PER_SEQUENCE = 8;

/** From pixels to tags. A word without an image of its own is written in a font. */
const endToEndBatches: Stage['batches'] = async ({ network, pool, passages, batch }, seeds) => {
  const count = Math.ceil(batch / 2 / STRIPS_PER_SEQUENCE);
  const drawn: Token[][] = [];
  const specs = mapLazily(seeds, (seed) => {
    const random = new Random(seed);
    const words = Array.from({ length: 2 * count }, () =>
      passages.draw(random, { iam: 1 }, SEQUENCE_WORDS, { swapping: SWAPPING }),
    ).flat();
    drawn.push(words);
    const runs = words.map(({ text, image }) => (image === undefined ? [text] : [image]));
    return { runs, strength: 0.8, strips: count * STRIPS_PER_SEQUENCE, seed };
  });
  return mapAsync(pool.each('words', specs), ({ strips, ranges, spellings }) => {
    const sequences = Math.max(1, Math.floor(ranges.length / SEQUENCE_WORDS));
    const tagged = ranges.slice(0, sequences * SEQUENCE_WORDS);
    const words = drawn.shift()!.slice(0, tagged.length);
    return (training, random) => {
      const { frames, letters } = network.read(strips, training);
      const features = withFeatureDropout(wordFeatures(frames, tf.softmax(letters), tagged, sequences), random);
      const tags = tagLoss(network.tag(features, training), words, ['pos', 'entity']);
      return sum(tags, ctcLoss(letters, spellings, ranges.length));
    };
  });
};

const PRETRAINING: Mixture = { gmb: 50, conll: 18, gum: 13, wikigold: 5, iam: 14 };
/** The news has few of the names and phrasings of a letter or a story, and GMB's tags are noisy. */
const PROSE: Mixture = { brown: 62, iam: 16, gmb: 9, conll: 5, gum: 5, wikigold: 3 };
/** The other texts stay in the mixture, so that what was learnt from them is not forgotten. */
const FINE_TUNING: Mixture = { iam: 45, brown: 40, gmb: 5, conll: 3, gum: 5, wikigold: 2 };
const TAGGER = ['sequence', 'pos', 'entity'];

export const STAGES: Record<StageName, Stage> = {
  fonts: {
    trains: ['reader'],
    examples: 20_000,
    timeShare: 5,
    rate: 2.5e-3,
    keepsRate: true,
    dropout: 0.1,
    batches: readerBatches(0, { conll: 1 }),
  },
  reading: {
    trains: ['reader'],
    examples: 400_000,
    timeShare: 62,
    rate: 2.5e-3,
    dropout: 0.1,
    batches: readerBatches(0.6, ALL_TEXTS),
  },
  finder: { trains: ['finder'], examples: 80_000, timeShare: 9, rate: 4e-3, dropout: 0, batches: finderBatches },
  sequence: {
    trains: TAGGER,
    examples: 160_000,
    timeShare: 20,
    rate: 2e-3,
    dropout: 0.25,
    batches: taggerBatches(PRETRAINING, ['pos', 'entity']),
  },
  prose: {
    trains: TAGGER,
    examples: 80_000,
    timeShare: 20,
    rate: 8e-4,
    dropout: 0.2,
    batches: taggerBatches(PROSE, ['pos', 'entity'], 0.7),
  },
  pos: {
    trains: ['sequence', 'pos'],
    examples: 2000,
    timeShare: 0.5,
    rate: 5e-5,
    dropout: 0.25,
    batches: taggerBatches(FINE_TUNING, ['pos']),
  },
  entities: {
    trains: ['entity'],
    examples: 8000,
    timeShare: 1.5,
    rate: 3e-4,
    dropout: 0.25,
    batches: taggerBatches(FINE_TUNING, ['entity']),
  },
  whole: {
    trains: ['reader', ...TAGGER],
    examples: 10_000,
    timeShare: 2,
    rate: 3e-5,
    dropout: 0.1,
    batches: endToEndBatches,
  },
};
