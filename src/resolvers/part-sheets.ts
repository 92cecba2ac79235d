import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import type { FactField, PartSheet as StoredSheet } from '../graph/queries.js';
import { mainFigures } from '../parametric/main-figures.js';
import { datasheetPackageName, inPackages, mayComeIn, packageNames } from '../parametric/packages.js';
import type { PartProfile, ProfileSelection } from '../parametric/profile.js';
import { Document } from '../schema/document.js';
import { Organization, Package } from '../schema/entity.js';
import { Fact } from '../schema/fact.js';
import { Figure } from '../schema/figure.js';
import { PartSheet } from '../schema/part-sheet.js';
import { Parameter, Pin } from '../schema/record.js';
import type { Figure as StoredFigure } from '../search/parameters/figures.js';
import { checkedLabels, checkName } from './conditions.js';
import type { Context } from './context.js';
import { findKey } from './criteria.js';
import { parameterOf, pinOf } from './records.js';
import { findEntity } from './references.js';
import { selectedFactFields } from './selection.js';

/** Query cost: the typical ratings of a part sheet, and its typical parameters or pins. */
export const RATINGS_PER_SHEET = 10;
const ROWS_PER_SHEET = 50;

const PACKAGE = { nullable: true, description: 'Only what applies in this package, by id or by any of its names.' };

const factsOf = (context: Context, { document, facts }: StoredSheet, label: string, field: FactField) =>
  context.factsAmong(document, facts, { labels: [label], fields: [field] });

const valueOf = async (context: Context, sheet: StoredSheet, label: string): Promise<string | undefined> =>
  (await factsOf(context, sheet, label, 'value'))[0]?.value;

/** The part's profile in the given package, or in all of its own. Undefined if it does not come in that package. */
async function profileIn(
  context: Context,
  sheet: StoredSheet,
  outline: string | null | undefined,
  selection: ProfileSelection,
): Promise<PartProfile | undefined> {
  const whole = await context.profileOf(sheet, { ...selection, labels: [] });
  if (typeof outline !== 'string') return inPackages(whole, packageNames(whole));
  const name = datasheetPackageName(whole, (await findEntity(context, outline, 'Package'))?.name ?? outline);
  return mayComeIn(whole, name) ? inPackages(whole, [name]) : undefined;
}

@Resolver(() => PartSheet)
export class PartSheetResolver {
  @FieldResolver(() => Document, { description: 'The datasheet.' })
  document(@Root() sheet: StoredSheet, @Ctx() context: Context) {
    return sheet.source ?? context.source(sheet.document);
  }

  @FieldResolver(() => Organization, { nullable: true, description: 'The datasheet’s maker, where it shows one.' })
  async maker(@Root() sheet: StoredSheet, @Ctx() context: Context) {
    const facts = await factsOf(context, sheet, 'manufacturer', 'entity');
    return facts.find(({ entity }) => entity?.type === 'Organization')?.entity;
  }

  @FieldResolver(() => String, { nullable: true, description: 'The kind of part, such as "mosfet".' })
  category(@Root() sheet: StoredSheet, @Ctx() context: Context) {
    return valueOf(context, sheet, 'category');
  }

  @FieldResolver(() => String, { nullable: true, description: 'The datasheet’s revision, such as "C".' })
  revision(@Root() sheet: StoredSheet, @Ctx() context: Context) {
    return valueOf(context, sheet, 'revision');
  }

  @FieldResolver(() => String, { nullable: true, description: 'The month or the day of that revision, in ISO 8601.' })
  revisionDate(@Root() sheet: StoredSheet, @Ctx() context: Context) {
    return valueOf(context, sheet, 'revision_date');
  }

  @FieldResolver(() => [Package], { description: 'The packages that the datasheet gives this part.' })
  async packages(@Root() sheet: StoredSheet, @Ctx() context: Context) {
    return (await profileIn(context, sheet, undefined, { keys: [], brief: true }))!.packages;
  }

  @FieldResolver(() => [Fact], {
    complexity: RATINGS_PER_SHEET,
    description: 'The facts that apply to this part, by label.',
  })
  async ratings(
    @Root() sheet: StoredSheet,
    @Arg('labels', () => [String], { nullable: true, description: 'Only these labels.' }) labels: string[] | undefined,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    const selection = { labels: checkedLabels(context, labels), fields: selectedFactFields(info) };
    return context.factsAmong(sheet.document, sheet.facts, selection);
  }

  @FieldResolver(() => [Parameter], {
    complexity: ROWS_PER_SHEET,
    description: 'This part’s own rows, in reading order.',
  })
  async parameters(
    @Root() sheet: StoredSheet,
    @Arg('key', () => String, { nullable: true, description: 'Only those with this key.' }) key: string | undefined,
    @Arg('section', () => String, { nullable: true, description: 'Only those of this section.' })
    section: string | undefined,
    @Arg('package', () => String, PACKAGE) outline: string | undefined,
    @Ctx() context: Context,
  ) {
    const { vocabulary } = context;
    const name = typeof key === 'string' ? findKey(vocabulary, key).name : undefined;
    const wanted = checkName(section, 'section', vocabulary.sections);
    const profile = await profileIn(context, sheet, outline, { keys: name === undefined ? undefined : [name] });
    const keys = name && vocabulary.synonyms(name, [profile?.category]);
    return (profile?.parameters ?? [])
      .filter(({ columns }) => !wanted || columns.section === wanted)
      .filter(({ columns }) => !keys || columns.keys?.some((own) => keys.includes(own)))
      .map(parameterOf);
  }

  @FieldResolver(() => [Figure], {
    complexity: RATINGS_PER_SHEET,
    description: 'For each main key of its category, the worst figure at room temperature.',
  })
  async mainFigures(
    @Root() sheet: StoredSheet,
    @Arg('package', () => String, PACKAGE) outline: string | undefined,
    @Ctx() context: Context,
  ) {
    const profile = await profileIn(context, sheet, outline, {});
    return profile ? mainFigures(profile) : [];
  }

  @FieldResolver(() => [Pin], {
    complexity: ROWS_PER_SHEET,
    description: 'Its pins, in reading order. A pin without a package applies to all.',
  })
  async pins(
    @Root() sheet: StoredSheet,
    @Arg('number', () => String, { nullable: true, description: 'Such as "3" or "B12".' }) number: string | undefined,
    @Arg('package', () => String, PACKAGE) outline: string | undefined,
    @Ctx() context: Context,
  ) {
    const wanted = number?.trim().toUpperCase();
    const { pins = [] } = (await profileIn(context, sheet, outline, { keys: [], pins: true })) ?? {};
    return pins.filter(({ columns }) => wanted === undefined || columns.number?.toUpperCase() === wanted).map(pinOf);
  }
}

@Resolver(() => Figure)
export class FigureResolver {
  @FieldResolver(() => Parameter, { description: 'Its row, with conditions, confidence and position.' })
  parameter(@Root() { row }: StoredFigure) {
    return parameterOf(row);
  }
}
