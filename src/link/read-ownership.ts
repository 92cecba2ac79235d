import { isDeepStrictEqual } from 'node:util';
import { type Decision, type Entity, sideKey, type Spelling, type StoredSpelling } from '../domain/entity.js';
import { groupedBy, indexBy } from '../domain/grouped-by.js';
import type { LinkLookup, LinkTransaction } from '../domain/link-transaction.js';
import { SUCCESSION_KINDS, type SuccessionKind } from '../domain/ownership.js';
import type { Aliases } from './aliases.js';
import type { CompanyNames } from './company-names.js';
import { type Company, Ownership, type Succession } from './ownership.js';
import { hasLeftSince, newestFirst, Sides, spellingsDecided } from './sides.js';

export const isSuccessionDecision = (decision: Decision): decision is Decision & { kind: SuccessionKind } =>
  SUCCESSION_KINDS.some((kind) => kind === decision.kind);

/** The entities on each side of these decisions, except any that were split from the company afterwards. */
async function entitiesDecided(lookup: LinkLookup, decisions: Decision[]): Promise<Map<string, string[]>> {
  const spellings = await spellingsDecided(lookup, decisions);
  const sides = await Sides.load(lookup, spellings);
  const bySide = indexBy(spellings, (spelling) => sides.keysOf(spelling));
  const entitiesOf = (key: string, own: StoredSpelling[]): string[] => {
    const { decision } = sides.of(own[0]!).find((side) => side.key === key)!;
    const stayed = own.filter((spelling) => !hasLeftSince(decision, sides.of(spelling)));
    return (stayed.length > 0 ? stayed : own).map(({ entity }) => entity);
  };
  return new Map([...bySide].map(([key, own]) => [key, entitiesOf(key, own)]));
}

/** For each listed company, its entities. */
async function entitiesListed(lookup: LinkLookup, names: CompanyNames): Promise<Map<string, string[]>> {
  const near = (await lookup.spellingsInBlocks(names.blocks)).filter((spelling) => names.printed(spelling).length > 0);
  const spellings = groupedBy(await lookup.spellingsOf(near.map(({ entity }) => entity)), ({ entity }) => entity);
  return indexBy([...spellings.keys()], (entity) => names.ofEntity(spellings.get(entity)!));
}

/** Builds the succession graph from decisions, the aliases file and the shipped cases, in order of precedence. */
export async function readOwnership(lookup: LinkLookup, aliases: Aliases): Promise<Ownership> {
  const { listed, names } = aliases.successions;
  const decisions = (await lookup.decisionsOfKind(SUCCESSION_KINDS)).filter(isSuccessionDecision).sort(newestFirst);
  const decided = await entitiesDecided(lookup, decisions);
  const printed = await entitiesListed(lookup, names);
  const ids = [...decided.values(), ...printed.values()].flat();
  const stored = await lookup.entitiesOf([...new Set(ids)]);
  const entities = new Map(stored.filter(({ dismissed }) => !dismissed).map((entity) => [entity.id, entity]));
  const among = (wanted: string[] = []): Entity[] =>
    [...new Set(wanted)].sort().flatMap((id) => entities.get(id) ?? []);

  const ofName = (name: Spelling): Company => {
    const own = among(printed.get(names.of(name)));
    return { keys: [names.of(name), ...own.map(({ id }) => id)], entities: own, name: name.text };
  };
  const ofSide = ({ id, sides }: Decision, side: number): Company => {
    const own = among(decided.get(sideKey(id, side)));
    return { keys: own.length > 0 ? own.map((entity) => entity.id) : sides[side]!, entities: own };
  };
  return new Ownership([
    ...decisions.map((decision): Succession => ({
      predecessor: ofSide(decision, 0),
      kind: decision.kind,
      successor: ofSide(decision, 1),
      date: decision.value!,
      source: '',
      origin: 'decision',
      decision,
    })),
    ...listed.map((entry) => ({
      ...entry,
      predecessor: ofName(entry.predecessor),
      successor: ofName(entry.successor),
    })),
  ]);
}

/** Whether the stored succession relations are up to date. */
export async function areSuccessionsLinked(lookup: LinkLookup, aliases: Aliases): Promise<boolean> {
  return isDeepStrictEqual((await readOwnership(lookup, aliases)).links(), await lookup.successionLinks());
}

/** Rewrites all succession relations. They are few, and this runs only when a company that has one changes. */
export async function linkSuccessions(transaction: LinkTransaction, aliases: Aliases): Promise<void> {
  await transaction.putSuccessionLinks((await readOwnership(transaction, aliases)).links());
}
