import type { Label } from '../domain/document-class.js';
import { folded } from '../values/folding.js';
import type { Candidate } from './candidate.js';
import { namingStrength } from './features/alias-features.js';
import { valueKey } from './features/triplets.js';
import type { LabelContext } from './select.js';

// Corrections to the network's scores, for two mistakes that it is known to make.

/** Far below 0, which is the score of giving no value. */
const RULED_OUT = -20;

/**
 * An amount that is printed only under "Subtotal" is not the total if another is printed under "Total". Large type or a
 * sum that adds up can mislead the network here, so such an amount's score is lowered afterwards.
 */
export function penalizeLookAlikes(
  label: Label,
  candidates: readonly Candidate[],
  scores: ArrayLike<number>,
): ArrayLike<number> {
  if (label.type !== 'money') return scores;
  const aliases = label.aliases.map(folded);
  // Only look-alikes that contain an alias count. Others, such as "Cash", may be right where OCR misread the total.
  const unlike = label.unlike.map(folded).filter((phrase) => aliases.some((alias) => phrase.includes(alias)));
  const captions = candidates.map(({ neighbours }) => folded(neighbours.caption?.text ?? ''));
  if (!captions.some((caption, i) => aliases.includes(caption) && scores[i]! > 0)) return scores;
  const possible = new Set(candidates.filter((_, i) => !unlike.includes(captions[i]!)).map(valueKey));
  return candidates.map((candidate, i) =>
    possible.has(valueKey(candidate)) ? scores[i]! : Math.min(RULED_OUT, scores[i]!),
  );
}

/** Larger than any score, so these candidates are never accepted but keep their order as runners-up. */
const PENALTY = 30;

/**
 * The pre-trained network expects a document to have most of its class's fields, so it would take any temperature for a
 * soldering temperature that is not printed. Added labels are often absent, so until training examples show otherwise,
 * a value of theirs must have one of their aliases or codes beside it.
 */
export function penalizeUncaptioned(
  { label, index, aliases }: LabelContext,
  candidates: readonly Candidate[],
  scores: ArrayLike<number>,
): ArrayLike<number> {
  if (!label.needsAlias || !label.aliases.length || label.pattern) return scores;
  return candidates.map(({ text, neighbours, code }, i) => {
    const texts = [text, ...Object.values(neighbours).map((phrase) => phrase?.text ?? '')];
    const isNamed = texts.some((each) => namingStrength(aliases.resemblances(each), index) > 0);
    return isNamed || (code !== undefined && label.codes.includes(code)) ? scores[i]! : scores[i]! - PENALTY;
  });
}
