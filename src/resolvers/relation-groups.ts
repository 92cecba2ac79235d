import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { PageArgs } from '../schema/connection.js';
import { Entity } from '../schema/entity.js';
import { RelationConnection, RelationGroup } from '../schema/relation.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';
import { relationsMeant } from './relations.js';

/** For the cost of a query: about how many kinds of relation a patent has, which has the most. */
const GROUPS_PER_ENTITY = 12;

@Resolver(() => Entity)
export class EntityRelationGroupsResolver {
  @FieldResolver(() => [RelationGroup], {
    complexity: GROUPS_PER_ENTITY,
    description: 'Its relations by kind and direction. Only the kinds that it has are listed.',
  })
  async relationGroups(@Root() { id: entity }: Entity, @Ctx() context: Context): Promise<RelationGroup[]> {
    const groups = [...new Set(relationsMeant(context))].flatMap((name) =>
      (['out', 'in'] as const).map((direction) => ({ entity, name, direction })),
    );
    const counts = await Promise.all(
      groups.map(({ name, direction }) => context.relationsOf(entity, name, direction, { first: 0 }, 'ends')),
    );
    return groups.filter((_, i) => counts[i]!.total > 0);
  }
}

@Resolver(() => RelationGroup)
export class RelationGroupResolver {
  @FieldResolver(() => RelationConnection, { description: 'As the entity’s `relations`, whose cursors are the same.' })
  relations(
    @Root() { entity, name, direction }: RelationGroup,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
  ) {
    return new Connection(`${name} ${direction}`, page, {
      find: (slice) => context.relationsOf(entity, name, direction, slice),
    });
  }
}
