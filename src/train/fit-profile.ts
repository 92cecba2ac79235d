import { cosine, type PageSummary, type Profile } from '../extract/profile.js';

/** With fewer examples, words recur by accident. */
const MIN_EXAMPLES = 3;
/** A word belongs to the profile if at least two examples, and this share of them, print it. */
const MIN_SHARE = 0.1;
/** The threshold is `MARGIN` times the similarity that all but the `UNUSUAL` share of held-out examples reach. */
const [UNUSUAL, MARGIN] = [0.15, 0.6];
/** A cap on the threshold. Examples from one template are nearly identical, but the class's other templates are not. */
const MAX_THRESHOLD = 0.3;
const WIDTH_MARGIN = 1.4;

function recurringWords(examples: readonly PageSummary[]): Profile['words'] {
  const counts = new Map<number, number>();
  for (const { words } of examples) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= Math.max(2, MIN_SHARE * examples.length))
    .map(([word, count]) => [word, count / examples.length]);
}

const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;

const FOLDS = 10;

/**
 * The recurring words and page widths by which a class's documents are recognised. `counterexamples` are documents that
 * a person has taken out of the class; they raise the threshold.
 */
export function profileOf(
  examples: readonly Required<PageSummary>[],
  counterexamples: readonly PageSummary[],
): Profile | undefined {
  if (examples.length < MIN_EXAMPLES) return undefined;
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    recurringWords(examples.filter((_, i) => i % FOLDS !== fold)),
  );
  const similarities = examples.map((example, i) => cosine(folds[i % FOLDS]!, example));
  const low = quantile(similarities, UNUSUAL);
  if (!low) return undefined;
  const words = recurringWords(examples);
  const intruders = counterexamples.map((other) => cosine(words, other)).filter((value) => value < low);
  const widths = examples.map(({ width }) => width);
  return {
    words,
    widths: [quantile(widths, 0.05) / WIDTH_MARGIN, quantile(widths, 0.95) * WIDTH_MARGIN],
    least: Math.max(Math.min(MAX_THRESHOLD, MARGIN * low), ...intruders.map((value) => (value + low) / 2)),
  };
}
