import type { Decision } from '../domain/entity.js';
import { distinctById, indexBy } from '../domain/grouped-by.js';
import type { MatchNode } from './neighbourhood.js';
import { hasLeftSince, newestFirst } from './sides.js';
import { matchScore, shownAs, spellingOf } from './spelling.js';

function decisionsOn(group: MatchNode[], kind: Decision['kind']): Decision[] {
  if (group.every(({ sides }) => sides.length === 0)) return [];
  return distinctById(group.flatMap(({ sides }) => sides.map(({ decision }) => decision)))
    .filter((decision) => decision.kind === kind)
    .sort(newestFirst);
}

/** If a named entity was split, picks the group that keeps the name: one that stayed, and then the most similar. */
function groupKeepingName(decision: Decision, groups: MatchNode[][]): MatchNode[] {
  const candidates = groups.flatMap((group) =>
    group
      .filter(({ sides }) => sides.some((side) => side.decision.id === decision.id))
      .map(({ spelling, sides }) => {
        const name = spellingOf(spelling.type, decision.value!);
        const likeness = name ? matchScore(spelling, name) : 0;
        return { group, id: spelling.id, hasLeft: Number(hasLeftSince(decision, sides)), likeness };
      }),
  );
  candidates.sort((a, b) => a.hasLeft - b.hasLeft || b.likeness - a.likeness || (a.id < b.id ? -1 : 1));
  return candidates[0]!.group;
}

/** The display names that people gave to these groups. The newest wins, unless a later merge kept another. */
export function displayNames(groups: MatchNode[][]): Map<MatchNode[], string> {
  const holders = indexBy(groups, (group) => decisionsOn(group, 'name').map(({ id }) => id));
  const names = new Map<MatchNode[], string>();
  for (const group of new Set([...holders.values()].flat())) {
    const own = decisionsOn(group, 'name').filter((each) => groupKeepingName(each, holders.get(each.id)!) === group);
    const kept = decisionsOn(group, 'merge').filter(({ value }) => own.some((each) => each.value === value));
    const [latest] = [...own, ...kept].sort(newestFirst);
    if (latest) names.set(group, latest.value!);
  }
  return names;
}

/** The name that a group's latest merge kept, as long as one of its spellings still has it. */
export const keptName = (group: MatchNode[]): string | undefined =>
  decisionsOn(group, 'merge').find(({ value }) =>
    group.some(({ spelling: { type, text } }) => shownAs(type, text) === value),
  )?.value;
