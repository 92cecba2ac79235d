import type { ParameterKey, PartCategory } from '../domain/document-class.js';
import { holdsFor } from '../graph/fact-comparisons.js';
import { UNRANKED } from '../graph/listing.js';
import type * as Q from '../graph/queries.js';
import type { Figure, Limit } from '../search/parameters/figures.js';
import { type Criterion, judge, type Judgement } from './criterion.js';
import { worstOf } from './figure.js';
import type { Kind } from './kinds.js';
import { figureFor, mainFigure } from './main-figures.js';
import { inEachPackage } from './packages.js';
import type { PartProfile, ProfileSelection } from './profile.js';

export interface ParameterOrder {
  key: ParameterKey;
  limit?: Limit;
  /** Whether a typical figure stands in where none is guaranteed. */
  orTypical?: boolean;
  descending: boolean;
}

export interface PartQuery {
  /** All but the parameters. */
  filter: Q.PartSheetFilter;
  criteria: readonly Criterion[];
  /** The one that the filter names, if it is declared. */
  category?: PartCategory;
  /** Of that category. */
  kinds?: readonly Kind[];
  order?: Q.PartSheetOrder | ParameterOrder;
}

/** A part in one of its packages, with a judgement for each criterion. */
export interface Trial {
  package?: string;
  profile: PartProfile;
  judgements: Judgement[];
}

/** The part in each package that is asked for and that has the ratings. All that is asked must hold in one package. */
export function trialsOf(whole: PartProfile, { filter: { packages, ratings = [] }, criteria }: PartQuery): Trial[] {
  const asked = packages && whole.packages.filter(({ id }) => packages.includes(id)).map(({ name }) => name);
  return inEachPackage(whole, asked)
    .filter(({ profile }) => ratings.every((rating) => profile.facts.some((fact) => holdsFor(rating, fact))))
    .map(({ name, profile }) => ({ package: name, profile, judgements: criteria.map((one) => judge(profile, one)) }));
}

export const isMet = ({ judgements }: Trial): boolean => judgements.every(({ verdict }) => verdict === 'met');

export const isByParameter = (order: PartQuery['order']): order is ParameterOrder =>
  order !== undefined && 'key' in order;

/** What `trialsOf` reads of a profile. */
export function selectionFor({ filter: { ratings = [] }, criteria, order }: PartQuery): ProfileSelection {
  const labels = ratings.filter(({ label, refersTo }) => label ?? !refersTo);
  return {
    keys: [...criteria, ...(isByParameter(order) ? [order] : [])].map(({ key }) => key.name),
    labels: labels.every(({ label }) => label) ? labels.map(({ label }) => label!) : undefined,
  };
}

export const criterionOn = (
  criteria: readonly Criterion[],
  { key, limit }: Pick<ParameterOrder, 'key' | 'limit'>,
): number => criteria.findIndex((one) => one.key.name === key.name && (!limit || one.limit === limit));

const sortedUnit = (criterion: Criterion | undefined, key: ParameterKey): string =>
  criterion?.bounds?.unit ?? key.units[0] ?? '';

/**
 * The figure that stands for a key in a search. It is one that met a criterion on the same key, if there is one, so that
 * a figure at 10 V neither sorts a search at 4.5 V nor is shown in it.
 */
export function figureInSearch(
  trials: readonly Trial[],
  criteria: readonly Criterion[],
  { key, limit, orTypical }: Omit<ParameterOrder, 'descending'>,
): Figure | undefined {
  const at = criterionOn(criteria, { key, limit });
  const usual = (profile: PartProfile) =>
    orTypical && !limit ? mainFigure(profile, key) : figureFor(profile, key, limit);
  const figures = trials.flatMap(({ profile, judgements }) => judgements[at]?.passing ?? usual(profile) ?? []);
  const comparable = figures.filter(({ unit }) => unit === sortedUnit(criteria[at], key));
  return worstOf(comparable.length > 0 ? comparable : figures, key);
}

export function rankOf(trials: Trial[], criteria: readonly Criterion[], order: ParameterOrder): number {
  const figure = figureInSearch(trials, criteria, order);
  if (figure?.unit !== sortedUnit(criteria[criterionOn(criteria, order)], order.key)) return UNRANKED;
  return order.descending ? -figure.size : figure.size;
}
