import { enclosing } from '../domain/box.js';
import type { Label } from '../domain/document-class.js';
import type { Fact } from '../domain/fact.js';
import { displayBox, type Word } from '../domain/page.js';
import type { AliasIndex } from './alias-index.js';
import { type RawScore, type Calibration, confidenceOf, toFourPlaces } from './calibration.js';
import type { Candidate, Phrase, PrintedValue } from './candidate.js';
import { countLetters } from './candidates/east-asian/script.js';
import { type RankedValue, printedValuesOf } from './ranked-values.js';
import { namingStrength } from './features/alias-features.js';
import { worstWordConfidence } from './features/placement.js';
import { valueKey } from './features/triplets.js';

/** F1 is highest where facts are accepted from half of that F1 upwards (Lipton, Elkan and Naryanaswamy, 2014). */
export const MIN_ACCEPTED = 0.45;
/** An ambiguous value, such as 03/04/2001, is right half the time at best. */
const MAX_IF_AMBIGUOUS = 0.5;
const RUNNERS_UP = 3;

export interface LabelContext {
  label: Label;
  /** The label's index in its class, and so in `aliases`. */
  index: number;
  aliases: AliasIndex;
  calibration: Calibration;
}

/** A fact, and what its confidence was worked out from. */
export interface SelectedFact {
  fact: Fact;
  rawScore: RawScore;
}

/** Caps a fact's confidence. The network cannot tell when OCR has confused two East Asian characters. */
function maxConfidence({ ambiguous, value, words }: PrintedValue): number {
  if (ambiguous) return MAX_IF_AMBIGUOUS;
  return countLetters(value.value) ? Math.max(MAX_IF_AMBIGUOUS, worstWordConfidence(words)) : 1;
}

/** The nearest neighbour that names the label; or else the heading with the label's code; or else the caption. */
function evidenceFor(
  { neighbours: { caption, header, section }, code }: Candidate,
  { aliases, index, label }: LabelContext,
): Phrase | undefined {
  const strength = (phrase: Phrase): number => namingStrength(aliases.resemblances(phrase.text), index);
  const near = [caption, header, section].filter((phrase): phrase is Phrase => Boolean(phrase?.words.length));
  const naming = near.find(strength);
  if (naming) return naming;
  return code !== undefined && label.codes.includes(code) && section?.words.length
    ? section
    : near.find((phrase) => phrase === caption);
}

type UnscoredFact = Omit<Fact, 'score' | 'confidence' | 'rank' | 'status'>;

function factOf(printed: PrintedValue, candidate: Candidate, context: LabelContext): UnscoredFact {
  const { value, text, page, words, parts, ambiguous } = printed;
  const evidence = page === candidate.page ? evidenceFor(candidate, context) : undefined;
  const qualifiers = Object.entries(printed.qualifiers ?? {}).filter(([, qualifier]) => qualifier);
  return {
    label: context.label.name,
    ...value,
    text,
    page: page.number,
    box: displayBox(page, enclosing(words)),
    ...(context.label.entity && { entityType: context.label.entity }),
    ...(parts?.length && { parts }),
    ...(qualifiers.length && { qualifiers: Object.fromEntries(qualifiers) }),
    ...(ambiguous && { ambiguous }),
    ...(evidence && { evidence: { text: evidence.text, box: displayBox(page, enclosing(evidence.words)) } }),
  };
}

/** A label's accepted facts, which may be none, and then its best runners-up. */
export function select(values: readonly RankedValue[], context: LabelContext): SelectedFact[] {
  const selected: SelectedFact[] = [];
  const added = new Set<string>();
  const keyOf = (printed: PrintedValue): string => `${valueKey(printed)} ${printed.parts?.join() ?? ''}`;
  const add = (printed: PrintedValue, { candidate, score, rawScore }: RankedValue, status: Fact['status']): void => {
    if (added.has(keyOf(printed))) return;
    added.add(keyOf(printed));
    const confidence = toFourPlaces(Math.min(confidenceOf(context.calibration, rawScore), maxConfidence(printed)));
    const scores = { score: toFourPlaces(score), confidence, rank: selected.length + 1, status };
    selected.push({ rawScore, fact: { ...factOf(printed, candidate, context), ...scores } });
  };

  const used = new Set<Word>();
  const accepted: RankedValue[] = [];
  const passedOver: RankedValue[] = [];
  for (const [place, ranked] of values.entries()) {
    const { words } = ranked.candidate;
    const isOut =
      (context.label.cardinality !== 'many' && place > 0) ||
      confidenceOf(context.calibration, ranked.rawScore) < MIN_ACCEPTED ||
      words.some((word) => used.has(word));
    (isOut ? passedOver : accepted).push(ranked);
    if (!isOut) for (const word of words) used.add(word);
  }
  // The order of a list means something: the first inventor, the main class.
  for (const ranked of accepted.sort((a, b) => a.order - b.order)) {
    for (const printed of printedValuesOf(ranked.candidate)) add(printed, ranked, 'accepted');
  }
  const most = selected.length + RUNNERS_UP;
  for (const ranked of passedOver) if (selected.length < most) add(ranked.candidate, ranked, 'candidate');
  return selected;
}
