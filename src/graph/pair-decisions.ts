import { decisionOf } from '../domain/decision.js';
import type { Decision } from '../domain/entity.js';
import { groupsOf } from '../domain/grouped-by.js';
import { ascending } from './sort-key.js';

/** Format 1 stored a decision as verdicts on pairs of spellings. This file turns those back into decisions. */
export interface PairVerdict {
  first: string;
  second: string;
  verdict: 'same' | 'different';
  decidedAt: string;
}

/** The timestamps of one decision's pairs differ by at most this. Two decisions are at least a commit apart. */
const LONGEST_STEP_MS = 3;

/** Groups the pairs whose timestamps are nearly equal. */
function groupByTime(pairs: readonly PairVerdict[]): PairVerdict[][] {
  const runs: PairVerdict[][] = [];
  let last = -Infinity;
  for (const pair of pairs.toSorted((a, b) => ascending(a.decidedAt, b.decidedAt))) {
    const time = Date.parse(pair.decidedAt);
    if (time - last > LONGEST_STEP_MS) runs.push([]);
    runs.at(-1)!.push(pair);
    last = time;
  }
  return runs;
}

type Partners = Map<string, Set<string>>;

function partnersBy(verdict: PairVerdict['verdict'], pairs: PairVerdict[]): Partners {
  const partners: Partners = new Map();
  for (const { first, second } of pairs.filter((pair) => pair.verdict === verdict)) {
    partners.set(first, (partners.get(first) ?? new Set<string>()).add(second));
    partners.set(second, (partners.get(second) ?? new Set<string>()).add(first));
  }
  return partners;
}

/** Spellings that have the same partners were on the same side of the decision. */
const sidesAmong = (spellings: Iterable<string>, partners: Partners): string[][] =>
  groupsOf([...spellings].sort(), (spelling) => [...partners.get(spelling)!].sort().join());

function connectedSets(partners: Partners): Set<string>[] {
  const sets: Set<string>[] = [];
  for (const start of partners.keys()) {
    if (sets.some((set) => set.has(start))) continue;
    const set = new Set([start]);
    for (const member of set) for (const partner of partners.get(member)!) set.add(partner);
    sets.push(set);
  }
  return sets;
}

function decisionsAt(pairs: PairVerdict[]): Decision[] {
  const { decidedAt } = pairs.at(-1)!;
  const [same, different] = [partnersBy('same', pairs), partnersBy('different', pairs)];
  const joined = new Set(connectedSets(same));
  const decisions: Decision[] = [];

  const sides = sidesAmong(different.keys(), different);
  for (const [i, side] of sides.entries()) {
    for (const other of sides.slice(i + 1).filter(([first]) => different.get(side[0]!)!.has(first!))) {
      // A split also marked the spellings that left as the same. If only one left, it looks like `keep_apart`.
      const left = [...joined].find((set) => [side, other].some((each) => each.join() === [...set].sort().join()));
      if (left) joined.delete(left);
      const ordered = left?.has(other[0]!) ? [other, side] : [side, other];
      decisions.push(decisionOf(left ? 'split' : 'keep_apart', ordered, decidedAt));
    }
  }
  return [...decisions, ...[...joined].map((set) => decisionOf('merge', sidesAmong(set, same), decidedAt))];
}

/** Decisions that join and separate the same spellings as these pairs do. */
export const decisionsOfPairs = (pairs: readonly PairVerdict[]): Decision[] => groupByTime(pairs).flatMap(decisionsAt);
