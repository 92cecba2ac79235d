import { regroups } from '../domain/decision.js';
import type { Spelling, StoredSpelling } from '../domain/entity.js';
import { ENTITY_TYPES, type EntityType } from '../domain/fact.js';
import { distinctById, indexBy } from '../domain/grouped-by.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import type { Aliases } from './aliases.js';
import { spellingsOrdered } from './order-numbers.js';
import { IDENTICAL, LINK_THRESHOLD } from './rules/rules.js';
import { Sides, spellingsDecided } from './sides.js';
import { hasName, matchScore, nameKeys, RULES, searchedBlocks, spellingOf } from './spelling.js';

/** The stored spellings of any of these names, whatever their context. */
export async function spellingsNamed(lookup: LinkLookup, names: Spelling[]): Promise<StoredSpelling[]> {
  const keys = (similar: boolean): string[] =>
    names.filter(({ type }) => !!RULES[type].similarity === similar).flatMap(nameKeys);
  const [inBlocks, exact] = await Promise.all([lookup.spellingsInBlocks(keys(true)), lookup.spellings(keys(false))]);
  const byKey = indexBy(names, nameKeys);
  const isNamed = (spelling: Spelling): boolean =>
    spelling.blocks.some((block) => byKey.get(block)?.some((name) => hasName(spelling, name)));
  return [...inBlocks.filter(isNamed), ...exact];
}

/** The stored companies that the rules would link to any of these names. */
async function companiesLike(lookup: LinkLookup, names: Spelling[]): Promise<StoredSpelling[]> {
  const organizations = names.filter(({ type }) => type === 'Organization');
  const companies = indexBy(organizations, searchedBlocks);
  const isLike = (spelling: Spelling): boolean =>
    spelling.blocks.some((block) => companies.get(block)?.some((name) => matchScore(spelling, name) >= LINK_THRESHOLD));
  return (await lookup.spellingsInBlocks([...companies.keys()])).filter(isLike);
}

/** The stored spellings that an alias with any of these names can affect. */
export async function spellingsMeant(lookup: LinkLookup, names: Spelling[]): Promise<StoredSpelling[]> {
  const found = await Promise.all([spellingsNamed(lookup, names), companiesLike(lookup, names)]);
  return distinctById(found.flat());
}

/** A number or uncommon name is found by its anchor, so spellings split from that are found through the decision. */
async function namesakesSplitFrom(lookup: LinkLookup, named: StoredSpelling[]): Promise<StoredSpelling[]> {
  const others = await spellingsDecided(lookup, (await Sides.load(lookup, named)).decisions.filter(regroups));
  return others.filter((other) => named.some((each) => hasName(other, each)));
}

/**
 * The ids of the entities that a typed name means, by the rules that link documents. Only the closest matches count, so
 * "Tesla, Inc." does not also find Tesla Motors. An order number means the part that it orders, unless a part has that
 * name. An ambiguous name gives several.
 */
export async function entitiesNamed(
  lookup: LinkLookup,
  aliases: Aliases,
  text: string,
  type?: EntityType,
): Promise<string[]> {
  const typed = (type ? [type] : ENTITY_TYPES).flatMap((each) => spellingOf(each, text) ?? []);
  const names = [...typed, ...typed.flatMap((name) => aliases.groupsOf(name).flat())];
  const closeness = (spelling: Spelling, name = typed.find((each) => each.type === spelling.type)!): number =>
    spelling.type === 'Organization' ? matchScore(spelling, name) : IDENTICAL;

  let found = await spellingsNamed(lookup, names);
  const anchored = found.filter(({ type }) => type !== 'Organization');
  found.push(...(await namesakesSplitFrom(lookup, anchored)));
  if (found.length === 0 && (type ?? 'Part') === 'Part') found = await spellingsOrdered(lookup, [text]);
  if (found.length === 0) found = await companiesLike(lookup, names);
  const closest = Math.max(...found.map((spelling) => closeness(spelling)));
  return [...new Set(found.filter((spelling) => closeness(spelling) === closest).map(({ entity }) => entity))].sort();
}
