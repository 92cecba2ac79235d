import type { GraphQLResolveInfo } from 'graphql';
import pLimit from 'p-limit';
import { Arg, Args, Ctx, FieldResolver, Info, Int, Query, Resolver, Root } from 'type-graphql';
import { badInput } from '../domain/errors.js';
import { PATENT_LABELS } from '../domain/patent-labels.js';
import type { DocumentFilter, FactCondition, SearchQuery, Slice, SearchHit as StoredHit } from '../graph/queries.js';
import { Claim } from '../schema/claim.js';
import { Document } from '../schema/document.js';
import { Box, Fact } from '../schema/fact.js';
import { PageMatch, SearchArgs, SearchHit, SearchHitConnection } from '../schema/search.js';
import { claimWithId } from './claims.js';
import { symbolPrefix } from './class-symbols.js';
import { checkClassName, checkName, conditionsOf, rangeOf } from './conditions.js';
import type { Context } from './context.js';
import { BOXES_PER_PAGE, boxesOn, checkedText, type FoundPage } from './page-matches.js';
import { Connection } from './paging.js';
import { filterIds } from './predecessors.js';
import { selectedFactFields } from './selection.js';

/** Limits concurrent searches: each holds its hits' pages, up to some megabytes, while it makes snippets. */
const searches = pLimit(16);
const MAX_BEST_PAGES = 10;

/** A hit with the text that found it. */
type Hit = StoredHit & { text: string };

async function filterOf(args: SearchArgs, context: Context): Promise<DocumentFilter | undefined> {
  const filter: DocumentFilter = {};
  if (typeof args.class === 'string') filter.class = checkClassName(context, args.class);
  if (typeof args.entity === 'string') filter.entity = await filterIds(context, args.entity, args);
  const named: FactCondition[] = [
    { label: PATENT_LABELS.filingDate, date: rangeOf(args.filedFrom, args.filedTo) },
    { label: PATENT_LABELS.publicationDate, date: rangeOf(args.publishedFrom, args.publishedTo) },
    { label: 'classification', startsWith: symbolPrefix(args.ipc) },
    { label: 'cpc_classification', startsWith: symbolPrefix(args.cpc) },
    { label: 'category', value: checkName(args.category, 'category', context.vocabulary.categoryNames) },
  ];
  const facts = [
    ...named.filter(({ date, startsWith, value }) => date ?? startsWith ?? value),
    ...(await conditionsOf(context, args.where)),
  ];
  if (facts.length > 0) filter.facts = facts;
  return Object.keys(filter).length > 0 ? filter : undefined;
}

@Resolver(() => SearchHit)
export class SearchResolver {
  @Query(() => SearchHitConnection, { description: 'Full-text search, the best first.' })
  async search(@Args(() => SearchArgs) args: SearchArgs, @Ctx() context: Context) {
    const { kinds, onePerDocument } = args;
    const text = checkedText(args.text);
    const sections = args.sections?.length ? args.sections : undefined;
    const query: SearchQuery = { text, kinds, sections, filter: await filterOf(args, context), onePerDocument };
    const source = {
      find: (slice: Slice) => context.read((store) => searches(() => store.search(query, slice))),
      count: () => context.store.countHits(query),
    };
    const list = onePerDocument ? 'search of documents' : 'search';
    return new Connection<StoredHit>(list, args, source, (hit): Hit => ({ ...hit, text }));
  }

  @FieldResolver(() => Document, { nullable: true, description: 'The document, for all but a name.' })
  document(@Root() hit: Hit, @Ctx() context: Context) {
    return hit.kind === 'name' ? null : context.source(hit.document);
  }

  @FieldResolver(() => Fact, { nullable: true, description: 'The fact, for a value.' })
  async fact(@Root() hit: Hit, @Ctx() context: Context, @Info() info: GraphQLResolveInfo) {
    return hit.kind === 'value'
      ? (await context.factsAmong(hit.document, [hit.fact], { fields: selectedFactFields(info) }))[0]
      : null;
  }

  @FieldResolver(() => Claim, { nullable: true, description: 'The claim, for a claim.' })
  claim(@Root() hit: Hit, @Ctx() context: Context) {
    return hit.kind === 'claim' ? claimWithId(hit.document, hit.claim, context) : null;
  }

  @FieldResolver(() => Boolean, { description: 'Whether this name is a near match for a misspelt word.' })
  approximate(@Root() hit: Hit) {
    return hit.kind === 'name' && hit.approximate === true;
  }

  @FieldResolver(() => [Box], {
    complexity: BOXES_PER_PAGE,
    description: 'Where it is on the page: a box for each matched word, or one for a whole value or claim.',
  })
  async boxes(@Root() hit: Hit, @Ctx() context: Context) {
    if (hit.kind === 'name') return [];
    if (hit.kind === 'page') return boxesOn(hit, context);
    const [found] =
      hit.kind === 'value'
        ? await context.factsAmong(hit.document, [hit.fact], { fields: ['box'] })
        : [await claimWithId(hit.document, hit.claim, context)];
    return found ? [found.box] : [];
  }

  @FieldResolver(() => [PageMatch], {
    complexity: MAX_BEST_PAGES,
    description: 'The pages of its document that fit the search, the best first.',
  })
  async bestPages(
    @Root() hit: Hit,
    @Arg('limit', () => Int, { defaultValue: 3, description: `How many, up to ${MAX_BEST_PAGES}.` })
    limit: number,
    @Ctx() context: Context,
  ): Promise<FoundPage[]> {
    if (limit < 0 || limit > MAX_BEST_PAGES)
      throw badInput(
        `"limit" is ${limit}, and must be from 0 to ${MAX_BEST_PAGES}. Document.search lists all the pages.`,
      );
    if (hit.kind === 'name') return [];
    const { document, text } = hit;
    return (await context.matchingPages(document, text)).slice(0, limit).map((match) => ({ ...match, document, text }));
  }
}
