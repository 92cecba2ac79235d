import type { RelationType } from '../domain/document-graph.js';
import type { Direction, Relation, RelationDetail, Slice } from '../graph/queries.js';
import type { PageArgs } from '../schema/connection.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';

/** An entity's relations of one type and direction. With `farEnds`, its nodes are the entities at their other end. */
export function relationConnection(
  context: Context,
  entity: string,
  type: RelationType,
  direction: Direction,
  page: PageArgs,
  farEnds?: { detail: RelationDetail },
) {
  const find = (slice: Slice) => context.relationsOf(entity, type, direction, slice, farEnds?.detail);
  const farEnd = ({ from, to }: Relation) => (direction === 'out' ? to : from);
  return new Connection<Relation>(`${type} ${direction}`, page, { find }, farEnds && farEnd);
}
