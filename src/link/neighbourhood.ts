import type { Decision, Spelling, Suggestion } from '../domain/entity.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import type { Aliases } from './aliases.js';
import { spellingsNamed } from './named.js';
import { SURE } from './rules/rules.js';
import { anchorOf, bearsName, byId, compareSpellings, isUncertain, searchedBlocks } from './spelling.js';

/** A spelling and, once it is stored, its entity. */
export type Member = Spelling & { entity?: string };

/** Two spelling ids, the smaller first. */
export type Pair = Pick<Suggestion, 'first' | 'second'>;

export const pairOf = (a: string, b: string): Pair => (a < b ? { first: a, second: b } : { first: b, second: a });

/** All that bears directly on where one spelling belongs. */
export interface Survey {
  spelling: Member;
  anchor?: string;
  matches: (Suggestion & { other: Member })[];
  aliased: Member[];
  decisions: Decision[];
}

function indexBy<T>(items: readonly T[], keysOf: (item: T) => readonly string[]): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) (index.get(key) ?? index.set(key, []).get(key)!).push(item);
  }
  return index;
}

function matchesOf(spelling: Member, blocks: Map<string, Member[]>): Survey['matches'] {
  const candidates = new Set<Member>();
  for (const block of searchedBlocks(spelling)) {
    // Spellings with one text in one block all match alike, so the first of them is enough to join them.
    const others = (blocks.get(block) ?? []).filter(({ id }) => id !== spelling.id);
    const isTwin = (other: Member): boolean =>
      other.text === spelling.text && !isUncertain(other) && !isUncertain(spelling);
    const twin = others.find(isTwin);
    for (const other of others) if (other === twin || !isTwin(other)) candidates.add(other);
  }
  return [...candidates].flatMap((other) => {
    const match = compareSpellings(spelling, other);
    return match ? [{ ...pairOf(spelling.id, other.id), ...match, other }] : [];
  });
}

/** Looks round some spellings by key, among the stored ones and those that are `arriving`. */
export async function survey(
  lookup: LinkLookup,
  aliases: Aliases,
  spellings: Member[],
  arriving: Spelling[],
): Promise<Survey[]> {
  const names = spellings.map((spelling) => aliases.namesFor(spelling));
  const [inBlocks, named, decisions] = await Promise.all([
    lookup.spellingsInBlocks([...new Set(spellings.flatMap(searchedBlocks))]),
    spellingsNamed(lookup, [...new Set(names.flat())]),
    lookup.decisionsOn(spellings.map(({ id }) => id)),
  ]);
  const blocks = indexBy([...inBlocks, ...arriving].sort(byId), (spelling) => spelling.blocks);
  const decided = indexBy(decisions, ({ first, second }) => [first, second]);
  const nameable = [...named, ...arriving];
  return spellings.map((spelling, i) => ({
    spelling,
    anchor: anchorOf(spelling)?.id,
    matches: matchesOf(spelling, blocks),
    aliased: names[i]!.flatMap((name) => nameable.filter((other) => bearsName(other, name) && !anchorOf(other))),
    decisions: decided.get(spelling.id) ?? [],
  }));
}

/** The spellings that could share an entity with a surveyed one, as far as the survey brought them along. */
export const partnersOf = ({ matches, aliased }: Survey): Member[] => [
  ...matches.filter(({ score }) => score >= SURE).map(({ other }) => other),
  ...aliased,
];

/**
 * Widens some surveys until no match, anchor, alias, decision or present entity leads out of them. Nothing outside the
 * result can affect how it is clustered, which is why the order of arrival cannot matter.
 */
export async function neighbourhoodOf(
  lookup: LinkLookup,
  aliases: Aliases,
  start: Survey[],
  arriving: Spelling[],
): Promise<Survey[]> {
  const all = [...start];
  const reached = new Set(start.map(({ spelling }) => spelling.id));
  const opened = new Set<string>();
  for (let frontier = start; frontier.length > 0; all.push(...frontier)) {
    const partners = frontier.flatMap(partnersOf);
    const ids = frontier.flatMap(({ anchor, decisions }) => [
      ...(anchor ? [anchor] : []),
      ...decisions.flatMap(({ first, second }) => [first, second]),
    ]);
    const members = [...frontier.map(({ spelling }) => spelling), ...partners];
    const entities = [...new Set(members.flatMap(({ entity }) => (entity && !opened.has(entity) ? [entity] : [])))];
    for (const entity of entities) opened.add(entity);
    const found = await Promise.all([
      lookup.spellings([...new Set(ids)].filter((id) => !reached.has(id))),
      lookup.spellingsOf(entities),
    ]);
    const next = [...partners, ...found.flat()].filter(({ id }) => !reached.has(id) && reached.add(id));
    frontier = await survey(lookup, aliases, next, arriving);
  }
  return all;
}
