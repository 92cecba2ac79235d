import type { Entity } from '../domain/entity.js';
import type { SuccessionLink } from '../domain/ownership.js';
import { type RelationRow, relationRow, type ResolveSpelling, type Support } from './attachment.js';
import type { FoundRelation } from './engine.js';
import { ascending, sortKey, storable } from './sort-key.js';

/** A succession is stored like any relation, so that paths can follow it. Its one support has no document. */
export function successionRow({ type, from, to, date, source }: SuccessionLink, resolve: ResolveSpelling): RelationRow {
  const [hubKey, leafKey] = [sortKey(to.name, to.id), sortKey(from.name, from.id)];
  const support: Support = ['', [], 1, hubKey, leafKey, date, false, storable(source)];
  // An entity's id is that of one of its spellings.
  return relationRow({ type, hub: resolve(to.id).owner, leaf: resolve(from.id).owner, supports: [support] });
}

export function successionOf(supports: readonly Support[]): Pick<SuccessionLink, 'date' | 'source'> {
  const [, , , , , date = '', , source = ''] = supports[0]!;
  return { date, source };
}

/** Neo4j gives a map's keys in any order, and an export must be the same from both stores. */
const inOrder = ({ id, type, name }: Entity): Entity => ({ id, type, name });

export const toSuccessionLinks = (found: readonly FoundRelation[]): SuccessionLink[] =>
  found
    .map(({ type, from, to, supports }) => ({
      ...{ type: type as SuccessionLink['type'], from: inOrder(from), to: inOrder(to) },
      ...successionOf(JSON.parse(supports) as Support[]),
    }))
    .sort((a, b) => ascending(a.from.id + a.to.id + a.type, b.from.id + b.to.id + b.type));
