import type { Label } from '../domain/document-class.js';
import type { Word } from '../domain/page.js';
import type { ChoiceTarget } from '../ml/choice-loss.js';
import { folded, similarity } from '../values/folding.js';
import type { Candidate } from '../extract/candidate.js';
import { printedValuesOf, variesByPart } from '../extract/ranked-values.js';
import { alternativesOf, isKnown, judge, type StatedValue, states } from './judge.js';
import type { DecidedValues, Truth } from './truth.js';

/**
 * A candidate this similar to a true value that was not found is probably that value, misread. It is left out of
 * training.
 */
const MISREAD = 0.7;
/**
 * The share of the parts' true values that the best candidate must state. Those are often taken from ordering codes, so
 * no candidate need state them all.
 */
const MIN_AGREEMENT = 0.5;

export interface Match {
  /** Undefined where the label cannot be trained on in this document. */
  target: ChoiceTarget | undefined;
  /** How many true values there are. */
  total: number;
  /** Those that no candidate states. */
  unfound: string[];
}

const statedValuesOf = (candidate: Candidate): StatedValue[] =>
  printedValuesOf(candidate).map(({ value, parts }) => ({ ...value, parts }));

const closeness = ({ value }: Candidate, item: string): number =>
  Math.max(...alternativesOf(item).map((alternative) => similarity(folded(value.value), folded(alternative))));

/**
 * Among overlapping candidates that all match a true item, such as a title with and without its last word, keeps the
 * closest.
 */
function closestOf(stating: number[], candidates: readonly Candidate[], item: string): number[] {
  if (candidates[stating[0] ?? -1]?.value.quantity) return stating;
  const best = new Map<Word, number>();
  const fits = stating.map((i) => closeness(candidates[i]!, item));
  stating.forEach((i, place) => {
    if (!candidates[i]!.members)
      for (const word of candidates[i]!.words) best.set(word, Math.max(best.get(word) ?? 0, fits[place]!));
  });
  return stating.filter(
    (i, place) => candidates[i]!.members || candidates[i]!.words.every((word) => best.get(word) === fits[place]),
  );
}

function matchValues(label: Label, candidates: readonly Candidate[], items: readonly string[]): Match {
  const exclusive = label.cardinality === 'one';
  const itemsByValue = new Map<string, string[]>();
  const itemsOf = (value: string): string[] => {
    const stated = itemsByValue.get(value) ?? items.filter((item) => states(label, value, item));
    itemsByValue.set(value, stated);
    return stated;
  };
  const stated = candidates.map((candidate) => {
    const each = ((exclusive ? undefined : candidate.members) ?? [candidate]).map(({ value }) => itemsOf(value.value));
    return each.every((some) => some.length) ? each.flat() : [];
  });
  const indexes = [...candidates.keys()];
  const passing = items.map((item) => {
    const stating = indexes.filter((i) => stated[i]!.includes(item));
    return closestOf(stating, candidates, item);
  });
  const unfound = items.filter((_, i) => !passing[i]!.length);
  const excused = new Set(passing.flat());
  const misread = (candidate: Candidate): boolean =>
    !candidate.value.quantity && unfound.some((item) => closeness(candidate, item) >= MISREAD);
  const wrong = indexes.filter((i) => !excused.has(i) && !misread(candidates[i]!));
  // If a table gives each part its own value within the true range, prefer that to a statement of the range.
  const preferred = (stating: number[]): number[] => {
    const byPart = exclusive ? stating.filter((i) => variesByPart(candidates[i]!)) : [];
    return byPart.length ? byPart : stating;
  };
  const right = passing.map(preferred).filter((stating) => stating.length);
  const isUsable = !exclusive || right.length > 0 || items.length === 0;
  return { target: isUsable ? { exclusive, right, wrong } : undefined, total: items.length, unfound };
}

function matchParts(label: Label, candidates: readonly Candidate[], { parts }: Truth): Match {
  const all = judge(label, [], { parts });
  const misses = candidates.map((candidate) =>
    judge(label, statedValuesOf(candidate), { parts }).filter(({ result }) => result === 'missed'),
  );
  const fewest = misses.reduce((least, missed) => (missed.length < least.length ? missed : least), all);
  const right = [...candidates.keys()].filter((i) => misses[i]!.length === fewest.length);
  const exclusive = label.cardinality === 'one';
  const wrong = [...candidates.keys()].filter((i) => misses[i]!.length > (exclusive ? fewest.length : all.length - 1));
  const isUsable = all.length > 0 && fewest.length <= (1 - MIN_AGREEMENT) * all.length;
  return {
    target: isUsable ? { exclusive, right: [right], wrong } : undefined,
    total: all.length,
    unfound: fewest.map(({ value }) => value),
  };
}

/** For a label known only from people's decisions. A candidate without a decision is neither right nor wrong. */
function matchDecided(label: Label, candidates: readonly Candidate[], { confirmed, rejected }: DecidedValues): Match {
  const stating = (item: string): number[] =>
    [...candidates.keys()].filter((i) =>
      statedValuesOf(candidates[i]!).some(({ value }) => states(label, value, item)),
    );
  const passing = confirmed.map((item) => closestOf(stating(item), candidates, item));
  const right = passing.filter((some) => some.length);
  const wrong = [...new Set(rejected.flatMap((item) => closestOf(stating(item), candidates, item)))].filter(
    (i) => !right.some((some) => some.includes(i)),
  );
  return {
    target: { exclusive: false, right, wrong },
    total: confirmed.length,
    unfound: confirmed.filter((_, i) => !passing[i]!.length),
  };
}

/** Finds the truth among a label's candidates, so that training needs values alone and no boxes. */
export function matchTruth(label: Label, candidates: readonly Candidate[], truth: Truth): Match {
  const decided = truth.decided?.[label.name];
  if (decided) return matchDecided(label, candidates, decided);
  if (!isKnown(label, truth)) return { target: undefined, total: 0, unfound: [] };
  const items = truth.fields?.[label.name];
  return items ? matchValues(label, candidates, items) : matchParts(label, candidates, truth);
}
