import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from 'type-graphql';
import { PageArgs } from '../schema/connection.js';
import { Entity } from '../schema/entity.js';
import { Split, SuggestionConnection } from '../schema/relation.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';
import { filterId } from './references.js';

@Resolver()
export class DecisionResolver {
  @Query(() => SuggestionConnection, { description: 'Pairs of entities that may be one, the likeliest first.' })
  async suggestions(
    @Arg('entity', () => String, {
      nullable: true,
      description: 'Only those of this entity, by id or by any spelling.',
    })
    reference: string | undefined,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
  ) {
    const entity = await filterId(context, reference);
    return new Connection('suggestions', page, {
      find: (slice) => context.store.findSuggestions(entity ? { entities: [entity] } : {}, slice),
    });
  }

  @Mutation(() => Entity, { description: 'Records that some entities are one. Each of their ids keeps finding it.' })
  async mergeEntities(
    @Arg('ids', () => [ID], { description: 'Two or more entities of one type.' }) ids: string[],
    @Ctx() context: Context,
  ) {
    const merged = await context.graph.mergeEntities(ids);
    context.forget();
    return merged;
  }

  @Mutation(() => [Entity], { description: 'Records that two entities are not one, which ends their suggestion.' })
  async keepApart(
    @Arg('ids', () => [ID], { description: 'Two entities of one type.' }) ids: string[],
    @Ctx() context: Context,
  ) {
    const entities = await context.graph.keepApart(ids);
    context.forget();
    return entities;
  }

  @Mutation(() => Split, { description: 'Records that some spellings or mentions of an entity are another entity’s.' })
  async splitEntity(
    @Arg('id', () => ID, { description: 'The entity.' }) id: string,
    @Arg('spellings', () => [String], { defaultValue: [], description: 'The spellings to take out of it.' })
    spellings: string[],
    @Arg('documents', () => [ID], { defaultValue: [], description: 'The documents that name a namesake.' })
    documents: string[],
    @Ctx() context: Context,
  ) {
    const split = await context.graph.splitEntity(id, { spellings, documents });
    context.forget();
    return split;
  }
}
