import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Query, Resolver, Root } from 'type-graphql';
import { badInput } from '../domain/errors.js';
import type { FactFilter, ListedFact, StoredFact } from '../graph/queries.js';
import { Document } from '../schema/document.js';
import { Fact, FactConnection } from '../schema/fact.js';
import { FactArgs } from '../schema/filters.js';
import { checkClassName, conditionOf } from './conditions.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';
import { selectedFactFields } from './selection.js';

@Resolver(() => Fact)
export class FactResolver {
  @Query(() => FactConnection, { description: 'Facts across documents, or the candidate triplets of one.' })
  async facts(@Args(() => FactArgs) args: FactArgs, @Ctx() context: Context, @Info() info: GraphQLResolveInfo) {
    const label = args.label ?? args.where?.label;
    if ((args.where?.label ?? label) !== label) throw badInput('A fact has one label. Give it once.');
    const filter: FactFilter = {
      ...(await conditionOf(context, { ...args.where, label })),
      statuses: [...new Set(args.status)],
    };
    if (typeof args.document === 'string') filter.document = args.document;
    if (typeof args.class === 'string') filter.class = checkClassName(context, args.class);
    const { store } = context;
    return new Connection(`facts by ${args.orderBy}`, args, {
      find: (slice) => store.findFacts(filter, args.orderBy, slice, selectedFactFields(info)),
      count: () => store.countFacts(filter),
    });
  }

  @FieldResolver(() => Document, { description: 'The document that it was read from.' })
  document(@Root() fact: StoredFact | ListedFact, @Ctx() context: Context) {
    return 'source' in fact ? fact.source : context.source(fact.document);
  }

  @FieldResolver(() => Boolean, {
    description:
      'Whether the text can be read in another way, as 03/04/2001 or unclear handwriting can. An ambiguous name is never merged automatically.',
  })
  ambiguous(@Root() fact: StoredFact) {
    return fact.ambiguous ?? false;
  }

  @FieldResolver(() => [Fact], { description: 'The best candidates for its label that were not accepted, by rank.' })
  async runnersUp(@Root() fact: StoredFact, @Ctx() context: Context, @Info() info: GraphQLResolveInfo) {
    const selection = { labels: [fact.label], fields: selectedFactFields(info) };
    const facts = await context.factsOf(fact.document, 'all', selection);
    return facts.filter(({ id, status }) => status === 'candidate' && id !== fact.id);
  }
}
