import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, ID, Info, Mutation, Query, Resolver, Root } from 'type-graphql';
import { badInput } from '../domain/errors.js';
import { type FactStatus, HELD_STATUSES } from '../domain/fact.js';
import { fileOf } from '../domain/origin.js';
import type { DocumentFilter } from '../graph/queries.js';
import { PageArgs } from '../schema/connection.js';
import { Document, DocumentConnection } from '../schema/document.js';
import { DocumentClassConnection } from '../schema/document-class.js';
import { Entity } from '../schema/entity.js';
import { FactStatusEnum } from '../schema/enums.js';
import { Fact } from '../schema/fact.js';
import { DocumentArgs } from '../schema/filters.js';
import { checkClassName, checkedLabels, conditionsOf, findLabel, orderOf } from './conditions.js';
import type { Context } from './context.js';
import { arrayConnection, Connection } from './paging.js';
import { filterIds } from './predecessors.js';
import { Prefetch, prefetchFields } from './prefetch.js';
import { selectedFactFields } from './selection.js';

/** Query cost: roughly how many facts, or entities, one document has. */
const FACTS_PER_DOCUMENT = 25;

function classFilter(context: Context, { class: name, unclassified }: DocumentArgs): DocumentFilter {
  if (typeof name !== 'string') return unclassified ? { class: null } : {};
  if (unclassified) throw badInput('A document cannot have a class and be unclassified. Leave one out.');
  return { class: checkClassName(context, name) };
}

@Resolver(() => Document)
export class DocumentResolver {
  @Query(() => Document, { nullable: true, description: 'One document; null if there is none with this id.' })
  document(
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return prefetchFields(context.document(id), id, context, info);
  }

  @Query(() => DocumentConnection, { description: 'Documents, by name or by the value of a label.' })
  async documents(@Args(() => DocumentArgs) args: DocumentArgs, @Ctx() context: Context) {
    const filter = classFilter(context, args);
    if (typeof args.entity === 'string') filter.entity = await filterIds(context, args.entity, args);
    if (args.where?.length) filter.facts = await conditionsOf(context, args.where);
    if (typeof args.lacking === 'string') filter.lacking = findLabel(context, args.lacking).name;
    if (args.onePerPatent) filter.onePerPatent = true;
    const order = args.orderBy ? orderOf(context, args.orderBy.label, args.orderBy.descending) : undefined;
    const { store } = context;
    return new Connection(order ? `documents ${order.label} ${order.descending}` : 'documents', args, {
      find: (slice) => store.findDocuments(filter, slice, order),
      count: () => store.countDocuments(filter),
    });
  }

  @Query(() => DocumentClassConnection, { description: 'The classes of document that facts are extracted from.' })
  classes(@Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return arrayConnection('classes', page, context.classes);
  }

  @Prefetch()
  @FieldResolver(() => [Fact], { complexity: FACTS_PER_DOCUMENT, description: 'Its facts, by label and then rank.' })
  async facts(
    @Root() { id }: Document,
    @Arg('labels', () => [String], { nullable: true, description: 'Only these labels.' }) labels: string[] | undefined,
    @Arg('status', () => [FactStatusEnum], { defaultValue: HELD_STATUSES, description: 'The statuses to list.' })
    status: FactStatus[],
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    const selection = { labels: checkedLabels(context, labels), fields: selectedFactFields(info) };
    const which = status.every((each) => HELD_STATUSES.includes(each)) ? 'held' : 'all';
    const facts = await context.factsOf(id, which, selection);
    return facts.filter((fact) => status.includes(fact.status));
  }

  @FieldResolver(() => [Entity], { description: 'What it is about: its own patent, or a datasheet’s parts.' })
  async describes(@Root() { id }: Document, @Ctx() context: Context) {
    return (await context.mentionedIn(id)).filter(({ describes }) => describes).map(({ entity }) => entity);
  }

  @FieldResolver(() => [Entity], { complexity: FACTS_PER_DOCUMENT, description: 'The other entities that it names.' })
  async mentions(@Root() { id }: Document, @Ctx() context: Context) {
    return (await context.mentionedIn(id)).filter(({ describes }) => !describes).map(({ entity }) => entity);
  }

  @Mutation(() => ID, {
    description:
      'Deletes a document, its file’s jobs and whatever only it supports, and its original unless another document needs that. Returns its id.',
  })
  async deleteDocument(@Arg('id', () => ID, { description: 'Its id.' }) id: string, @Ctx() context: Context) {
    // Jobs first: if the queue is down, the document still exists and the deletion can be tried again.
    const document = await context.document(id);
    if (document) await context.eraseJobs?.(fileOf(document));
    await context.graph.deleteDocument(id);
    context.clearCache();
    return id;
  }
}
