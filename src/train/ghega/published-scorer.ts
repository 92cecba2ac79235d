import type { Random } from '../../domain/random.js';
import { randomWordVectors, trainCbow } from '../fitting/cbow.js';
import { addScaled } from '../../ml/embeddings.js';
import { fitByMargin } from '../fitting/fit-margin.js';
import { foldLabels, initialWeights, type Ntn, type NtnShape, scoreTriplets, type Triplets } from '../../ml/ntn.js';
import { unaccented } from '../../values/folding.js';
import type { Block, GhegaPage, GhegaSet, PageScorer } from './dataset.js';

/** The settings that Shehzad, Ul-Hasan, Malik and Shafait vary. */
export interface PublishedOptions extends Pick<NtnShape, 'slices' | 'activation' | 'affine'> {
  /** Corrupt triplets per true one. */
  corruptSize: number;
  embeddings: 'cbow' | 'random';
}

const SIZE = 100;
/** The paper gives no λ. This is the best of 1e-4, 1e-3 and 1e-2. */
const LAMBDA = 1e-3;
const ITERATIONS = 60;

/** Words, signs and numbers. A number also gives a token for its length, which is all that serial numbers share. */
const tokensOf = ({ text }: Block): string[] =>
  (unaccented(text).match(/\p{L}+|\d+|\S/gu) ?? []).flatMap((token) =>
    /\d/.test(token) ? [token, '#'.repeat(token.length)] : token,
  );

/** Each block's mean word vector, scaled so that its components are of unit size. */
export function embedBlocks(
  { pages }: GhegaSet,
  { embeddings }: PublishedOptions,
  random: Random,
): Map<Block, Float32Array> {
  const blocks = pages.flatMap((page) => page.blocks);
  const sentences = blocks.map(tokensOf);
  const words = (embeddings === 'cbow' ? trainCbow : randomWordVectors)(sentences, SIZE, random);
  return new Map(
    blocks.map((block, i) => {
      const sum = new Float32Array(SIZE);
      for (const token of sentences[i]!) addScaled(sum, 0, words.get(token)!, 0, SIZE, 1);
      const scale = Math.sqrt(SIZE) / (Math.hypot(...sum) || 1);
      return [block, sum.map((component) => component * scale)];
    }),
  );
}

function tripletsOf(
  groups: readonly { label: number; blocks: Block[] }[],
  vectors: Map<Block, Float32Array>,
): Triplets {
  const blockLength = groups[0]!.blocks.length;
  const values = new Float32Array(groups.length * blockLength * SIZE);
  groups.flatMap((group) => group.blocks).forEach((block, i) => values.set(vectors.get(block)!, i * SIZE));
  return { labelOfBlock: groups.map((group) => group.label), blockLength, values };
}

/** The published method: text alone, corrupt triplets, a margin loss and L-BFGS. */
export function trainPublished(
  pages: readonly GhegaPage[],
  vectors: Map<Block, Float32Array>,
  options: PublishedOptions,
  random: Random,
): PageScorer {
  const unknown = pages[0]!.values.length;
  const labelled = pages.flatMap(({ blocks, values }) =>
    blocks
      .map((block, i) => ({ block, label: values.findIndex((value) => value.includes(i)) }))
      .map(({ block, label }) => ({ block, label: label < 0 ? unknown : label })),
  );
  const fields = labelled.filter(({ label }) => label !== unknown);
  // Nineteen blocks in twenty are "unknown". A sample the size of one field's keeps them from drowning the fields.
  const unknowns = random.shuffled(labelled.filter(({ label }) => label === unknown)).slice(0, pages.length);
  const others = Array.from({ length: unknown + 1 }, (_, label) => labelled.filter((other) => other.label !== label));
  const groups = [...fields, ...unknowns].map(({ block, label }) => ({
    label,
    blocks: [block, ...Array.from({ length: options.corruptSize }, () => random.pick(others[label]!).block)],
  }));
  const shape = { ...options, labelSize: SIZE, valueSize: SIZE };
  const labels = Float32Array.from({ length: (unknown + 1) * SIZE }, () => random.between(-1, 1) / Math.sqrt(SIZE));
  const ntn: Ntn = fitByMargin(
    { shape, labels, weights: initialWeights(shape, random) },
    tripletsOf(groups, vectors),
    LAMBDA,
    ITERATIONS,
  );

  const folded = foldLabels(ntn);
  return ({ blocks, values }) => {
    const everyBlock = values.map((_, label) => ({ label, blocks }));
    const scores = scoreTriplets(folded, tripletsOf(everyBlock, vectors));
    return values.map((_, label) => scores.subarray(label * blocks.length, (label + 1) * blocks.length));
  };
}
