import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { Decision } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import type { SuccessionKind } from '../domain/ownership.js';
import { isSuccessionDecision } from '../link/read-ownership.js';
import { presentSides } from '../link/sides.js';
import { EntityDecisions } from '../review/entity-decisions.js';
import { PageArgs } from '../schema/connection.js';
import { Entity } from '../schema/entity.js';
import { DecisionSide, EntityDecision } from '../schema/entity-decision.js';
import { SuccessionKindEnum } from '../schema/enums.js';
import { Split, SuggestionConnection } from '../schema/relation.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';
import { filterId, findEntity } from './references.js';

const EntityId = () => Arg('id', () => ID, { description: 'The entity.' });

const OVERRULE = {
  defaultValue: [],
  description: 'Earlier decisions that this one may contradict. Any others fail it with CONFLICT, which lists them.',
};

async function decideOnEntities<T>(context: Context, decide: (decisions: EntityDecisions) => Promise<T>): Promise<T> {
  const result = await decide(new EntityDecisions(context.graph, context.decisionsTaken));
  context.clearCache();
  return result;
}

async function companyId(context: Context, reference: string): Promise<string> {
  const entity = await findEntity(context, reference, 'Organization');
  if (entity) return entity.id;
  const message = `No document names a company "${reference}". Record its succession in aliases.yaml, which takes any name.`;
  throw new FactloomError('NOT_FOUND', message);
}

@Resolver(() => EntityDecision)
export class DecisionResolver {
  @Query(() => SuggestionConnection, { description: 'Pairs of entities that may be the same, the likeliest first.' })
  async suggestions(
    @Arg('entity', () => String, { nullable: true, description: 'Only this entity’s, by id or by any spelling.' })
    reference: string | undefined,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
  ) {
    const entity = await filterId(context, reference);
    return new Connection('suggestions', page, {
      find: (slice) => context.store.findSuggestions(entity ? { entities: [entity] } : {}, slice),
    });
  }

  @Mutation(() => Entity, { description: 'Merges entities into one. Each of their ids still finds it.' })
  async mergeEntities(
    @Arg('ids', () => [ID], { description: 'Two or more entities of one type.' }) ids: string[],
    @Arg('overrule', () => [ID], OVERRULE) overrule: string[],
    @Ctx() context: Context,
  ) {
    return decideOnEntities(context, (decisions) => decisions.merge(ids, overrule));
  }

  @Mutation(() => [Entity], { description: 'Records that two entities differ, and drops their suggestion.' })
  async keepApart(
    @Arg('ids', () => [ID], { description: 'Two entities of one type.' }) ids: string[],
    @Ctx() context: Context,
  ) {
    return decideOnEntities(context, (decisions) => decisions.keepApart(ids));
  }

  @Mutation(() => Split, { description: 'Moves some spellings or mentions of an entity to a new entity.' })
  async splitEntity(
    @EntityId() id: string,
    @Arg('spellings', () => [String], { defaultValue: [], description: 'The spellings to take out of it.' })
    spellings: string[],
    @Arg('documents', () => [ID], { defaultValue: [], description: 'Documents that mean a namesake of it.' })
    documents: string[],
    @Arg('overrule', () => [ID], OVERRULE) overrule: string[],
    @Ctx() context: Context,
  ) {
    return decideOnEntities(context, (decisions) => decisions.split(id, { spellings, documents }, overrule));
  }

  @Mutation(() => Entity, { description: 'Sets an entity’s display name.' })
  async nameEntity(
    @EntityId() id: string,
    @Arg('name', () => String, { description: 'Any name for a company, person or place; else a spelling of it.' })
    name: string,
    @Ctx() context: Context,
  ) {
    return decideOnEntities(context, (decisions) => decisions.name(id, name));
  }

  @Mutation(() => Entity, { description: 'Hides a junk entity from all lists, searches and relations.' })
  async dismissEntity(@EntityId() id: string, @Ctx() context: Context) {
    return decideOnEntities(context, (decisions) => decisions.dismiss(id));
  }

  @Mutation(() => EntityDecision, {
    description: 'Records that a company was renamed or acquired. Both stay entities.',
  })
  async recordSuccession(
    @Arg('predecessor', () => String, { description: 'The earlier company, by id or by any spelling.' })
    predecessor: string,
    @Arg('kind', () => SuccessionKindEnum, { description: 'What became of it.' }) kind: SuccessionKind,
    @Arg('successor', () => String, { description: 'The later company, by id or by any spelling.' }) successor: string,
    @Arg('date', () => String, { description: 'Such as "2016", "2016-09" or "2016-09-19".' }) date: string,
    @Ctx() context: Context,
  ) {
    const ids = await Promise.all([companyId(context, predecessor), companyId(context, successor)]);
    return decideOnEntities(context, (decisions) => decisions.recordSuccession(ids, kind, date.trim()));
  }

  @Mutation(() => [Entity], { description: 'Undoes a decision on entities, and returns those entities.' })
  async undoEntityDecision(
    @Arg('id', () => ID, { description: 'One of an entity’s `decisions`.' }) id: string,
    @Ctx() context: Context,
  ) {
    return decideOnEntities(context, (decisions) => decisions.undo(id));
  }

  @FieldResolver(() => String, { nullable: true, description: 'The name that it gave, or that a merge kept.' })
  name(@Root() decision: Decision) {
    return isSuccessionDecision(decision) ? null : decision.value;
  }

  @FieldResolver(() => String, { nullable: true, description: 'The year, month or day of a succession, in ISO 8601.' })
  date(@Root() decision: Decision) {
    return isSuccessionDecision(decision) ? decision.value : null;
  }

  @FieldResolver(() => [DecisionSide], { complexity: 5, description: 'The groups of spellings that it is about.' })
  async sides(@Root() decision: Decision, @Ctx() context: Context) {
    return (await presentSides(context.store, decision)).map(async ({ spellings, entities }) => ({
      spellings,
      entities: (await Promise.all(entities.map((id) => context.entity(id)))).filter((entity) => entity !== null),
    }));
  }
}
