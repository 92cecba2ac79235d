import { parts } from '../domain/decision.js';
import { type Decision, SIDE_PREFIX, sideKey, type Spelling, type StoredSpelling } from '../domain/entity.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import { carriedSides, printedAmong } from './spelling.js';

/** One side of a decision. */
export interface Side {
  key: string;
  decision: Decision;
  index: number;
}

const sidesIn = (decision: Decision): Side[] =>
  decision.sides.map((_, index) => ({ key: sideKey(decision.id, index), decision, index }));

export const newestFirst = (a: Decision, b: Decision): number =>
  a.decidedAt + a.id < b.decidedAt + b.id ? 1 : a.id === b.id ? 0 : -1;

/** Whether a spelling that is on these sides was split from its entity after a decision on that. */
export const hasLeftSince = (earlier: Decision, sides: readonly Side[]): boolean =>
  sides.some(
    ({ decision, index }) => decision.kind === 'split' && index === 0 && decision.decidedAt > earlier.decidedAt,
  );

/** Some decisions, and the sides that a spelling is on: because one lists it, or because it stands in for one listed. */
export class Sides {
  private readonly byKey = new Map<string, Side>();
  private readonly listed = new Map<string, Side[]>();

  constructor(readonly decisions: readonly Decision[]) {
    for (const side of decisions.flatMap(sidesIn)) {
      this.byKey.set(side.key, side);
      for (const id of side.decision.sides[side.index]!) this.listed.set(id, [...(this.listed.get(id) ?? []), side]);
    }
  }

  /** Of all decisions on these spellings, the newest first. */
  static async on(lookup: LinkLookup, spellings: readonly Spelling[]): Promise<Sides> {
    const carried = spellings.flatMap(carriedSides).map((key) => key.slice(SIDE_PREFIX.length, key.indexOf(':')));
    const found = await Promise.all([
      lookup.decisionsOn([...new Set(spellings.map(({ id }) => id))]),
      lookup.decisions([...new Set(carried)]),
    ]);
    return new Sides([...new Map(found.flat().map((decision) => [decision.id, decision])).values()].sort(newestFirst));
  }

  of(spelling: Spelling): Side[] {
    if (this.decisions.length === 0) return [];
    const carried = carriedSides(spelling).flatMap((key) => this.byKey.get(key) ?? []);
    return [...new Set([...(this.listed.get(spelling.id) ?? []), ...carried])];
  }

  keysOf(spelling: Spelling): string[] {
    return this.of(spelling)
      .map(({ key }) => key)
      .sort();
  }

  /** Equal for two spellings that every split and every `keep_apart` treats alike, and empty where none has them. */
  partingOf(spelling: Spelling): string {
    if (this.decisions.length === 0) return '';
    return this.of(spelling)
      .flatMap(({ key, decision }) => (parts(decision) ? key : []))
      .sort()
      .join();
  }

  /** Which sides of one decision these spellings are on. */
  taken(decision: Decision, spellings: readonly Spelling[]): Set<number> {
    const sides = spellings.flatMap((spelling) => this.of(spelling));
    return new Set(sides.filter((side) => side.decision.id === decision.id).map(({ index }) => index));
  }
}

/** The stored spellings that are on any side of these decisions. */
export async function spellingsDecided(lookup: LinkLookup, decisions: readonly Decision[]): Promise<StoredSpelling[]> {
  const found = await Promise.all([
    lookup.spellings([...new Set(decisions.flatMap(({ sides }) => sides.flat()))]),
    lookup.spellingsInBlocks(decisions.flatMap(sidesIn).map(({ key }) => key)),
  ]);
  return [...new Map(found.flat().map((spelling) => [spelling.id, spelling])).values()];
}

/** Each side of a decision as it stands now: the texts that documents still print, and the ids of their entities. */
export async function presentSides(
  lookup: LinkLookup,
  decision: Decision,
): Promise<{ spellings: string[]; entities: string[] }[]> {
  const [spellings, sides] = [await spellingsDecided(lookup, [decision]), new Sides([decision])];
  return decision.sides.map((_, index) => {
    const own = spellings.filter((spelling) => sides.taken(decision, [spelling]).has(index));
    return {
      spellings: [...new Set(printedAmong(own).map(({ text }) => text))].sort(),
      entities: [...new Set(own.map(({ entity }) => entity))].sort(),
    };
  });
}
