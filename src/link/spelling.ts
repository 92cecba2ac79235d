import { contentId } from '../domain/decision.js';
import { SIDE_PREFIX, type Spelling, type StoredSpelling } from '../domain/entity.js';
import { ENTITY_TYPES, type EntityType } from '../domain/fact.js';
import { memoizedName } from './memoize-name.js';
import { application } from './rules/application.js';
import { ipcClass } from './rules/ipc-class.js';
import { organization } from './rules/organization.js';
import { packageRules } from './rules/package.js';
import { part } from './rules/part.js';
import { patent } from './rules/patent.js';
import { person } from './rules/person.js';
import { place } from './rules/place.js';
import type { EntityRules, Match } from './rules/rules.js';

export const RULES: Record<EntityType, EntityRules> = {
  Organization: organization,
  Person: person,
  Patent: patent,
  Application: application,
  Part: part,
  Package: packageRules,
  IpcClass: ipcClass,
  Place: place,
};

/** No name is longer, and the cost of comparing two grows faster than their length. */
export const LONGEST_NAME = 300;

/** Begins the context of a name that may be misread. Such a name is only ever suggested, never linked. */
export const UNCERTAIN = '?';
const UNCERTAIN_SCORE = 0.5;

export const isUncertain = ({ context }: Pick<Spelling, 'context'>): boolean => context?.[0] === UNCERTAIN;

const isSideKey = (item: string): boolean => item.startsWith(SIDE_PREFIX);

/** A stand-in replaces a spelling in a document that has changed since a decision. See `standIn`. */
export const isStandIn = ({ context }: Pick<Spelling, 'context'>): boolean => context?.includes(SIDE_PREFIX) ?? false;

/** The sides of decisions that a stand-in is on. */
export const carriedSides = ({ blocks }: Spelling): string[] => blocks.filter(isSideKey);

function ownContext({ context }: Pick<Spelling, 'context'>): string[] | undefined {
  const end = context?.indexOf(SIDE_PREFIX) ?? -1;
  return end < 0 ? context : end > 0 ? context!.slice(0, end) : undefined;
}

export const contextForRules = (spelling: Pick<Spelling, 'context'>): string[] | undefined =>
  isUncertain(spelling) ? undefined : ownContext(spelling);

/** A spelling as the rules of its type see it. */
const forRules = (spelling: Spelling): Spelling =>
  isUncertain(spelling) || isStandIn(spelling) ? { ...spelling, context: contextForRules(spelling) } : spelling;

export function makeSpelling(type: EntityType, text: string, context?: string[]): Spelling {
  const id = contentId([type, text, context]);
  const own = { text, context: contextForRules({ context }) };
  const blocks = RULES[type].similarity?.blocks(own) ?? RULES[type].lookupBlocks?.(own) ?? [];
  if (!context) return { id, type, text, blocks };
  const sides = context.filter((item) => isSideKey(item) && item !== SIDE_PREFIX);
  return { id, type, text, blocks: sides.length > 0 ? [...blocks, ...sides] : blocks, context };
}

function perType<T>(make: (type: EntityType) => T): Record<EntityType, T> {
  return Object.fromEntries(ENTITY_TYPES.map((type) => [type, make(type)])) as Record<EntityType, T>;
}

/** Cached, since a datasheet names a part in each row, and each step of linking asks for a spelling's anchor. */
const WITHOUT_CONTEXT = perType((type) => memoizedName((text) => makeSpelling(type, text)));
const NORMALIZE = perType((type) =>
  memoizedName((value) => RULES[type].normalize(value.slice(0, LONGEST_NAME).replace(/\p{Cs}/gu, ''))),
);

/** The same spelling without the store's fields, and with the blocking keys of the current rules. */
export const rebuilt = ({ type, text, context }: Spelling): Spelling => makeSpelling(type, text, context);

/**
 * A copy of a spelling that the rules treat like the original, but that is on exactly these sides of decisions. It lets
 * a decision follow one document's mention without affecting other documents with the same spelling.
 */
export const standIn = ({ type, text, context = [] }: Spelling, sides: readonly string[]): Spelling =>
  makeSpelling(type, text, [...context, SIDE_PREFIX, ...sides]);

/** A stand-in's original spelling. Any other spelling is returned as it is. */
export const originalOf = (spelling: Spelling): Spelling =>
  isStandIn(spelling) ? makeSpelling(spelling.type, spelling.text, ownContext(spelling)) : spelling;

/** Undefined where the value names nothing. */
export function spellingOf(type: EntityType, value: string, context?: string[]): Spelling | undefined {
  const text = NORMALIZE[type](value);
  if (!text) return undefined;
  return context ? makeSpelling(type, text, context) : WITHOUT_CONTEXT[type](text);
}

/** The spelling through which this one is linked to its equals, if any. See `EntityRules.anchor`. */
export function anchorOf(spelling: Spelling): Spelling | undefined {
  if (isStandIn(spelling)) {
    // For types matched by similarity, a stand-in with decisions finds its equals by comparison, not by its original.
    const isCompared = RULES[spelling.type].similarity && carriedSides(spelling).length > 0;
    return isCompared ? anchorOf(originalOf(spelling)) : originalOf(spelling);
  }
  const text = !isUncertain(spelling) && RULES[spelling.type].anchor?.(spelling);
  return text && (text !== spelling.text || spelling.context) ? WITHOUT_CONTEXT[spelling.type](text) : undefined;
}

/** Its anchor, and that one's in turn. */
export function anchorsOf(spelling: Spelling): Spelling[] {
  const anchor = anchorOf(spelling);
  return anchor ? [anchor, ...anchorsOf(anchor)] : [];
}

/** A person in a document always has a context, so no document prints this one. */
export const isPersonAnchor = ({ type, context }: Spelling): boolean => type === 'Person' && !context;

export const shownAs = (type: EntityType, text: string): string => RULES[type].displayText?.(text) ?? text;

const hasLookupBlocks = (spelling: Spelling): boolean =>
  Boolean(RULES[spelling.type].lookupBlocks?.(forRules(spelling)).length);

/** The spellings that documents print. Use as an anchor, such as 15KE for 1.5KE, is not counted in `documents`. */
export function printedAmong(spellings: readonly StoredSpelling[]): StoredSpelling[] {
  const asAnchor = new Map<string, number>();
  for (const spelling of spellings) {
    // A document with a part's order number also mentions the part plainly, and counts once.
    const anchor = !hasLookupBlocks(spelling) && anchorOf(spelling);
    if (anchor) asAnchor.set(anchor.id, (asAnchor.get(anchor.id) ?? 0) + spelling.documents);
  }
  return spellings
    .filter(({ id, documents }) => documents > (asAnchor.get(id) ?? -1))
    .map((spelling) => ({
      ...spelling,
      text: shownAs(spelling.type, spelling.text),
      documents: spelling.documents - (asAnchor.get(spelling.id) ?? 0),
    }));
}

export const searchedBlocks = (spelling: Spelling): string[] =>
  RULES[spelling.type].similarity?.searched(forRules(spelling)) ?? [];

/** The order is fixed, so that the reasons are the same whichever spelling came first. */
export function compareSpellings(a: Spelling, b: Spelling): Match | undefined {
  if (a.id > b.id) return compareSpellings(b, a);
  if (isUncertain(a) && isUncertain(b)) return undefined;
  const match = RULES[a.type].similarity?.compare(forRules(a), forRules(b));
  if (!match || (!isUncertain(a) && !isUncertain(b))) return match;
  return { score: Math.min(match.score, UNCERTAIN_SCORE), reasons: [...match.reasons, 'an uncertain reading'] };
}

export const matchScore = (a: Spelling, b: Spelling): number => compareSpellings(a, b)?.score ?? 0;

export const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);

/** The spelling that gives a group its id, whatever their order. Anchors are preferred, as they seldom change. */
export function leaderOf(spellings: readonly Spelling[]): Spelling {
  if (spellings.length === 1) return spellings[0]!;
  const sorted = spellings.toSorted(byId);
  return sorted.find((spelling) => !anchorOf(spelling)) ?? sorted[0]!;
}

/** The keys for finding a name in any context: blocking keys, or for exact types the ids of its anchor and itself. */
export const nameKeys = (name: Spelling): string[] =>
  RULES[name.type].similarity?.nameBlocks(name.text) ??
  [anchorOf(originalOf(name))?.id ?? [], originalOf(name).id].flat();

export function hasName(spelling: Spelling, name: Spelling): boolean {
  if (spelling.type !== name.type || isUncertain(spelling)) return false;
  return RULES[name.type].similarity?.sameName(spelling.text, name.text) ?? nameKeys(spelling)[0] === nameKeys(name)[0];
}
