import { separates } from '../domain/decision.js';
import type { Decision } from '../domain/entity.js';
import type { MatchNode } from './neighbourhood.js';
import { newestFirst } from './sides.js';

interface Group {
  members: string[];
  /** By the id of each separating decision: the sides on which this group has members. */
  sides: Map<string, Set<number>>;
}

/** Whether a decision separates two groups. One that is already on both sides has overruled that decision. */
const areApart = (a: Group, b: Group): boolean =>
  [...a.sides].some(
    ([decision, own]) => b.sides.has(decision) && [...own].every((side) => !b.sides.get(decision)!.has(side)),
  );

/**
 * A union-find over a neighbourhood's spellings that starts from people's decisions. No later join can undo a merge or
 * bridge a split, through any chain of matches.
 */
export class DecidedGroups {
  private readonly byMember = new Map<string, Group>();

  constructor(nodes: readonly MatchNode[]) {
    const decided = new Map<string, { decision: Decision; sides: string[][] }>();
    for (const { spelling, sides } of nodes) {
      this.byMember.set(spelling.id, { members: [spelling.id], sides: new Map() });
      for (const { decision, index } of sides) {
        if (!decided.has(decision.id)) decided.set(decision.id, { decision, sides: decision.sides.map(() => []) });
        decided.get(decision.id)!.sides[index]!.push(spelling.id);
      }
    }
    // Newest first, so that an earlier decision applies only where later ones do not contradict it.
    for (const { decision, sides } of [...decided.values()].sort((a, b) => newestFirst(a.decision, b.decision))) {
      for (const side of sides) side.sort();
      if (decision.kind === 'merge') for (const ids of [...sides, sides.flat()]) this.joinAll(ids);
      if (decision.kind === 'split' || decision.kind === 'dismiss') this.joinAll(sides[0]!);
      if (separates(decision)) this.separate(decision.id, sides);
    }
  }

  /** Joins the groups of two spellings unless a decision separates them. Returns whether they are now one group. */
  join(first: string, second: string): boolean {
    const [a, b] = [this.byMember.get(first), this.byMember.get(second)];
    if (!a || !b || a === b) return a !== undefined && a === b;
    const [small, large] = a.members.length < b.members.length ? [a, b] : [b, a];
    if (areApart(small, large)) return false;
    for (const id of small.members) {
      large.members.push(id);
      this.byMember.set(id, large);
    }
    for (const [decision, sides] of small.sides)
      large.sides.set(decision, new Set([...sides, ...(large.sides.get(decision) ?? [])]));
    return true;
  }

  all(): string[][] {
    return [...new Set(this.byMember.values())].map(({ members }) => members);
  }

  private joinAll(ids: string[]): void {
    const firsts: string[] = [];
    for (const id of ids) if (!firsts.some((first) => this.join(first, id))) firsts.push(id);
  }

  private separate(decision: string, sides: string[][]): void {
    for (const [index, ids] of sides.entries()) {
      for (const id of ids) {
        const group = this.byMember.get(id)!;
        group.sides.set(decision, (group.sides.get(decision) ?? new Set<number>()).add(index));
      }
    }
  }
}
