import type { Tensor } from '@tensorflow/tfjs-core';
import { Random } from '../../../domain/random.js';
import { tf } from '../../backend.js';
import { masked } from '../differentiable.js';
import type { WordNetwork } from '../network.js';
import { LETTER_PARTS, PART, WORD_FEATURES, wordFeatures } from '../word-features.js';
import type { Sample } from './corpus.js';
import type { Studio } from './studio.js';
import type { Token } from './token.js';
import type { Run } from './word-batches.js';

/** Letters that a hand can make alike. */
const LOOK_ALIKES = 'aoe aou ec nu nm nr rv rs uvw il lt ft hk hb bl gy gq dl sz pf TI MH NW CG OD BR FT SJ'.split(' ');
/** The trunk reads fonts, and the images that it learnt from, far better than a new hand. So some words are misspelt. */
const MISSPELT = 0.25;
/** Views of each handwritten sample, and the most renderings of one word. */
const [VIEWS, MOST_RENDERINGS] = [2, 24];
const [RUN_WORDS, STRENGTH] = [8, 1.1];
/** The chances that a letter place is blanked, and that all of a word's pooled frames are. */
const [LETTER_DROPOUT, FRAMES_DROPOUT] = [0.06, 0.4];

function misspelt(word: string, random: Random): string {
  if (!/[a-z]{3}/i.test(word)) return word;
  const at = random.integer(0, word.length - 1);
  const alike = LOOK_ALIKES.filter((group) => group.includes(word[at]!)).join('');
  const slip = random.next();
  const letters = slip < 0.2 && at ? '' : alike ? random.pick([...alike]) : word[at]!;
  const changed = word.slice(0, at) + letters + word.slice(slip > 0.9 && at ? at : at + 1);
  return random.chance(0.3) ? misspelt(changed, random) : changed;
}

const chunks = <T>(items: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));

/** Blanks parts of word features at random. `features` is [sequences, words, features]. */
export function thinned(features: Tensor, random: Random): Tensor {
  const [parts, mask] = [WORD_FEATURES / PART, new Float32Array(features.size / PART)];
  for (let at = 0; at < mask.length; at += parts) {
    for (let part = 0; part < LETTER_PARTS; part++) mask[at + part] = Number(!random.chance(LETTER_DROPOUT));
    mask.fill(Number(!random.chance(FRAMES_DROPOUT)), at + LETTER_PARTS, at + parts);
  }
  return masked(features, tf.tensor2d(mask, [mask.length, 1]), [mask.length, PART]);
}

/** The frozen trunk's features for a few images of every word, so that the layers above can learn from plain text. */
export class FeatureCache {
  private constructor(
    private readonly features: Tensor,
    /** For each text, its rows from fonts and from handwriting. */
    private readonly rows: Map<string, [rendered: number[], real: number[]]>,
    private readonly firstRealRow: number,
    private readonly samples: number,
  ) {}

  static async fill(
    network: WordNetwork,
    studio: Studio,
    vocabulary: ReadonlyMap<string, number>,
    samples: readonly Sample[],
    { batchWords, seed }: { batchWords: number; seed: number },
  ): Promise<FeatureCache> {
    const random = new Random(seed);
    const renderings = random.shuffled(
      [...vocabulary].flatMap(([text, count]) =>
        Array.from({ length: Math.min(MOST_RENDERINGS, Math.round(1 + 1.2 * count ** 0.45)) }, (_, i) => ({
          text,
          shown: i && random.chance(MISSPELT * (1 + 1 / Math.sqrt(count))) ? misspelt(text, random) : text,
        })),
      ),
    );
    const views = Array.from({ length: VIEWS }, () => [...samples.keys()]).flat();
    const rows = new Map<string, [number[], number[]]>([...vocabulary.keys()].map((text) => [text, [[], []]]));
    renderings.forEach(({ text }, row) => rows.get(text)![0].push(row));
    views.forEach((sample, i) => rows.get(samples[sample]!.text)?.[1].push(renderings.length + i));

    const runs: Run[] = [
      ...chunks(
        renderings.map(({ shown }) => shown),
        RUN_WORDS,
      ),
      ...chunks(views, RUN_WORDS),
    ];
    const orders = chunks(runs, Math.ceil(batchWords / RUN_WORDS)).map((some, i) => ({
      runs: some,
      strength: STRENGTH,
      seed: seed + i,
    }));
    const values = new Float32Array((renderings.length + views.length) * WORD_FEATURES);
    let [at, copying] = [0, Promise.resolve()];
    for await (const { strips, slots } of studio.each('words', orders)) {
      const features = tf.tidy(() => {
        const { frames, letters } = network.read(strips);
        return wordFeatures(frames, tf.softmax(letters), slots);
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
    const features = tf.tensor2d(values, [values.length / WORD_FEATURES, WORD_FEATURES]);
    return new FeatureCache(features, rows, renderings.length, samples.length);
  }

  /** [sequences, words, features]: each word's own image, or another of the same word, by hand or in a font. */
  of(sequences: readonly Token[][], random: Random): Tensor {
    const picks = Int32Array.from(sequences.flat(), ({ text, image }) => {
      if (image !== undefined && random.chance(0.4)) {
        return this.firstRealRow + image + this.samples * random.integer(0, VIEWS - 1);
      }
      const [rendered, real] = this.rows.get(text)!;
      return random.pick(random.chance(Math.min(0.7, real.length / (real.length + rendered.length))) ? real : rendered);
    });
    return tf.reshape(tf.gather(this.features, tf.tensor1d(picks, 'int32')), [sequences.length, -1, WORD_FEATURES]);
  }

  dispose(): void {
    this.features.dispose();
  }
}
