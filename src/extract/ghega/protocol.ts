import { Random } from '../../domain/random.js';
import { type Figures, figuresFrom } from '../figures.js';
import type { GhegaPage, GhegaSet, PageScorer } from './dataset.js';
import { productTrainer } from './product-scorer.js';
import { embedBlocks, type PublishedOptions, trainPublished } from './published-scorer.js';

export interface ScorerFigures {
  /** The share of true and false test triplets that fall on the right side of their label's threshold. */
  accuracy: number;
  /** The share of (page, field) pairs whose best-scoring block is a true one. */
  top1: number;
  meanF1: number;
  labels: Record<string, Figures>;
}

export interface ProtocolResult {
  set: string;
  published: ScorerFigures;
  product: ScorerFigures;
}

const SPLITS = 5;
/** False triplets per true one on the training pages, where more of them give a steadier threshold. */
const THRESHOLD_DRAWS = 10;

/** A true triplet, and a false one that has its label and another block of its page. */
interface Pair {
  page: GhegaPage;
  field: number;
  truth: number;
  corrupt: number;
}

const drawPairs = (pages: readonly GhegaPage[], random: Random): Pair[] =>
  pages.flatMap((page) =>
    page.values.flatMap((values, field) => {
      const others = [...page.blocks.keys()].filter((block) => !values.includes(block));
      return others.length ? values.map((truth) => ({ page, field, truth, corrupt: random.pick(others) })) : [];
    }),
  );

/** The score that best parts true triplets from false ones. */
function bestThreshold(truths: number[], corrupt: number[]): number {
  const ranked = [
    ...truths.map((score) => ({ score, gain: -1 })),
    ...corrupt.map((score) => ({ score, gain: 1 })),
  ].sort((a, b) => a.score - b.score);
  let best = { gain: 0, threshold: -Infinity };
  let gain = 0;
  ranked.forEach((triplet, i) => {
    gain += triplet.gain;
    const next = ranked[i + 1]?.score ?? Infinity;
    if (gain > best.gain && next > triplet.score) best = { gain, threshold: (triplet.score + next) / 2 };
  });
  return best.threshold;
}

class Tally {
  private readonly counts: { pairs: number; found: number; fooled: number }[];
  private readonly firsts: boolean[] = [];

  constructor(private readonly fields: string[]) {
    this.counts = fields.map(() => ({ pairs: 0, found: 0, fooled: 0 }));
  }

  add(scorer: PageScorer, training: readonly Pair[], test: readonly Pair[]): void {
    const scores = new Map(
      [...new Set([...training, ...test].map((pair) => pair.page))].map((page) => [page, scorer(page)]),
    );
    this.counts.forEach((count, field) => {
      const scoresOf = (pairs: readonly Pair[], side: 'truth' | 'corrupt'): number[] =>
        pairs.filter((pair) => pair.field === field).map((pair) => scores.get(pair.page)![field]![pair[side]]!);
      const threshold = bestThreshold(scoresOf(training, 'truth'), scoresOf(training, 'corrupt'));
      count.pairs += scoresOf(test, 'truth').length;
      count.found += scoresOf(test, 'truth').filter((score) => score > threshold).length;
      count.fooled += scoresOf(test, 'corrupt').filter((score) => score > threshold).length;
    });
    for (const page of new Set(test.map((pair) => pair.page))) {
      page.values.forEach((values, field) => {
        const ofBlocks = Array.from(scores.get(page)![field]!);
        if (values.length) this.firsts.push(values.includes(ofBlocks.indexOf(Math.max(...ofBlocks))));
      });
    }
  }

  figures(): ScorerFigures {
    const sum = (terms: number[]): number => terms.reduce((a, b) => a + b, 0);
    const labels = this.counts.map(({ pairs, found, fooled }) => figuresFrom(found, found + fooled, pairs));
    return {
      accuracy:
        sum(this.counts.map(({ pairs, found, fooled }) => found + pairs - fooled)) /
        (2 * sum(this.counts.map(({ pairs }) => pairs))),
      top1: sum(this.firsts.map(Number)) / this.firsts.length,
      meanF1: sum(labels.map(({ f1 }) => f1)) / labels.length,
      labels: Object.fromEntries(this.fields.map((field, i) => [field, labels[i]!])),
    };
  }
}

/** Five 80/20 splits by page. Both scorers are trained afresh on each, and meet the same test triplets. */
export function runProtocol(set: GhegaSet, options: PublishedOptions, seed: number): ProtocolResult {
  const random = new Random(seed);
  const pages = random.shuffled(set.pages);
  const vectors = embedBlocks(set, options, new Random(seed));
  const trainProduct = productTrainer(set);
  const [published, product] = [new Tally(set.fields), new Tally(set.fields)];
  for (let split = 0; split < SPLITS; split++) {
    const learned = pages.filter((_, i) => i % SPLITS !== split);
    const training = Array.from({ length: THRESHOLD_DRAWS }, () => drawPairs(learned, random)).flat();
    const test = drawPairs(
      pages.filter((_, i) => i % SPLITS === split),
      random,
    );
    published.add(trainPublished(learned, vectors, options, new Random(seed + split)), training, test);
    product.add(trainProduct(learned, seed + split), training, test);
  }
  return { set: set.name, published: published.figures(), product: product.figures() };
}
