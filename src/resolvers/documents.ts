import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, ID, Info, Mutation, Query, Resolver, Root } from 'type-graphql';
import { FactloomError } from '../domain/errors.js';
import type { FactStatus } from '../domain/fact.js';
import { fileOf } from '../domain/origin.js';
import type { DocumentFilter } from '../graph/queries.js';
import { PageArgs } from '../schema/connection.js';
import { DocumentClassConnection } from '../schema/document-class.js';
import { Document, DocumentConnection } from '../schema/document.js';
import { Entity } from '../schema/entity.js';
import { FactStatusEnum } from '../schema/enums.js';
import { Fact } from '../schema/fact.js';
import { DocumentArgs } from '../schema/filters.js';
import { checkClassName, checkedLabels, conditionsOf, labelNamed, orderOf, STATED } from './conditions.js';
import type { Context } from './context.js';
import { ReadsAhead, withReadsAhead } from './look-ahead.js';
import { arrayConnection, Connection } from './paging.js';
import { filterIds } from './predecessors.js';
import { selectedOfFacts } from './selection.js';

/** For the cost of a query: about how many facts, or entities, one document has. */
export const FACTS_PER_DOCUMENT = 25;

function classFilter(context: Context, { class: name, unclassified }: DocumentArgs): DocumentFilter {
  if (typeof name !== 'string') return unclassified ? { class: null } : {};
  if (unclassified)
    throw new FactloomError('BAD_INPUT', 'A document cannot have a class and be unclassified. Leave one out.');
  checkClassName(context, name);
  return { class: name };
}

@Resolver(() => Document)
export class DocumentResolver {
  @Query(() => Document, { nullable: true, description: 'One document; null if there is none with this id.' })
  document(
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return withReadsAhead(context.document(id), id, context, info);
  }

  @Query(() => DocumentConnection, { description: 'Documents, by name or by the value of a label.' })
  async documents(@Args(() => DocumentArgs) args: DocumentArgs, @Ctx() context: Context) {
    const filter = classFilter(context, args);
    if (typeof args.entity === 'string') filter.entity = await filterIds(context, args.entity, args);
    if (args.where?.length) filter.facts = await conditionsOf(context, args.where);
    if (typeof args.lacking === 'string') filter.lacking = labelNamed(context, args.lacking).name;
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

  @ReadsAhead()
  @FieldResolver(() => [Fact], { complexity: FACTS_PER_DOCUMENT, description: 'Its facts, by label and then rank.' })
  async facts(
    @Root() { id }: Document,
    @Arg('labels', () => [String], { nullable: true, description: 'Only these labels.' }) labels: string[] | undefined,
    @Arg('status', () => [FactStatusEnum], { defaultValue: STATED, description: 'The statuses to list.' })
    status: FactStatus[],
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    const selection = { labels: checkedLabels(context, labels), fields: selectedOfFacts(info) };
    const facts = await context.factsOf(id, status.every((each) => STATED.includes(each)) ? 'held' : 'all', selection);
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
      'Removes a document, the jobs of its file and all that only it supported, with the original if no other document needs it. Returns its id.',
  })
  async deleteDocument(@Arg('id', () => ID, { description: 'Its id.' }) id: string, @Ctx() context: Context) {
    // The jobs go first. Were the queue away, nobody could ask again once the document was gone.
    const document = await context.document(id);
    if (document) await context.eraseJobs?.(fileOf(document));
    await context.graph.deleteDocument(id);
    context.forget();
    return id;
  }
}
