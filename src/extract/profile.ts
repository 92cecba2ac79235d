import { enclosing } from '../domain/box.js';
import type { RawPage } from '../domain/page.js';
import { hashOf } from '../ml/bags.js';
import { unaccented } from '../values/folding.js';
import { bodyTypeSize } from './features/placement.js';

/** What a class's examples have in common, by which its other documents are known. Words are kept as hashes. */
export interface Profile {
  /** Each word that recurs on their first pages, with the share of them that print it. */
  words: [hash: number, share: number][];
  /** The narrowest and the widest print that is taken for the class, in type heights. */
  widths: [number, number];
  /** The likeness from which a document is taken for the class. */
  least: number;
}

/** A first page, as a profile sees it. */
export interface Impression {
  words: Set<number>;
  width: number;
}

/** With fewer examples, what recurs is chance. */
const FEWEST_EXAMPLES = 3;
/** A word recurs where two examples, and this share of them, print it. */
const LEAST_SHARE = 0.1;
/** The bar stands at `MARGIN` of the likeness that all but the `UNUSUAL` share of held-out examples reach. */
const [UNUSUAL, MARGIN] = [0.15, 0.6];
/** Examples from one template are all but equal; other templates of their class are not. */
const HIGHEST_BAR = 0.3;
const WIDTH_MARGIN = 1.4;
/** Words that every English text has, and so no kind of document. */
const COMMON = new Set(
  'the and for are not with from this that you your our all any has have was will its per'.split(' '),
);

export function impressionOf(page: RawPage): Impression {
  const words = unaccented(page.words.map(({ text }) => text).join(' ')).match(/\p{L}{3,}|\p{Lo}/gu) ?? [];
  const legible = page.words.filter(({ text, confidence }) => text.length > 2 && confidence > 0.8);
  return {
    words: new Set(words.filter((word) => !COMMON.has(word)).map((word) => hashOf(word))),
    width: legible.length ? enclosing(legible).width / bodyTypeSize(page) : 0,
  };
}

function recurringWords(examples: readonly Impression[]): Profile['words'] {
  const counts = new Map<number, number>();
  for (const { words } of examples) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= Math.max(2, LEAST_SHARE * examples.length))
    .map(([word, count]) => [word, count / examples.length]);
}

/** The cosine between the shares and the page's words, so that much other text counts against a page. */
function cosine(shares: Profile['words'], { words }: Impression): number {
  const shared = shares.reduce((sum, [word, share]) => sum + (words.has(word) ? share : 0), 0);
  return shared && shared / Math.sqrt(shares.reduce((sum, [, share]) => sum + share ** 2, 0) * words.size);
}

const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;

/** How like the examples a page is: 1 or more where it is taken for their class. */
export function likeness({ words, widths, least }: Profile, page: Impression): number {
  const misfit = Math.max(1, widths[0] / page.width, page.width / widths[1]);
  return cosine(words, page) / least / misfit ** 2;
}

const FOLDS = 10;

/** `strangers` are documents that a person has taken out of the class. */
export function profileOf(examples: readonly Impression[], strangers: readonly Impression[]): Profile | undefined {
  if (examples.length < FEWEST_EXAMPLES) return undefined;
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    recurringWords(examples.filter((_, i) => i % FOLDS !== fold)),
  );
  const low = quantile(
    examples.map((example, i) => cosine(folds[i % FOLDS]!, example)),
    UNUSUAL,
  );
  if (!low) return undefined;
  const words = recurringWords(examples);
  const intruders = strangers.map((stranger) => cosine(words, stranger)).filter((value) => value < low);
  const widths = examples.map(({ width }) => width);
  return {
    words,
    widths: [quantile(widths, 0.05) / WIDTH_MARGIN, quantile(widths, 0.95) * WIDTH_MARGIN],
    least: Math.max(Math.min(HIGHEST_BAR, MARGIN * low), ...intruders.map((value) => (value + low) / 2)),
  };
}
