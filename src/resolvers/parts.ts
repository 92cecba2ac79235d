import { Arg, Args, Ctx, Extensions, FieldResolver, ID, Resolver, Root } from 'type-graphql';
import { mapInSlices } from '../domain/time-slices.js';
import { alternativesTo, type Alternative as FoundAlternative, mainParameters } from '../parametric/alternatives.js';
import { compareParameters, figuresToCompare } from '../parametric/comparison.js';
import { keyedFigure } from '../parametric/main-figures.js';
import type { PartProfile, ProfileSelection } from '../parametric/profile.js';
import { compareRatings } from '../parametric/rating-comparison.js';
import { revisionsOf } from '../parametric/revisions.js';
import { PartSearch } from '../parametric/search.js';
import { Alternative, AlternativeConnection, SideBySide } from '../schema/alternative.js';
import { ParameterComparisonConnection, RatingComparison, SheetRevision } from '../schema/comparison.js';
import { PageArgs } from '../schema/connection.js';
import { type Entity, Part } from '../schema/entity.js';
import { PartSheet, PartSheetConnection } from '../schema/part-sheet.js';
import { checkedLabels } from './conditions.js';
import type { Context } from './context.js';
import { checkedKeys } from './criteria.js';
import { arrayConnection } from './paging.js';
import { RATINGS_PER_SHEET } from './part-sheets.js';
import { filterId } from './references.js';

async function profilesOf(context: Context, part: string, selection: ProfileSelection): Promise<PartProfile[]> {
  return Promise.all((await context.sheetsOf(part)).map((sheet) => context.profileOf(sheet, selection)));
}

@Resolver(() => Part)
export class PartResolver {
  @FieldResolver(() => PartSheetConnection, { description: 'What each of its datasheets says of it.' })
  async sheets(@Root() { id }: Entity, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    const facets = new PartSearch(context.store, context.vocabulary, { filter: { parts: [id] }, criteria: [] });
    return Object.assign(arrayConnection('sheets', page, await context.sheetsOf(id)), { facets });
  }

  @FieldResolver(() => PartSheet, { nullable: true, description: 'What one datasheet says of it, if it describes it.' })
  async sheet(
    @Root() { id }: Entity,
    @Arg('document', () => ID, { description: 'The datasheet.' }) document: string,
    @Ctx() context: Context,
  ) {
    return (await context.sheetsOf(id)).find((sheet) => sheet.document === document);
  }

  @FieldResolver(() => [RatingComparison], {
    complexity: RATINGS_PER_SHEET,
    description: 'Its headline ratings and packages across all its datasheets, with disagreements marked.',
  })
  async comparison(
    @Root() { id }: Entity,
    @Arg('labels', () => [String], { nullable: true, description: 'Only these labels.' }) labels: string[] | undefined,
    @Ctx() context: Context,
  ) {
    const wanted = checkedLabels(context, labels);
    // A single datasheet cannot disagree with another, so its rows need not be read.
    const keys = (await context.sheetsOf(id)).length > 1 ? [...context.vocabulary.keys.keys()] : [];
    const compared = await compareRatings(await profilesOf(context, id, { keys }));
    return compared.filter(({ label }) => wanted?.includes(label) ?? true);
  }

  @FieldResolver(() => ParameterComparisonConnection, {
    description:
      'Its figures that several datasheets give at the same key, section, limit and conditions. Disagreements come first.',
  })
  async parameterComparison(
    @Root() { id }: Entity,
    @Args(() => PageArgs) page: PageArgs,
    @Arg('keys', () => [String], { nullable: true, description: 'Only these keys.' }) names: string[] | undefined,
    @Ctx() context: Context,
  ) {
    const keys = checkedKeys(context.vocabulary, names);
    const profiles = await profilesOf(context, id, { keys, labels: [] });
    const sheets = await mapInSlices(profiles, figuresToCompare);
    const shared = compareParameters(sheets).filter(
      ({ key, values }) => values.length > 1 && (keys?.includes(key!) ?? true),
    );
    shared.sort((a, b) => Number(b.disagree) - Number(a.disagree));
    return arrayConnection('parameter comparison', page, shared);
  }

  @FieldResolver(() => [SheetRevision], {
    description: 'Each maker’s datasheets that have a revision or a date, oldest first, with what changed.',
  })
  async revisions(@Root() { id }: Entity, @Ctx() context: Context) {
    return revisionsOf(await profilesOf(context, id, {}));
  }

  @Extensions({ searches: true })
  @FieldResolver(() => AlternativeConnection, {
    description: 'Parts of the same category and package that may replace it, best first.',
  })
  async alternatives(
    @Root() { id }: Entity,
    @Args(() => PageArgs) page: PageArgs,
    @Arg('package', () => String, { nullable: true, description: 'Only in this one of its packages.' })
    name: string | undefined,
    @Ctx() context: Context,
  ) {
    const [sheets, outline] = await Promise.all([context.sheetsOf(id), filterId(context, name, 'Package')]);
    const alternatives = await alternativesTo(context.store, context.vocabulary, sheets, outline);
    return arrayConnection('alternatives', page, alternatives);
  }
}

@Resolver(() => Alternative)
export class AlternativeResolver {
  @FieldResolver(() => [SideBySide], {
    complexity: RATINGS_PER_SHEET,
    description: 'The main parameters of its category, beside the original’s.',
  })
  async parameters(@Root() alternative: FoundAlternative, @Ctx() context: Context) {
    const [ours, theirs] = await Promise.all(
      [alternative.original, alternative.sheet].map((sheet) => context.profileOf(sheet, { labels: [] })),
    );
    return mainParameters(ours!, theirs!, alternative.package).map(({ key, standing, original, alternative }) => ({
      key,
      standing,
      original: original && keyedFigure(key, original),
      alternative: alternative && keyedFigure(key, alternative),
    }));
  }
}
