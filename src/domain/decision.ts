import { hash } from 'node:crypto';
import type { Decision } from './entity.js';

/** 80 bits: among a billion ids, the probability of a collision is below one in a million. */
const ID_LENGTH = 20;

/** The id of a spelling or a decision, computed from its content. */
export const contentId = (content: unknown[]): string => hash('sha256', JSON.stringify(content)).slice(0, ID_LENGTH);

export function decisionOf(kind: Decision['kind'], spellings: string[][], decidedAt: string, value?: string): Decision {
  const sides = spellings.map((side) => side.toSorted());
  const id = contentId([kind, sides, decidedAt, ...(value ? [value] : [])]);
  return { id, kind, decidedAt, sides, ...(value && { value }) };
}

/** The kinds of decision that say their sides are not one entity. */
export const SEPARATING_KINDS: readonly Decision['kind'][] = ['split', 'keep_apart'];

export const separates = ({ kind }: Decision): boolean => SEPARATING_KINDS.includes(kind);

/** Whether it merges or separates spellings. Other decisions, such as a display name, only describe an entity. */
export const regroups = (decision: Decision): boolean => decision.kind === 'merge' || separates(decision);
