import { decisionOf, separates, regroups } from '../domain/decision.js';
import type { Decision, StoredSpelling } from '../domain/entity.js';
import { indexBy } from '../domain/grouped-by.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import type { Aliases } from './aliases.js';
import { relink } from './linker.js';
import type { Sides } from './sides.js';
import { anchorsOf, isPersonAnchor } from './spelling.js';

/** Whether two of these groups are on different sides of the decision. */
function separatesGroups(decision: Decision, groups: StoredSpelling[][], sides: Sides): boolean {
  const taken = groups.map((group) => sides.indexesOf(decision, group)).filter(({ size }) => size > 0);
  return taken.length > 1 && new Set(taken.flatMap((indexes) => [...indexes])).size > 1;
}

/**
 * An entity's spellings without the anchors that it only hosts (see `hostOf` in `clusters.ts`). An earlier decision
 * separated those from every spelling that uses them, and a new decision that listed them would overrule it.
 */
export function withoutHosted(spellings: StoredSpelling[], sides: Sides): StoredSpelling[] {
  const byAnchor = indexBy(spellings, (spelling) => anchorsOf(spelling).map(({ id }) => id));
  const areSeparated = (a: StoredSpelling, b: StoredSpelling): boolean => {
    const latest = sides.decisions.find(
      (decision) => regroups(decision) && [a, b].every((each) => sides.indexesOf(decision, [each]).size > 0),
    );
    return latest !== undefined && separates(latest) && sides.indexesOf(latest, [a, b]).size > 1;
  };
  const isOwn = (each: StoredSpelling): boolean =>
    byAnchor.get(each.id)?.some((user) => !areSeparated(each, user) && isOwn(user)) ?? !isPersonAnchor(each);
  return spellings.filter(isOwn);
}

/** The decisions that keep some of these entities apart. Each entity is given as its spellings. */
export const separatingDecisions = (entities: StoredSpelling[][], sides: Sides): Decision[] =>
  sides.decisions.filter((decision) => separates(decision) && separatesGroups(decision, entities, sides));

/**
 * The merges that a split would contradict. Splitting off exactly one side of a merge is a deliberate reversal and does
 * not count, unless that merge had itself overruled such a split.
 */
export function mergesContradicted(leaving: StoredSpelling[], staying: StoredSpelling[], sides: Sides): Decision[] {
  const wasSplit = separatingDecisions([leaving, staying], sides).some(({ kind }) => kind === 'split');
  return sides.decisions.filter((decision) => {
    const [left, stayed] = [sides.indexesOf(decision, leaving), sides.indexesOf(decision, staying)];
    if (decision.kind !== 'merge' || left.size === 0 || stayed.size === 0) return false;
    return wasSplit || [...left].some((side) => stayed.has(side));
  });
}

/** The later decisions that hold two sides of this one together, so that undoing it alone would not restore them. */
export function decisionsBuiltOn(decision: Decision, spellings: StoredSpelling[], sides: Sides): Decision[] {
  if (!regroups(decision)) return [];
  return sides.decisions.filter((later) => {
    if (!regroups(later) || later.kind === 'keep_apart' || later.decidedAt <= decision.decidedAt) return false;
    const isBound = (spelling: StoredSpelling): boolean =>
      [...sides.indexesOf(later, [spelling])].some((side) => later.kind === 'merge' || side === 0);
    return sides.indexesOf(decision, spellings.filter(isBound)).size > 1;
  });
}

/** Stores and applies a decision. It is dated after all those in `sides`, even if the local clock is behind. */
export async function decide(
  transaction: LinkTransaction,
  aliases: Aliases,
  kind: Decision['kind'],
  groups: StoredSpelling[][],
  { decisions: [latest] }: Sides,
  value?: string,
): Promise<Decision> {
  const time = Math.max(Date.now(), latest ? Date.parse(latest.decidedAt) + 1 : 0);
  const ids = groups.map((group) => group.map(({ id }) => id));
  const decision = decisionOf(kind, ids, new Date(time).toISOString(), value);
  await transaction.putDecisions([decision]);
  await relink(transaction, aliases, groups.flat());
  return decision;
}
