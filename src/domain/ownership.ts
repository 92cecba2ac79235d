import type { RelationType } from './document-graph.js';
import type { Entity } from './entity.js';

/** How one company succeeds another, and the relation that leads from the earlier to the later. */
export const SUCCESSION_RELATIONS = { renamed: 'RENAMED_TO', acquired: 'ACQUIRED_BY' } as const;
export type SuccessionKind = keyof typeof SUCCESSION_RELATIONS;
export const SUCCESSION_KINDS = Object.keys(SUCCESSION_RELATIONS) as SuccessionKind[];
export const SUCCESSION_TYPES = Object.values(SUCCESSION_RELATIONS);

/** People record these relations. No document states them. */
export const isSuccession = (type: RelationType): boolean => SUCCESSION_TYPES.some((each) => each === type);

/** A succession as stored in the graph. It is derived from decisions, the aliases file and the shipped list. */
export interface SuccessionLink {
  type: (typeof SUCCESSION_TYPES)[number];
  from: Entity;
  to: Entity;
  /** A year, a month or a day, in ISO 8601. */
  date: string;
  /** A reference, such as a URL. May be empty. */
  source: string;
}

export const SUCCESSION_DATE_FORM = 'Write it as 2016, 2016-09 or 2016-09-19.';

/** Sources often give only the year or the month, and no day is made up for those. */
export function isSuccessionDate(text: string): boolean {
  if (!/^\d{4}(?:-\d\d){0,2}$/.test(text)) return false;
  const date = new Date(text);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(text);
}
