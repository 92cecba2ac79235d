import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, Info, Query, Resolver, Root } from 'type-graphql';
import type { Relation } from '../graph/queries.js';
import type { Company, Ownership, Succession } from '../link/ownership.js';
import { PageArgs } from '../schema/connection.js';
import { type Entity, Organization } from '../schema/entity.js';
import { RELATED } from '../schema/relation.js';
import { INCLUDE_PREDECESSORS, OrganizationConnection, SuccessionConnection } from '../schema/succession.js';
import type { Context } from './context.js';
import { ReadsAhead } from './look-ahead.js';
import { arrayConnection, Connection, listingIn } from './paging.js';
import { relationsFromAll, withPredecessors } from './predecessors.js';
import { detailOf } from './selection.js';

const nameOf = ({ name, entities }: Company): string | undefined => name ?? entities[0]?.name;

function successionList(ownership: Ownership, steps: readonly Succession[], page: PageArgs) {
  const shown = steps
    .toSorted((a, b) => b.date.localeCompare(a.date))
    .map((step) => ({
      ...step,
      ...{ predecessorName: nameOf(step.predecessor), predecessors: step.predecessor.entities },
      ...{ successorName: nameOf(step.successor), successors: step.successor.entities },
      current: ownership.holds(step),
      source: step.source || undefined,
    }));
  return arrayConnection('successions', page, shown);
}

async function owned(
  context: Context,
  id: string,
  type: 'HOLDS' | 'MAKES',
  includePredecessors: boolean,
  page: PageArgs,
  info: GraphQLResolveInfo,
) {
  const ids = includePredecessors ? await withPredecessors(context, id) : [id];
  const farEnd = ({ to }: Relation): Entity => to;
  if (ids.length === 1)
    return new Connection(
      `${type} out`,
      page,
      { find: (slice) => context.relationsOf(id, type, 'out', slice, detailOf(info)) },
      farEnd,
    );
  const all = await relationsFromAll(context, ids, type);
  return new Connection(`${type} of all`, page, { find: async (slice) => listingIn(all, slice) }, farEnd);
}

@Resolver(() => Organization)
export class OrganizationResolver {
  @Query(() => SuccessionConnection, {
    name: 'successions',
    description: 'All known renamings and acquisitions, the latest first, also of companies that no document names.',
  })
  async allSuccessions(@Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    const ownership = await context.ownership();
    return successionList(ownership, ownership.all, page);
  }

  @ReadsAhead()
  @FieldResolver(() => RELATED.patents, { description: 'The patents that it holds.' })
  patents(
    @Root() { id }: Entity,
    @Arg('includePredecessors', () => Boolean, INCLUDE_PREDECESSORS) includePredecessors: boolean,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return owned(context, id, 'HOLDS', includePredecessors, page, info);
  }

  @ReadsAhead()
  @FieldResolver(() => RELATED.parts, { description: 'The parts that it makes.' })
  parts(
    @Root() { id }: Entity,
    @Arg('includePredecessors', () => Boolean, INCLUDE_PREDECESSORS) includePredecessors: boolean,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return owned(context, id, 'MAKES', includePredecessors, page, info);
  }

  @FieldResolver(() => OrganizationConnection, {
    description: 'The companies that were renamed to it or acquired by it, and theirs in turn; the nearest first.',
  })
  async predecessors(@Root() { id }: Entity, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return arrayConnection('predecessors', page, (await context.ownership()).entitiesBeyond([id], 'predecessor'));
  }

  @FieldResolver(() => OrganizationConnection, {
    description: 'The companies that it was renamed to or acquired by, and theirs in turn; the nearest first.',
  })
  async successors(@Root() { id }: Entity, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return arrayConnection('successors', page, (await context.ownership()).entitiesBeyond([id], 'successor'));
  }

  @FieldResolver(() => SuccessionConnection, { description: 'Its own renamings and acquisitions, the latest first.' })
  async successions(@Root() { id }: Entity, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    const ownership = await context.ownership();
    const own = ownership.all.filter(({ predecessor, successor }) =>
      [...predecessor.keys, ...successor.keys].includes(id),
    );
    return successionList(ownership, own, page);
  }
}
