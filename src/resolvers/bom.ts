import { Arg, Args, Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { badInput } from '../domain/errors.js';
import { groupsOf } from '../domain/grouped-by.js';
import type { PartSheet } from '../graph/queries.js';
import { entitiesNamed } from '../link/name-lookup.js';
import { BomLine, Orderable, OrderableConnection } from '../schema/bom.js';
import { PageArgs } from '../schema/connection.js';
import { Document } from '../schema/document.js';
import { type Entity, Part } from '../schema/entity.js';
import { Figure } from '../schema/figure.js';
import type { ListedOrderNumber } from '../transfer/bom/catalogue.js';
import { lineFigures, type Packaging } from '../transfer/bom/line-figures.js';
import { MAX_NUMBER_LENGTH } from '../transfer/bom/look-up.js';
import { type BomLine as Line, type MatchedSheet, matchNumbers } from '../transfer/bom/match-numbers.js';
import { maker } from '../values/maker.js';
import { packageKey } from '../values/package.js';
import type { Context } from './context.js';
import { arrayConnection } from './paging.js';
import { RATINGS_PER_SHEET } from './part-sheets.js';

/** Enough for a large circuit board. `factloom bom` sends a longer list in several queries. */
const MAX_NUMBERS = 1000;
/** Query cost: a full list takes about as long as this many other root fields. */
const LIST_COST = 20;

/** One entry for each package, preferring one that has a pin count. */
const distinctPackages = (all: readonly Packaging[]): Packaging[] =>
  groupsOf(
    all.filter((each) => each.package),
    (each) => packageKey(each.package!),
  ).map((same) => same.find(({ pins }) => pins) ?? same[0]!);

/** Whether the packages differ only by a JEDEC suffix, as TO-220 and TO-220AB do. */
const areVariants = (all: readonly Packaging[]): boolean =>
  new Set(all.map((each) => packageKey(each.package!).replace(/(?<=\d)a[a-z]$/, ''))).size === 1;

/** A suffix that names no package: one after punctuation, or a common code for tape, reel or finish. */
const PACKING_SUFFIX = /^(?:[^A-Z\d].*|T[ABCR]|TAP|RL\w*|L?T\dG?|G|PBF|BU)?$/i;

/** The T of MC7912CT is a package code. If its row has no package, the only one read may be a sibling's. */
function hasUnreadPackageCode({ sheet, rows, siblings }: MatchedSheet): boolean {
  const isCoded = ({ number, package: name }: ListedOrderNumber): boolean =>
    !name && !PACKING_SUFFIX.test(number.slice(sheet.part.name.length));
  return siblings.length > 1 && rows.some(isCoded);
}

/** The makers and packages that a datasheet names for a part. */
async function namedIn({ sheet }: MatchedSheet, context: Context) {
  const selection = { labels: ['manufacturer', 'case'], fields: ['entity' as const] };
  return (await context.factsAmong(sheet.document, sheet.facts, selection)).flatMap(({ entity }) => entity ?? []);
}

/** The package in the order number's row. If the row has none, any package of the part is possible. */
async function packagesOf(sheets: readonly MatchedSheet[], context: Context): Promise<Packaging[]> {
  const listed = distinctPackages(sheets.flatMap(({ rows }) => rows));
  if (listed.length) return listed;
  const open = sheets.map(async (sheet) => {
    const own = distinctPackages(sheet.siblings);
    const cases = (await namedIn(sheet, context)).filter(({ type }) => type === 'Package');
    // Rows and facts spell one package differently, so the lists cannot be merged. Take the longer.
    return own.length > cases.length ? own : cases.map(({ name }) => ({ package: name }));
  });
  return distinctPackages((await Promise.all(open)).flat());
}

/** Whether an entity is the maker that a bill names, in full or as "TI". */
type MakerTest = (entity: { id: string; name: string }) => boolean;

async function makerTest(typed: string, { store, graph }: Context): Promise<MakerTest> {
  const ids = await entitiesNamed(store, graph.aliases, typed, 'Organization');
  return ({ id, name }) => ids.includes(id) || maker.same(name, typed);
}

/** Makers rate one part number differently. If the requested maker has datasheets for it, keep only those. */
async function byMaker(line: Line, isWanted: MakerTest | undefined, context: Context) {
  if (!isWanted) return { ...line, otherMaker: false };
  const named = await Promise.all(line.sheets.map((sheet) => namedIn(sheet, context)));
  const makers = named.map((entities) => entities.filter(({ type }) => type === 'Organization'));
  const own = line.sheets.filter((_, i) => makers[i]!.some(isWanted));
  const otherMaker = own.length === 0 && makers.length > 0 && makers.every(({ length }) => length > 0);
  return { ...line, sheets: own.length > 0 ? own : line.sheets, otherMaker };
}

async function nodeOf({ sheets, ...line }: Line, context: Context): Promise<object> {
  const [packages, named] = await Promise.all([
    packagesOf(sheets, context),
    Promise.all(sheets.map((sheet) => namedIn(sheet, context))),
  ]);
  const makers = named.flat().filter(({ type }) => type === 'Organization');
  const isOne = packages.length < 2 || (sheets.length > 1 && areVariants(packages));
  const [only] = isOne && !(sheets.length > 0 && sheets.every(hasUnreadPackageCode)) ? packages : [];
  return {
    ...line,
    package: only?.package,
    pins: only?.pins,
    packages: packages.map((each) => each.package),
    makers: groupsOf(makers, ({ id }) => id).map(([first]) => first),
    sheets: sheets.map(({ sheet }) => sheet),
  };
}

@Resolver(() => BomLine)
export class BomResolver {
  @Query(() => [BomLine], {
    complexity: LIST_COST,
    description:
      'Looks up a bill of materials: each number’s part, package, makers and datasheets, or its near misses.',
  })
  async bom(
    @Arg('numbers', () => [String], { description: `Up to ${MAX_NUMBERS} order numbers or names of parts.` })
    numbers: string[],
    @Arg('makers', () => [String], { nullable: true, description: 'The maker of each number, or "" if unknown.' })
    makers: string[] | null | undefined,
    @Ctx() context: Context,
  ) {
    if (makers && makers.length !== numbers.length)
      throw badInput('Give one maker for each number, and an empty text where it is not known.');
    if (
      numbers.length > MAX_NUMBERS ||
      [...numbers, ...(makers ?? [])].some(({ length }) => length > MAX_NUMBER_LENGTH)
    )
      throw badInput(
        `Give at most ${MAX_NUMBERS} numbers, of at most ${MAX_NUMBER_LENGTH} characters each. Ask for a longer list in pieces.`,
      );
    const lines = await matchNumbers(context.store, context.graph.aliases, numbers);
    const tests = new Map<string | undefined, MakerTest>();
    for (const typed of new Set(makers?.filter((name, i) => name.trim() && lines[i]!.sheets.length > 0)))
      tests.set(typed, await makerTest(typed, context));
    return Promise.all(
      lines.map(async (line, i) => nodeOf(await byMaker(line, tests.get(makers?.[i]), context), context)),
    );
  }

  @FieldResolver(() => [Figure], {
    complexity: RATINGS_PER_SHEET,
    description: 'The main figures of its first datasheet, in its package, except those that a suffix may change.',
  })
  async mainFigures(@Root() line: Packaging & { sheets: PartSheet[] }, @Ctx() context: Context) {
    const [sheet] = line.sheets;
    return sheet ? lineFigures(await context.profileOf(sheet, { labels: [] }), line) : [];
  }
}

@Resolver(() => Orderable)
export class OrderableResolver {
  @FieldResolver(() => Document, { description: 'The datasheet that lists it.' })
  document(@Root() { document }: ListedOrderNumber, @Ctx() context: Context) {
    return context.source(document);
  }
}

@Resolver(() => Part)
export class PartOrderablesResolver {
  @FieldResolver(() => OrderableConnection, { description: 'The order numbers that its datasheets list, sorted.' })
  async orderables(@Root() { id }: Entity, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return arrayConnection('orderables', page, await context.orderablesOf(id));
  }
}
