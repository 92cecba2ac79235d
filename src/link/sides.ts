import { separates } from '../domain/decision.js';
import { type Decision, SIDE_PREFIX, sideKey, type Spelling, type StoredSpelling } from '../domain/entity.js';
import { distinctById } from '../domain/grouped-by.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import { carriedSides, printedAmong } from './spelling.js';

export interface Side {
  key: string;
  decision: Decision;
  index: number;
}

const sidesIn = (decision: Decision): Side[] =>
  decision.sides.map((_, index) => ({ key: sideKey(decision.id, index), decision, index }));

export const newestFirst = (a: Decision, b: Decision): number =>
  a.decidedAt + a.id < b.decidedAt + b.id ? 1 : a.id === b.id ? 0 : -1;

/** Whether a spelling on these sides was split from its entity after the `earlier` decision. */
export const hasLeftSince = (earlier: Decision, sides: readonly Side[]): boolean =>
  sides.some(
    ({ decision, index }) => decision.kind === 'split' && index === 0 && decision.decidedAt > earlier.decidedAt,
  );

/** Finds the sides of decisions that a spelling is on: those that list it, and those it carries as a stand-in. */
export class Sides {
  private readonly byKey = new Map<string, Side>();
  private readonly listed = new Map<string, Side[]>();

  constructor(readonly decisions: readonly Decision[]) {
    for (const side of decisions.flatMap(sidesIn)) {
      this.byKey.set(side.key, side);
      for (const id of side.decision.sides[side.index]!) this.listed.set(id, [...(this.listed.get(id) ?? []), side]);
    }
  }

  /** Loads all decisions on these spellings, newest first. */
  static async load(lookup: LinkLookup, spellings: readonly Spelling[]): Promise<Sides> {
    const carried = spellings.flatMap(carriedSides).map((key) => key.slice(SIDE_PREFIX.length, key.indexOf(':')));
    const found = await Promise.all([
      lookup.decisionsOn([...new Set(spellings.map(({ id }) => id))]),
      lookup.decisions([...new Set(carried)]),
    ]);
    return new Sides(distinctById(found.flat()).sort(newestFirst));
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

  /** Equal for spellings that are on the same sides of every split and `keep_apart`. Empty for one that is on none. */
  separationKey(spelling: Spelling): string {
    if (this.decisions.length === 0) return '';
    return this.of(spelling)
      .flatMap(({ key, decision }) => (separates(decision) ? key : []))
      .sort()
      .join();
  }

  /** Which sides of one decision these spellings are on. */
  indexesOf(decision: Decision, spellings: readonly Spelling[]): Set<number> {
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
  return distinctById(found.flat());
}

/** Each side of a decision as it stands now: the texts that documents still print, and the ids of their entities. */
export async function presentSides(
  lookup: LinkLookup,
  decision: Decision,
): Promise<{ spellings: string[]; entities: string[] }[]> {
  const [spellings, sides] = [await spellingsDecided(lookup, [decision]), new Sides([decision])];
  return decision.sides.map((_, index) => {
    const own = spellings.filter((spelling) => sides.indexesOf(decision, [spelling]).has(index));
    return {
      spellings: [...new Set(printedAmong(own).map(({ text }) => text))].sort(),
      entities: [...new Set(own.map(({ entity }) => entity))].sort(),
    };
  });
}
