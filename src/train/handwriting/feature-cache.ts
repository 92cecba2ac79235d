import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { Tensor } from '@tensorflow/tfjs-core';
import { Random } from '../../domain/random.js';
import { withArrayFile, writeArrayFile } from '../../extract/array-file.js';
import { tf } from '../../ml/backend.js';
import { masked } from '../../ml/handwriting/differentiable.js';
import type { WordNetwork } from '../../ml/handwriting/network.js';
import type { WeightValues } from '../../ml/handwriting/weights.js';
import { LETTER_PARTS, PART_SIZE, WORD_FEATURES, wordFeatures } from '../../ml/handwriting/word-features.js';
import type { Sample } from './corpus.js';
import { synthesiseLetters } from './misspell.js';
import type { RenderPool } from './render-pool.js';
import type { Token } from './token.js';
import type { WriterRun } from './word-batches.js';

/** A word is rendered once when its count is this high, and once more for each doubling. */
const RENDERED_FROM = 30;
const [RUN_WORDS, STRENGTH] = [8, 1.1];
/** How often a word is shown by its own image, if it has one, and otherwise by any image of the same word. */
const [OWN_IMAGE, ANY_IMAGE] = [0.3, 0.6];
/** The dropout rates of a letter position, and of all a word's pooled frames. */
const [LETTER_DROPOUT, FRAMES_DROPOUT] = [0.04, 0.4];

const chunks = <T>(items: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));

/** Blanks parts of word features at random. `features` is [sequences, words, features]. */
export function withFeatureDropout(features: Tensor, random: Random): Tensor {
  const [parts, mask] = [WORD_FEATURES / PART_SIZE, new Float32Array(features.size / PART_SIZE)];
  for (let at = 0; at < mask.length; at += parts) {
    for (let part = 0; part < LETTER_PARTS; part++) mask[at + part] = Number(!random.chance(LETTER_DROPOUT));
    mask.fill(Number(!random.chance(FRAMES_DROPOUT)), at + LETTER_PARTS, at + parts);
  }
  return masked(features, tf.tensor2d(mask, [mask.length, 1]), [mask.length, PART_SIZE]);
}

/** Words with the same first letter and a similar length can stand in for each other's pooled frames. */
const shapeKeyOf = (text: string): string => `${text[0]} ${Math.min(3, text.length >> 1)}`;

interface FillOptions {
  network: WordNetwork;
  /** Cached features are valid only for the reader's weights that gave them. */
  weights: WeightValues;
  pool: RenderPool;
  batchWords: number;
  seed: number;
}

async function featuresOf(runs: WriterRun[], { network, pool, batchWords, seed }: FillOptions): Promise<Float32Array> {
  const specs = chunks(runs, Math.ceil(batchWords / RUN_WORDS)).map((some, i) => ({
    runs: some,
    strength: STRENGTH,
    seed: seed + i,
  }));
  const values = new Float32Array(runs.flat().length * WORD_FEATURES);
  let [at, copying] = [0, Promise.resolve()];
  for await (const { strips, ranges } of pool.each('words', specs)) {
    const features = tf.tidy(() => {
      const { frames, letters } = network.read(strips);
      return wordFeatures(frames, tf.softmax(letters), ranges);
    });
    // One batch is copied out while the next is computed.
    await copying;
    copying = features.data().then((data) => {
      values.set(data, at);
      at += data.length;
      features.dispose();
    });
  }
  await copying;
  return values;
}

/**
 * The frozen trunk's features for each handwritten sample and for the common words in fonts, so that the layers above
 * can learn from plain text. Rendering the rare words too would take a CPU longer than learning from them does.
 */
export class FeatureCache {
  /** The rows of each text and of each `shapeKeyOf`. The samples come first, so a sample's index is its row. */
  private readonly rows = new Map<string, number[]>();

  private constructor(
    private readonly values: Float32Array,
    texts: readonly string[],
  ) {
    texts.forEach((text, row) => {
      for (const key of [text, shapeKeyOf(text)]) (this.rows.get(key) ?? this.rows.set(key, []).get(key)!).push(row);
    });
  }

  /** `file` keeps the features for a run that is resumed. */
  static async fill(
    file: string,
    counts: ReadonlyMap<string, number>,
    samples: readonly Sample[],
    options: FillOptions,
  ): Promise<FeatureCache> {
    const rendered = new Random(options.seed).shuffled(
      [...counts].flatMap(([text, count]) => Array.from({ length: 1 + Math.log2(count / RENDERED_FROM) }, () => text)),
    );
    const texts = [...samples.map(({ text }) => text), ...rendered];
    const hash = createHash('sha256').update(texts.join(' '));
    for (const [name, { values }] of options.weights) if (name.startsWith('reader')) hash.update(values);
    const key = hash.digest('hex');
    const readIfValid = (header: { key: string }, read: () => ArrayBuffer[]): Float32Array | undefined =>
      header.key === key ? new Float32Array(read()[0]!) : undefined;
    let values = existsSync(file) ? withArrayFile(file, readIfValid) : undefined;
    if (!values) {
      values = await featuresOf([...chunks([...samples.keys()], RUN_WORDS), ...chunks(rendered, RUN_WORDS)], options);
      await writeArrayFile(file, { key }, [values]);
    }
    return new FeatureCache(values, texts);
  }

  /** [sequences, words, features] */
  of(sequences: readonly Token[][], random: Random): Tensor {
    const words = sequences.flat();
    const batch = new Float32Array(words.length * WORD_FEATURES);
    words.forEach((word, i) => this.draw(word, batch.subarray(i * WORD_FEATURES, (i + 1) * WORD_FEATURES), random));
    return tf.tensor3d(batch, [sequences.length, words.length / sequences.length, WORD_FEATURES]);
  }

  /** The trunk reads fonts and its training images far better than a new hand, so some features are synthesised. */
  private draw({ text, image }: Token, features: Float32Array, random: Random): void {
    const copy = (row: number, from = 0): void =>
      features.set(this.values.subarray(row * WORD_FEATURES + from, (row + 1) * WORD_FEATURES), from);
    if (image !== undefined && random.chance(OWN_IMAGE)) return copy(image);
    const [own, alike] = [this.rows.get(text), this.rows.get(shapeKeyOf(text))];
    // The few images of a rare word would be learnt by heart.
    if (own && random.chance((ANY_IMAGE * own.length) / (own.length + 2))) return copy(random.pick(own));
    synthesiseLetters(features, text, random);
    const sources = own && own.length > 2 ? own : alike;
    if (sources) copy(random.pick(sources), LETTER_PARTS * PART_SIZE);
  }
}
