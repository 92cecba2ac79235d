import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, Info, Query, Resolver, Root } from 'type-graphql';
import type { PartCategory } from '../domain/document-class.js';
import { badInput } from '../domain/errors.js';
import { distinctBy } from '../domain/grouped-by.js';
import { EVERY_ITEM } from '../graph/listing.js';
import { categoryCountsOf, countsOf, keyRangesOf, kindCountsOf, leftOutOf } from '../parametric/facets.js';
import { type Kind, kindsIn } from '../parametric/kinds.js';
import { keyedFigure } from '../parametric/main-figures.js';
import { isFormOf } from '../parametric/package-forms.js';
import { evaluatePart, figureInSearch, isMatch, type PartQuery, selectionFor } from '../parametric/part-query.js';
import { type FoundSheet, PartSearch } from '../parametric/search.js';
import { FacetCount, Facets, KeyRange, LeftOut } from '../schema/facets.js';
import { Figure, ParameterMatch } from '../schema/figure.js';
import { PartSheet, PartSheetArgs, PartSheetConnection } from '../schema/part-sheet.js';
import { PartVocabulary } from '../schema/part-vocabulary.js';
import { checkCount, checkName, conditionsOf, namesOf, orderOf } from './conditions.js';
import type { Context } from './context.js';
import { checkedKeys, criteriaOf, findKey } from './criteria.js';
import { Connection } from './paging.js';
import { RATINGS_PER_SHEET } from './part-sheets.js';
import { filterIds } from './predecessors.js';
import { filterId, findEntity, UNKNOWN_ID } from './references.js';
import { selectsBelow } from './selection.js';

/** A part sheet with the query that found it, if a search did. */
interface SearchedSheet extends FoundSheet {
  query?: PartQuery;
}

const LEFT_OUT_PARTS_SHOWN = 100;
/** Query cost: roughly how many counts or ranges a facet has. */
const FACET_SIZE = 100;

function sheetOrder(context: Context, { orderBy }: PartSheetArgs): PartQuery['order'] {
  if (!orderBy) return undefined;
  const { label, parameter, limit, orTypical, descending } = orderBy;
  if (typeof parameter === 'string') {
    if (typeof label === 'string') throw badInput('An order is by a "label" or by a "parameter". Leave one out.');
    return { key: findKey(context.vocabulary, parameter), limit: limit ?? undefined, orTypical, descending };
  }
  if (limit) throw badInput('Only a parameter has a "limit". Name one with "parameter", or leave it out.');
  if (typeof label === 'string') return orderOf(context, label, descending);
  return descending ? { by: 'value', descending } : undefined;
}

/** The ids of these packages, and of their more exact forms. */
async function packageIdsFor(context: Context, references: readonly string[]): Promise<string[]> {
  if (references.length === 0) return [];
  const [named, { items }] = await Promise.all([
    Promise.all(references.map((reference) => findEntity(context, reference, 'Package'))),
    context.store.findEntities({ type: 'Package' }, EVERY_ITEM),
  ]);
  const names = references.map((reference, i) => named[i]?.name ?? reference);
  const forms = items.filter(({ item }) => names.some((name) => isFormOf(item.name, name)));
  return [...new Set([...named.map((entity) => entity?.id ?? UNKNOWN_ID), ...forms.map(({ item }) => item.id)])];
}

function checkedKinds(category: PartCategory | undefined, names: readonly string[]): Kind[] {
  const known = kindsIn(category);
  if (names.length > 0 && known.length === 0)
    throw badInput('Only a category has kinds, and not each does. Name one that has, or leave the kinds out.');
  for (const name of names) checkName(name, 'kind', namesOf(known));
  return known.filter(({ name }) => names.includes(name));
}

async function queryOf(context: Context, args: PartSheetArgs): Promise<PartQuery> {
  const { vocabulary } = context;
  const [order, criteria] = [sheetOrder(context, args), criteriaOf(vocabulary, args.parameters)];
  const category = checkName(args.category, 'category', vocabulary.categoryNames, (name) =>
    vocabulary.wordsForCategory(name),
  );
  const outlines = [args.package ?? [], checkCount(args.packages)].flat();
  const [part, maker, ratings, packages] = await Promise.all([
    filterId(context, args.part, 'Part'),
    filterIds(context, args.maker, args, 'maker'),
    conditionsOf(context, args.ratings),
    packageIdsFor(context, outlines),
  ]);
  const filter = {
    ...(part && { parts: [part] }),
    ...(packages.length > 0 && { packages }),
    ratings: [
      ...(maker ? [{ refersTo: maker }] : []),
      ...(category ? [{ label: 'category', value: category }] : []),
      ...ratings,
    ],
  };
  const declared = vocabulary.categories.get(category ?? '');
  return { filter, criteria, order, category: declared, kinds: checkedKinds(declared, args.kinds ?? []) };
}

function listName({ order }: PartQuery): string {
  const by =
    order && 'key' in order
      ? `parameter ${order.key.name} ${order.limit ?? (order.orTypical ? 'any' : '')}`
      : (order?.label ?? 'part');
  return `sheets by ${by}${order?.descending ? ' down' : ''}`;
}

@Resolver(() => PartSheet)
export class PartSearchResolver {
  @Query(() => PartSheetConnection, {
    description: 'Parts by their category, package, parameters and ratings: one item for each part in each datasheet.',
  })
  async partSheets(@Args(() => PartSheetArgs) args: PartSheetArgs, @Ctx() context: Context) {
    const query = await queryOf(context, args);
    const search = new PartSearch(context.store, context.vocabulary, query);
    const connection = new Connection(listName(query), args, search, (sheet: FoundSheet) => ({ ...sheet, query }));
    return Object.assign(connection, { facets: search });
  }

  @Query(() => PartVocabulary, { description: 'The categories and the keys by which parts can be searched.' })
  partVocabulary(@Ctx() { vocabulary }: Context): PartVocabulary {
    const categories = vocabulary.categoryNames.map((name) => {
      const declared = vocabulary.categories.get(name);
      return { name, main: declared?.main ?? [], kinds: kindsIn(declared) };
    });
    return { categories, keys: [...vocabulary.keys.values()] };
  }

  @FieldResolver(() => [Figure], {
    complexity: RATINGS_PER_SHEET,
    description:
      'One figure for each of these keys, in the packages that matched: the worst that passed the search, or else the worst at room temperature, or else a typical one.',
  })
  async figures(
    @Root() { query = { filter: {}, criteria: [] }, ...sheet }: SearchedSheet,
    @Arg('keys', () => [String], { description: 'Such as "on_resistance".' }) names: string[],
    @Ctx() context: Context,
  ) {
    const keys = [...new Set(names)].map((name) => findKey(context.vocabulary, name));
    if (keys.length === 0) return [];
    const searched = selectionFor(query);
    const profile = await context.profileOf(sheet, { ...searched, keys: [...searched.keys!, ...new Set(names)] });
    const evaluations = evaluatePart(profile, query).filter(isMatch);
    return keys.flatMap((key) => {
      const figure = figureInSearch(evaluations, query.criteria, { key, orTypical: true });
      return figure ? keyedFigure(key.name, figure) : [];
    });
  }

  @FieldResolver(() => [ParameterMatch], {
    description: 'For each of the `parameters` of the search that found it, the figures that made it match.',
  })
  async matches(@Root() sheet: SearchedSheet, @Ctx() context: Context, @Info() info: GraphQLResolveInfo) {
    const { query, evaluation } = sheet;
    if (!query?.criteria.length) return [];
    // The search read only the columns that it tests, so a query that selects `parameter` needs a full read.
    const evaluations =
      evaluation && !selectsBelow(info, 'parameter')
        ? [evaluation]
        : evaluatePart(await context.profileOf(sheet, selectionFor(query)), query).filter(isMatch);
    return query.criteria.map(({ key: { name: key } }, i) => {
      const shown = (which: 'passing' | 'failing') => {
        const figures = evaluations.flatMap(({ results }) => results[i]![which]);
        return distinctBy(figures, ({ row }) => row.id).map((figure) => keyedFigure(key, figure));
      };
      return { key, figures: shown('passing'), failing: shown('failing') };
    });
  }
}

@Resolver(() => Facets)
export class FacetResolver {
  @FieldResolver(() => [FacetCount], { complexity: FACET_SIZE, description: 'Their categories, the commonest first.' })
  categories(@Root() search: PartSearch) {
    return categoryCountsOf(search);
  }

  @FieldResolver(() => [FacetCount], {
    complexity: FACET_SIZE,
    description: 'In a search for a category, the kinds that they are known to be of, such as "zener" or "PNP".',
  })
  kinds(@Root() search: PartSearch) {
    return kindCountsOf(search);
  }

  @FieldResolver(() => [FacetCount], { complexity: FACET_SIZE, description: 'The packages in which they match.' })
  packages(@Root() search: PartSearch) {
    return countsOf(search, 'packages');
  }

  @FieldResolver(() => [FacetCount], { complexity: FACET_SIZE, description: 'Their makers.' })
  makers(@Root() search: PartSearch) {
    return countsOf(search, 'maker');
  }

  @FieldResolver(() => [KeyRange], {
    complexity: FACET_SIZE,
    description: 'Their keys, and the ranges of their figures.',
  })
  parameters(
    @Root() search: PartSearch,
    @Arg('keys', () => [String], { nullable: true, description: 'Only these, which is quicker.' })
    keys?: string[] | null,
  ) {
    return keyRangesOf(search, checkedKeys(search.vocabulary, keys));
  }

  @FieldResolver(() => LeftOut, { description: 'Parts that might match, but lack a figure or a package.' })
  async leftOut(@Root() search: PartSearch) {
    const { parts, ...counts } = await leftOutOf(search);
    return { ...counts, parts: parts.slice(0, LEFT_OUT_PARTS_SHOWN) };
  }
}
