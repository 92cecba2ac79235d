import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, ID, Info, Query, Resolver, Root } from 'type-graphql';
import { RELATION_NAME } from '../domain/document-graph.js';
import type { Entity as StoredEntity } from '../domain/entity.js';
import { badInput } from '../domain/errors.js';
import type { EntityType } from '../domain/fact.js';
import type { Direction, EntityFilter } from '../graph/queries.js';
import { ascending, sortKey } from '../graph/sort-key.js';
import { Sides, spellingsDecided } from '../link/sides.js';
import { entitiesMatchingName, entitiesLike } from '../pipeline/name-lookup.js';
import { PageArgs } from '../schema/connection.js';
import { DocumentConnection } from '../schema/document.js';
import { Entity, EntityConnection } from '../schema/entity.js';
import { EntityDecisionConnection } from '../schema/entity-decision.js';
import { DirectionEnum, EntityTypeEnum, type RelationKind, RelationTypeEnum } from '../schema/enums.js';
import { EntityArgs } from '../schema/filters.js';
import { RelationConnection, RelationGroup } from '../schema/relation.js';
import { INCLUDE_PREDECESSORS } from '../schema/succession.js';
import { expandRelationKinds } from './conditions.js';
import type { Context } from './context.js';
import { grantIfUnread } from './earlier-publications.js';
import { arrayConnection, Connection } from './paging.js';
import { withPredecessors } from './predecessors.js';
import { prefetchFields } from './prefetch.js';
import { findEntityByName } from './references.js';
import { relationConnection } from './relation-connection.js';

/** Query cost: roughly how many kinds of relation a patent has, which has the most. */
const GROUPS_PER_ENTITY = 12;

@Resolver(() => Entity)
export class EntityResolver {
  @Query(() => Entity, { nullable: true, description: 'One entity, by id or by name; null if there is none.' })
  async entity(
    @Arg('id', () => ID, { nullable: true, description: 'Its id, present or former.' }) id: string | undefined,
    @Arg('name', () => String, {
      nullable: true,
      description:
        'Its name or number, in any spelling. An ambiguous name is an error, and so is a near miss. An earlier publication that was not read gives its grant.',
    })
    name: string | undefined,
    @Arg('type', () => EntityTypeEnum, { nullable: true, description: 'Its kind.' }) type: EntityType | undefined,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    if ((typeof id === 'string') === (typeof name === 'string')) throw badInput('Give either "id" or "name".');
    if (typeof name === 'string')
      return grantIfUnread(context, await findEntityByName(context, name, type ?? undefined));
    const entity = await prefetchFields(context.entity(id!), id!, context, info);
    return !type || entity?.type === type ? entity : null;
  }

  @Query(() => EntityConnection, { description: 'Entities, by name.' })
  async entities(@Args(() => EntityArgs) args: EntityArgs, @Ctx() { graph, store }: Context) {
    const filter: EntityFilter = {
      ...(args.type && { type: args.type }),
      ...(args.namePrefix && { namePrefix: args.namePrefix }),
      ...(typeof args.described === 'boolean' && { described: args.described }),
    };
    if ([args.name, args.nameLike, filter.namePrefix].filter((text) => typeof text === 'string').length > 1)
      throw badInput('Give only one of "name", "nameLike" and "namePrefix".');
    if (typeof args.name !== 'string' && typeof args.nameLike !== 'string') {
      return new Connection('entities', args, {
        find: (slice) => store.findEntities(filter, slice),
        count: () => store.countEntities(filter),
      });
    }
    const named =
      typeof args.name === 'string'
        ? await entitiesMatchingName(store, graph, args.name, filter.type)
        : await entitiesLike(store, args.nameLike!, filter.type);
    const own = filter.described === undefined ? undefined : await store.describing(named.map(({ id }) => id));
    const wanted = named.filter((_, i) => !own || own[i]!.length > 0 === filter.described);
    return arrayConnection('namesakes', args, wanted);
  }

  @FieldResolver(() => [String], { description: 'The spellings under which it is known.' })
  async spellings(@Root() { id, name }: Entity, @Ctx() context: Context) {
    return [...new Set([name, ...(await context.spellingsOf(id))])].sort();
  }

  @FieldResolver(() => EntityDecisionConnection, {
    description: 'What people have decided about it, the newest first.',
  })
  async decisions(@Root() { id }: Entity, @Args(() => PageArgs) page: PageArgs, @Ctx() { store }: Context) {
    const { decisions } = await Sides.load(store, await store.spellingsOf([id]));
    return arrayConnection('decisions', page, [...decisions]);
  }

  @FieldResolver(() => DocumentConnection, { description: 'The documents that describe or mention it, by name.' })
  async documents(
    @Root() { id }: Entity,
    @Arg('includePredecessors', () => Boolean, INCLUDE_PREDECESSORS) includePredecessors: boolean,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
  ) {
    if (!includePredecessors)
      return new Connection('documents of', page, { find: (slice) => context.documentsOf(id, slice) });
    const filter = { entity: await withPredecessors(context, id) };
    return new Connection('documents', page, {
      find: (slice) => context.store.findDocuments(filter, slice),
      count: () => context.store.countDocuments(filter),
    });
  }

  @FieldResolver(() => Boolean, { description: 'Whether a person has dismissed it as junk.' })
  dismissed(@Root() entity: StoredEntity) {
    return entity.dismissed ?? false;
  }

  @Query(() => EntityConnection, { description: 'The entities that people have dismissed as junk, by name.' })
  async dismissedEntities(@Args(() => PageArgs) page: PageArgs, @Ctx() { store }: Context) {
    const spellings = await spellingsDecided(store, await store.decisionsOfKind(['dismiss']));
    const entities = await store.entitiesOf([...new Set(spellings.map(({ entity }) => entity))]);
    const key = ({ name, id }: StoredEntity): string => sortKey(name, id);
    const dismissed = entities.filter((entity) => entity.dismissed).sort((a, b) => ascending(key(a), key(b)));
    return arrayConnection('dismissed', page, dismissed);
  }

  @FieldResolver(() => RelationConnection, { description: 'Its relations of one kind, with their evidence.' })
  relations(
    @Root() { id }: Entity,
    @Arg('type', () => RelationTypeEnum, { nullable: true, description: 'The kind of relation.' })
    kind: RelationKind | undefined,
    @Arg('name', () => String, { nullable: true, description: 'Or its name in a class file.' })
    name: string | undefined,
    @Arg('direction', () => DirectionEnum, { defaultValue: 'out', description: 'Which end this entity is at.' })
    direction: Direction,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
  ) {
    const type = (kind !== 'OTHER' && kind) || name;
    if (!type || type !== (name ?? type) || !RELATION_NAME.test(type))
      throw badInput('Give either a built-in "type", or the "name" of a class’s own relation, such as "ORDERS".');
    return relationConnection(context, id, type, direction, page);
  }

  @FieldResolver(() => [RelationGroup], {
    complexity: GROUPS_PER_ENTITY,
    description: 'Its relations by kind and direction. Only the kinds that it has are listed.',
  })
  async relationGroups(@Root() { id: entity }: Entity, @Ctx() context: Context): Promise<RelationGroup[]> {
    const groups = [...new Set(expandRelationKinds(context))].flatMap((name) =>
      (['out', 'in'] as const).map((direction) => ({ entity, name, direction })),
    );
    const counts = await Promise.all(
      groups.map(({ name, direction }) => context.relationsOf(entity, name, direction, { first: 0 }, 'ends')),
    );
    return groups.filter((_, i) => counts[i]!.total > 0);
  }
}
