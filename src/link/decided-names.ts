import type { Decision } from '../domain/entity.js';
import { indexBy } from './index-by.js';
import type { Survey } from './neighbourhood.js';
import { hasLeftSince, newestFirst } from './sides.js';
import { compareSpellings, shownAs, spellingOf } from './spelling.js';

function decisionsOn(group: Survey[], kind: Decision['kind']): Decision[] {
  if (group.every(({ sides }) => sides.length === 0)) return [];
  return [...new Map(group.flatMap(({ sides }) => sides.map(({ decision }) => [decision.id, decision]))).values()]
    .filter((decision) => decision.kind === kind)
    .sort(newestFirst);
}

/** Where a named entity has become several, the name goes with one: that which remained, and of those the most like it. */
function bearerOf(decision: Decision, groups: Survey[][]): Survey[] {
  const claims = groups.flatMap((group) =>
    group
      .filter(({ sides }) => sides.some((side) => side.decision.id === decision.id))
      .map(({ spelling, sides }) => {
        const name = spellingOf(spelling.type, decision.value!);
        const likeness = (name && compareSpellings(spelling, name)?.score) ?? 0;
        return { group, id: spelling.id, hasLeft: Number(hasLeftSince(decision, sides)), likeness };
      }),
  );
  return claims.sort((a, b) => a.hasLeft - b.hasLeft || b.likeness - a.likeness || (a.id < b.id ? -1 : 1))[0]!.group;
}

/** The display names of some groups. The newest holds, unless a later merge has kept another. */
export function displayNames(groups: Survey[][]): Map<Survey[], string> {
  const holders = indexBy(groups, (group) => decisionsOn(group, 'name').map(({ id }) => id));
  const names = new Map<Survey[], string>();
  for (const group of new Set([...holders.values()].flat())) {
    const own = decisionsOn(group, 'name').filter((each) => bearerOf(each, holders.get(each.id)!) === group);
    const kept = decisionsOn(group, 'merge').filter(({ value }) => own.some((each) => each.value === value));
    const [latest] = [...own, ...kept].sort(newestFirst);
    if (latest) names.set(group, latest.value!);
  }
  return names;
}

/** The name that a group's latest merge kept, as long as a document has it. */
export const keptName = (group: Survey[]): string | undefined =>
  decisionsOn(group, 'merge').find(({ value }) =>
    group.some(({ spelling: { type, text } }) => shownAs(type, text) === value),
  )?.value;
