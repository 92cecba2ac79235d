import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, Info, Query, Resolver, Root } from 'type-graphql';
import type { Company, Ownership, Succession } from '../link/ownership.js';
import { PageArgs } from '../schema/connection.js';
import { type Entity, Organization } from '../schema/entity.js';
import { RELATED } from '../schema/relation.js';
import { INCLUDE_PREDECESSORS, OrganizationConnection, SuccessionConnection } from '../schema/succession.js';
import type { Context } from './context.js';
import { arrayConnection } from './paging.js';
import { relationsFromAll, withPredecessors } from './predecessors.js';
import { Prefetch } from './prefetch.js';
import { relationConnection } from './relation-connection.js';
import { relationDetailOf } from './selection.js';

const nameOf = ({ name, entities }: Company): string | undefined => name ?? entities[0]?.name;

function successionList(ownership: Ownership, steps: readonly Succession[], page: PageArgs) {
  const shown = steps
    .toSorted((a, b) => b.date.localeCompare(a.date))
    .map((step) => ({
      ...step,
      predecessorName: nameOf(step.predecessor),
      predecessors: step.predecessor.entities,
      successorName: nameOf(step.successor),
      successors: step.successor.entities,
      current: ownership.holds(step),
      source: step.source || undefined,
    }));
  return arrayConnection('successions', page, shown);
}

async function holdings(
  context: Context,
  id: string,
  type: 'HOLDS' | 'MAKES',
  includePredecessors: boolean,
  page: PageArgs,
  info: GraphQLResolveInfo,
) {
  const ids = includePredecessors ? await withPredecessors(context, id) : [id];
  if (ids.length === 1) return relationConnection(context, id, type, 'out', page, { detail: relationDetailOf(info) });
  const all = await relationsFromAll(context, ids, type);
  return arrayConnection(`${type} of all`, page, all, ({ to }) => to);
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

  @Prefetch()
  @FieldResolver(() => RELATED.patents, { description: 'The patents that it holds.' })
  patents(
    @Root() { id }: Entity,
    @Arg('includePredecessors', () => Boolean, INCLUDE_PREDECESSORS) includePredecessors: boolean,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return holdings(context, id, 'HOLDS', includePredecessors, page, info);
  }

  @Prefetch()
  @FieldResolver(() => RELATED.parts, { description: 'The parts that it makes.' })
  parts(
    @Root() { id }: Entity,
    @Arg('includePredecessors', () => Boolean, INCLUDE_PREDECESSORS) includePredecessors: boolean,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return holdings(context, id, 'MAKES', includePredecessors, page, info);
  }

  @FieldResolver(() => OrganizationConnection, {
    description: 'The companies that were renamed to it or acquired by it, and theirs in turn; the nearest first.',
  })
  async predecessors(@Root() { id }: Entity, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return arrayConnection('predecessors', page, (await context.ownership()).entitiesFrom([id], 'predecessor'));
  }

  @FieldResolver(() => OrganizationConnection, {
    description: 'The companies that it was renamed to or acquired by, and theirs in turn; the nearest first.',
  })
  async successors(@Root() { id }: Entity, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return arrayConnection('successors', page, (await context.ownership()).entitiesFrom([id], 'successor'));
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
