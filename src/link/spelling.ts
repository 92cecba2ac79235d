import { hash } from 'node:crypto';
import { SIDE_PREFIX, type Spelling, type StoredSpelling } from '../domain/entity.js';
import { ENTITY_TYPES, type EntityType } from '../domain/fact.js';
import { rememberedName } from './remembered-name.js';
import { application } from './rules/application.js';
import { ipcClass } from './rules/ipc-class.js';
import { organization } from './rules/organization.js';
import { outline } from './rules/package.js';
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
  Package: outline,
  IpcClass: ipcClass,
  Place: place,
};

/** 80 bits: a billion spellings collide with a chance below one in a million. */
const ID_LENGTH = 20;
/** No name is longer, and the cost of comparing two grows faster than their length. */
export const LONGEST_NAME = 300;

/** The first item in the context of a name that may be misread. It is suggested for what it resembles, never linked. */
export const UNCERTAIN = '?';
const UNCERTAIN_SCORE = 0.5;

export const isUncertain = ({ context }: Pick<Spelling, 'context'>): boolean => context?.[0] === UNCERTAIN;

const isSideKey = (item: string): boolean => item.startsWith(SIDE_PREFIX);

/** A stand-in takes the place of a spelling in a document that has changed since a decision. See `standIn`. */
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

export function spelled(type: EntityType, text: string, context?: string[]): Spelling {
  const id = hash('sha256', JSON.stringify([type, text, context])).slice(0, ID_LENGTH);
  const own = { text, context: contextForRules({ context }) };
  const blocks = RULES[type].similarity?.blocks(own) ?? RULES[type].filed?.(own) ?? [];
  if (!context) return { id, type, text, blocks };
  const sides = context.filter((item) => isSideKey(item) && item !== SIDE_PREFIX);
  return { id, type, text, blocks: sides.length > 0 ? [...blocks, ...sides] : blocks, context };
}

function perType<T>(make: (type: EntityType) => T): Record<EntityType, T> {
  return Object.fromEntries(ENTITY_TYPES.map((type) => [type, make(type)])) as Record<EntityType, T>;
}

/** A datasheet names a part in each of its rows, and each step of linking asks for a spelling's anchor. */
const WITHOUT_CONTEXT = perType((type) => rememberedName((text) => spelled(type, text)));
const TIDY = perType((type) =>
  rememberedName((value) => RULES[type].tidy(value.slice(0, LONGEST_NAME).replace(/\p{Cs}/gu, ''))),
);

/** Without what the store adds, and with the blocking keys of the present rules. */
export const afresh = ({ type, text, context }: Spelling): Spelling => spelled(type, text, context);

/**
 * The rules see a stand-in as they see `spelling`, but it is on these sides of decisions and on no others. So a decision
 * can follow one document's mention without touching other documents that have the same spelling.
 */
export const standIn = ({ type, text, context = [] }: Spelling, sides: readonly string[]): Spelling =>
  spelled(type, text, [...context, SIDE_PREFIX, ...sides]);

/** The spelling that a stand-in stands for. Any other stands for itself. */
export const stoodFor = (spelling: Spelling): Spelling =>
  isStandIn(spelling) ? spelled(spelling.type, spelling.text, ownContext(spelling)) : spelling;

/** Undefined where the value names nothing. */
export function spellingOf(type: EntityType, value: string, context?: string[]): Spelling | undefined {
  const text = TIDY[type](value);
  if (!text) return undefined;
  return context ? spelled(type, text, context) : WITHOUT_CONTEXT[type](text);
}

/** The spelling through which this one meets its equals, where that is not itself. Most often it is free of context. */
export function anchorOf(spelling: Spelling): Spelling | undefined {
  if (isStandIn(spelling)) {
    // Where names are compared, one that people have placed finds its equals by that comparison.
    const isCompared = RULES[spelling.type].similarity && carriedSides(spelling).length > 0;
    return isCompared ? anchorOf(stoodFor(spelling)) : stoodFor(spelling);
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
export const isPersonsAnchor = ({ type, context }: Spelling): boolean => type === 'Person' && !context;

export const shownAs = (type: EntityType, text: string): string => RULES[type].shown?.(text) ?? text;

const isFiled = (spelling: Spelling): boolean => Boolean(RULES[spelling.type].filed?.(forRules(spelling)).length);

/** Counts no mention that is only on behalf of another spelling, as 15KE is for 1.5KE, and drops those left with none. */
export function printedAmong(spellings: readonly StoredSpelling[]): StoredSpelling[] {
  const onBehalf = new Map<string, number>();
  for (const spelling of spellings) {
    // A document that files a name also mentions it plainly, and counts once.
    const anchor = !isFiled(spelling) && anchorOf(spelling);
    if (anchor) onBehalf.set(anchor.id, (onBehalf.get(anchor.id) ?? 0) + spelling.documents);
  }
  return spellings
    .filter(({ id, documents }) => documents > (onBehalf.get(id) ?? -1))
    .map((spelling) => ({
      ...spelling,
      text: shownAs(spelling.type, spelling.text),
      documents: spelling.documents - (onBehalf.get(spelling.id) ?? 0),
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

export const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);

/** The spelling whose id a group bears, so that this depends on nothing else; an anchor if possible, so that it seldom changes. */
export function leaderOf(spellings: readonly Spelling[]): Spelling {
  if (spellings.length === 1) return spellings[0]!;
  const sorted = spellings.toSorted(byId);
  return sorted.find((spelling) => !anchorOf(spelling)) ?? sorted[0]!;
}

/** Where the spellings of a name are found, whatever their context: blocks, or else its anchor's id and its own. */
export const nameKeys = (name: Spelling): string[] =>
  RULES[name.type].similarity?.nameBlocks(name.text) ?? [anchorOf(stoodFor(name))?.id ?? [], stoodFor(name).id].flat();

export function bearsName(spelling: Spelling, name: Spelling): boolean {
  if (spelling.type !== name.type || isUncertain(spelling)) return false;
  return RULES[name.type].similarity?.sameName(spelling.text, name.text) ?? nameKeys(spelling)[0] === nameKeys(name)[0];
}
