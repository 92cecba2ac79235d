import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Query, Resolver, Root } from 'type-graphql';
import { isBuiltIn } from '../domain/document-graph.js';
import type { Entity } from '../domain/entity.js';
import { badInput, FactloomError } from '../domain/errors.js';
import type { Relation, Evidence as StoredEvidence } from '../graph/queries.js';
import { informativePaths } from '../graph/informative-paths.js';
import { PageArgs } from '../schema/connection.js';
import { Document } from '../schema/document.js';
import { type RelationKind, RelationTypeEnum } from '../schema/enums.js';
import { Fact } from '../schema/fact.js';
import {
  Evidence,
  PathConnection,
  RelationConnection,
  RelationGroup,
  Relation as RelationObject,
} from '../schema/relation.js';
import { MAX_PATH_STEPS, PathArgs } from '../schema/search.js';
import { expandRelationKinds } from './conditions.js';
import type { Context } from './context.js';
import { arrayConnection } from './paging.js';
import { findEntity } from './references.js';
import { relationConnection } from './relation-connection.js';
import { selectedFactFields } from './selection.js';

/** Limited because two large companies are joined by countless paths of equal length. */
const MAX_PATHS = 100;

function pathOf(start: Entity, steps: Relation[]) {
  const entities = [start];
  for (const { from, to } of steps) entities.push(from.id === entities.at(-1)!.id ? to : from);
  return {
    length: steps.length,
    confidence: Math.min(1, ...steps.map(({ confidence }) => confidence)),
    entities,
    steps,
  };
}

async function endOf(context: Context, reference: string): Promise<Entity> {
  const entity = await findEntity(context, reference);
  if (!entity)
    throw new FactloomError('NOT_FOUND', `There is no entity "${reference}". Look for it with "search" or "entities".`);
  return entity;
}

@Resolver(() => RelationObject)
export class RelationResolver {
  @FieldResolver(() => RelationTypeEnum, { description: 'Its kind.' })
  type(@Root() { type }: Relation): RelationKind {
    return isBuiltIn(type) ? type : 'OTHER';
  }

  @FieldResolver(() => String, { description: 'Its built-in kind, or the name that a class file gives it.' })
  name(@Root() { type }: Relation) {
    return type;
  }
}

@Resolver(() => RelationGroup)
export class RelationGroupResolver {
  @FieldResolver(() => RelationConnection, { description: 'The same list and cursors as the entity’s `relations`.' })
  relations(@Root() group: RelationGroup, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return relationConnection(context, group.entity, group.name, group.direction, page);
  }
}

@Resolver(() => Evidence)
export class EvidenceResolver {
  @Query(() => PathConnection, {
    description: `Paths between two entities, ${MAX_PATHS} at most. First come those through mentions, citations and inventors, then through a company, then through a shared package, class or agent.`,
  })
  async path(@Args(() => PathArgs) args: PathArgs, @Ctx() context: Context) {
    const { maxSteps } = args;
    if (maxSteps < 1 || maxSteps > MAX_PATH_STEPS)
      throw badInput(`"maxSteps" is ${maxSteps}. Give a number from 1 to ${MAX_PATH_STEPS}.`);
    if (args.through?.length === 0) throw badInput('"through" is empty. Name some relations, or leave it out.');
    const [from, to] = await Promise.all([endOf(context, args.from), endOf(context, args.to)]);
    const through = expandRelationKinds(context, args.through);
    const paths = await informativePaths(context.store, [from, to], { maxSteps, limit: MAX_PATHS, through });
    return arrayConnection('paths', args, paths, (steps) => pathOf(from, steps));
  }

  @FieldResolver(() => Document, { description: 'The document.' })
  document(@Root() evidence: StoredEvidence, @Ctx() context: Context) {
    return context.source(evidence.document);
  }

  @FieldResolver(() => [Fact], { complexity: 2, description: 'The facts that name the two ends.' })
  facts(@Root() evidence: StoredEvidence, @Ctx() context: Context, @Info() info: GraphQLResolveInfo) {
    return context.factsAmong(evidence.document, evidence.facts, { fields: selectedFactFields(info) });
  }
}
