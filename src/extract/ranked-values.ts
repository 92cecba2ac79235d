import type { Label } from '../domain/document-class.js';
import { groupsOf } from '../domain/grouped-by.js';
import { logSumExp } from '../ml/choice-loss.js';
import type { RawScore } from './calibration.js';
import type { Candidate, PrintedValue } from './candidate.js';
import { worstWordConfidence } from './features/placement.js';
import { valueKey } from './features/triplets.js';
import { finderOf } from './find-candidates.js';

/** One distinct value of a label, with the evidence of all the places where it is printed. */
export interface RankedValue {
  /** The best of those places. */
  candidate: Candidate;
  /** The index of the first candidate with this value. */
  order: number;
  score: number;
  rawScore: RawScore;
}

/** Near-equal values add to the best value's probability. Comparing is slow, so only this many are compared. */
const MAX_COMPARED = 6;
/** Two scores that differ by less than this are both plausible. */
const NEAR = 2;

/** Whether a candidate gives different parts different values. */
export const variesByPart = ({ members }: Candidate): boolean =>
  new Set(members?.filter((member) => member.parts).map(valueKey)).size > 1;

/** The facts that a candidate gives. Members of equal value and condition are one fact, for all their parts. */
export function printedValuesOf(candidate: Candidate): PrintedValue[] {
  if (!candidate.members) return [candidate];
  const distinct = new Map<string, PrintedValue>();
  for (const member of candidate.members) {
    const key = `${valueKey(member)} ${member.qualifiers?.condition}`;
    const known = distinct.get(key);
    const parts = known?.parts && member.parts && [...new Set([...known.parts, ...member.parts])];
    distinct.set(key, known ? { ...known, parts } : { qualifiers: candidate.qualifiers, ...member });
  }
  return [...distinct.values()];
}

/** A label's distinct values, the likeliest first. */
export function rankValues(label: Label, candidates: readonly Candidate[], scores: ArrayLike<number>): RankedValue[] {
  const bestFirst = [...candidates.keys()].sort((a, b) => scores[b]! - scores[a]!);
  const groups = groupsOf(bestFirst, (i) => valueKey(candidates[i]!))
    .map((group) => ({
      // Prefer the table that gives each part its value over a headline such as "50 to 1000 V". A row that spans the
      // same range by coincidence (junction temperatures and the storage range) scores far lower.
      best:
        group.find((i) => variesByPart(candidates[i]!) && scores[i]! > Math.min(0, scores[group[0]!]! - NEAR)) ??
        group[0]!,
      first: group.reduce((least, i) => (scores[i]! > 0 ? Math.min(least, i) : least), group[0]!),
      total: logSumExp(group.map((i) => scores[i]!)),
      ocrConfidence: group.reduce((most, i) => Math.max(most, worstWordConfidence(candidates[i]!.words)), 0),
    }))
    .sort((a, b) => b.total - a.total);

  const valueOf = (group: { best: number }): string => candidates[group.best]!.value.value;
  const everything = logSumExp([0, ...groups.map((group) => group.total)]);
  const leaders = groups.slice(0, MAX_COMPARED);
  // With one value at most, the values compete: a softmax over all of them and over giving none, which scores 0.
  const exclusiveLogOdds = (group: (typeof groups)[number], rank: number): number => {
    const variants = rank
      ? [group]
      : leaders.filter((other) => other === group || finderOf(label).same(valueOf(group), valueOf(other)));
    const logProbability = Math.min(-1e-9, logSumExp(variants.map((variant) => variant.total)) - everything);
    return logProbability - Math.log(-Math.expm1(logProbability));
  };
  return groups.map((group, rank) => {
    const candidate = candidates[group.best]!;
    const logOdds = label.cardinality === 'one' ? exclusiveLogOdds(group, rank) : group.total;
    return {
      candidate,
      order: group.first,
      score: scores[group.best]!,
      rawScore: { logOdds, ocrConfidence: group.ocrConfidence, scanned: candidate.page.source !== 'text' },
    };
  });
}
