import { Random } from '../../domain/random.js';
import { type Metrics, metricsFrom } from '../metrics.js';
import type { GhegaPage, GhegaSet, PageScorer } from './dataset.js';
import { productTrainer } from './product-scorer.js';
import { embedBlocks, type PublishedOptions, trainPublished } from './published-scorer.js';
import { sum } from '../../layout/statistics.js';

export interface ScorerMetrics {
  /** The share of true and false test triplets that fall on the right side of their label's threshold. */
  accuracy: number;
  /** The share of (page, field) pairs whose best-scoring block is a true one. */
  top1: number;
  meanF1: number;
  labels: Record<string, Metrics>;
}

export interface ProtocolResult {
  set: string;
  published: ScorerMetrics;
  product: ScorerMetrics;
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

/** The pairs with each block's score in place of its number. */
function scorePairs(scorer: PageScorer, pairs: readonly Pair[]): Pair[] {
  const scores = new Map([...new Set(pairs.map((pair) => pair.page))].map((page) => [page, scorer(page)]));
  return pairs.map(({ page, field, truth, corrupt }) => {
    const ofBlocks = scores.get(page)![field]!;
    return { page, field, truth: ofBlocks[truth]!, corrupt: ofBlocks[corrupt]! };
  });
}

/** The score that best separates true triplets from false ones. */
function bestThreshold(scored: readonly Pair[]): number {
  const ranked = [
    ...scored.map(({ truth }) => ({ score: truth, gain: -1 })),
    ...scored.map(({ corrupt }) => ({ score: corrupt, gain: 1 })),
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
  private readonly counts: { pairs: number; found: number; falsePositives: number }[];
  private readonly firsts: boolean[] = [];

  constructor(private readonly fields: string[]) {
    this.counts = fields.map(() => ({ pairs: 0, found: 0, falsePositives: 0 }));
  }

  add(scorer: PageScorer, test: readonly Pair[], thresholdOf: (field: number) => number): void {
    const scored = scorePairs(scorer, test);
    this.counts.forEach((count, field) => {
      const [pairs, threshold] = [scored.filter((pair) => pair.field === field), thresholdOf(field)];
      count.pairs += pairs.length;
      count.found += pairs.filter(({ truth }) => truth > threshold).length;
      count.falsePositives += pairs.filter(({ corrupt }) => corrupt > threshold).length;
    });
    for (const page of new Set(test.map((pair) => pair.page))) {
      const scores = scorer(page);
      page.values.forEach((values, field) => {
        const ofBlocks = Array.from(scores[field]!);
        if (values.length) this.firsts.push(values.includes(ofBlocks.indexOf(Math.max(...ofBlocks))));
      });
    }
  }

  metrics(): ScorerMetrics {
    const labels = this.counts.map(({ pairs, found, falsePositives }) =>
      metricsFrom(found, found + falsePositives, pairs),
    );
    return {
      accuracy:
        sum(this.counts, ({ pairs, found, falsePositives }) => found + pairs - falsePositives) /
        (2 * sum(this.counts, ({ pairs }) => pairs)),
      top1: sum(this.firsts, Number) / this.firsts.length,
      meanF1: sum(labels, ({ f1 }) => f1) / labels.length,
      labels: Object.fromEntries(this.fields.map((field, i) => [field, labels[i]!])),
    };
  }
}

/** Five 80/20 splits by page. Both scorers are trained anew on each, and are tested on the same triplets. */
export function runProtocol(set: GhegaSet, options: PublishedOptions, seed: number): ProtocolResult {
  const random = new Random(seed);
  const pages = random.shuffled(set.pages);
  const vectors = embedBlocks(set, options, new Random(seed));
  const trainProduct = productTrainer(set);
  const [published, product] = [new Tally(set.fields), new Tally(set.fields)];
  for (let split = 0; split < SPLITS; split++) {
    const learned = pages.filter((_, i) => i % SPLITS !== split);
    const training = Array.from({ length: THRESHOLD_DRAWS }, () => drawPairs(learned, random)).flat();
    const tested = pages.filter((_, i) => i % SPLITS === split);
    const test = drawPairs(tested, random);
    const scorer = trainPublished(learned, vectors, options, new Random(seed + split));
    const scored = scorePairs(scorer, training);
    published.add(scorer, test, (field) => bestThreshold(scored.filter((pair) => pair.field === field)));

    // The product's scorer is never wrong on its own training pages, so they cannot show where its threshold lies. As
    // in `factloom train`, it comes from pages that a second scorer has not learned from. All labels share one scale.
    const held = new Set(learned.filter((_, i) => i % (SPLITS - 1) === 0));
    const rest = learned.filter((page) => !held.has(page));
    const heldPairs = training.filter(({ page }) => held.has(page));
    const threshold = bestThreshold(scorePairs(trainProduct(rest, seed + split), heldPairs));
    product.add(trainProduct(learned, seed + split), test, () => threshold);
  }
  return { set: set.name, published: published.metrics(), product: product.metrics() };
}
