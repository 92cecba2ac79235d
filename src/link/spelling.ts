import { createHash } from 'node:crypto';
import type { Spelling, StoredSpelling } from '../domain/entity.js';
import type { EntityType } from '../domain/fact.js';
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
const LONGEST_NAME = 300;

/** The first item in the context of a name that may be misread. It is suggested for what it resembles, never linked. */
export const UNCERTAIN = '?';
const UNCERTAIN_SCORE = 0.5;

export const isUncertain = ({ context }: Pick<Spelling, 'context'>): boolean => context?.[0] === UNCERTAIN;

/** A spelling as the rules of its type see it. */
const forRules = <T extends Pick<Spelling, 'context'>>(spelling: T): T =>
  isUncertain(spelling) ? { ...spelling, context: undefined } : spelling;

function spelled(type: EntityType, text: string, context?: string[]): Spelling {
  const id = createHash('sha256')
    .update(JSON.stringify([type, text, context]))
    .digest('hex')
    .slice(0, ID_LENGTH);
  const blocks = RULES[type].similarity?.blocks(forRules({ text, context })) ?? [];
  return { id, type, text, blocks, ...(context && { context }) };
}

/** Undefined where the value names nothing. */
export function spellingOf(type: EntityType, value: string, context?: string[]): Spelling | undefined {
  const text = RULES[type].tidy(value.slice(0, LONGEST_NAME).replace(/\p{Cs}/gu, ''));
  return text ? spelled(type, text, context) : undefined;
}

/** The context-free spelling through which this one meets its equals, where that is not itself. */
export function anchorOf(spelling: Spelling): Spelling | undefined {
  const text = !isUncertain(spelling) && RULES[spelling.type].anchor?.(spelling);
  return text && (text !== spelling.text || spelling.context) ? spelled(spelling.type, text) : undefined;
}

export const shownAs = (type: EntityType, text: string): string => RULES[type].shown?.(text) ?? text;

/** Without the anchors that documents mention only on behalf of other spellings, as 15KE for 1.5KE. */
export function printedAmong(spellings: readonly StoredSpelling[]): StoredSpelling[] {
  const onBehalf = new Map<string, number>();
  for (const spelling of spellings) {
    const anchor = anchorOf(spelling);
    if (anchor) onBehalf.set(anchor.id, (onBehalf.get(anchor.id) ?? 0) + spelling.documents);
  }
  return spellings
    .filter(({ id, documents }) => documents > (onBehalf.get(id) ?? -1))
    .map((spelling) => ({ ...spelling, text: shownAs(spelling.type, spelling.text) }));
}

export const searchedBlocks = (spelling: Spelling): string[] =>
  RULES[spelling.type].similarity?.searched?.(forRules(spelling)) ?? spelling.blocks;

/** The order is fixed, so that the reasons are the same whichever spelling came first. */
export function compareSpellings(a: Spelling, b: Spelling): Match | undefined {
  if (a.id > b.id) return compareSpellings(b, a);
  if (isUncertain(a) && isUncertain(b)) return undefined;
  const match = RULES[a.type].similarity?.compare(forRules(a), forRules(b));
  if (!match || (!isUncertain(a) && !isUncertain(b))) return match;
  return { score: Math.min(match.score, UNCERTAIN_SCORE), reasons: [...match.reasons, 'an uncertain reading'] };
}

export const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);

/** Where the spellings of a name are found, whatever their context: blocks, or else its anchor's id and its own. */
export const nameKeys = (name: Spelling): string[] =>
  RULES[name.type].similarity?.nameBlocks(name.text) ?? [anchorOf(name)?.id ?? [], name.id].flat();

export function bearsName(spelling: Spelling, name: Spelling): boolean {
  if (spelling.type !== name.type || isUncertain(spelling)) return false;
  return RULES[name.type].similarity?.sameName(spelling.text, name.text) ?? nameKeys(spelling)[0] === nameKeys(name)[0];
}
