import type { ParameterKey, PartCategory } from '../domain/document-class.js';
import { matchesCondition } from '../graph/fact-comparisons.js';
import { UNRANKED } from '../graph/listing.js';
import type * as Q from '../graph/queries.js';
import type { Figure, Limit } from '../search/parameters/figures.js';
import { type Criterion, type CriterionResult, testCriterion } from './criterion.js';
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
  /** Everything that the store can test alone. */
  filter: Q.PartSheetFilter;
  criteria: readonly Criterion[];
  /** The category that the filter names, if a class declares it. */
  category?: PartCategory;
  /** The wanted kinds within that category. */
  kinds?: readonly Kind[];
  order?: Q.PartSheetOrder | ParameterOrder;
}

/** A part in one of its packages, with a result for each criterion. */
export interface Evaluation {
  package?: string;
  profile: PartProfile;
  results: CriterionResult[];
}

export const testCriteria = (profile: PartProfile, criteria: readonly Criterion[]): CriterionResult[] =>
  criteria.map((criterion) => testCriterion(profile, criterion));

/** Evaluates the part in each wanted package in which its ratings pass. A match meets all criteria in one package. */
export function evaluatePart(whole: PartProfile, { filter, criteria }: PartQuery): Evaluation[] {
  const { packages, ratings = [] } = filter;
  const asked = packages && whole.packages.filter(({ id }) => packages.includes(id)).map(({ name }) => name);
  return inEachPackage(whole, asked)
    .filter(({ profile }) => ratings.every((rating) => profile.facts.some((fact) => matchesCondition(rating, fact))))
    .map(({ name, profile }) => ({ package: name, profile, results: testCriteria(profile, criteria) }));
}

export const isMatch = ({ results }: Evaluation): boolean => results.every(({ outcome }) => outcome === 'met');

export const isByParameter = (order: PartQuery['order']): order is ParameterOrder =>
  order !== undefined && 'key' in order;

/** What `evaluatePart` reads of a profile. */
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
 * The figure that represents a key in a search. If a criterion tests the key, it is one that passed, so that a search
 * at 4.5 V is never sorted by a figure at 10 V and never shows one.
 */
export function figureInSearch(
  evaluations: readonly Evaluation[],
  criteria: readonly Criterion[],
  { key, limit, orTypical }: Omit<ParameterOrder, 'descending'>,
): Figure | undefined {
  const at = criterionOn(criteria, { key, limit });
  const usual = (profile: PartProfile) =>
    orTypical && !limit ? mainFigure(profile, key) : figureFor(profile, key, limit);
  const figures = evaluations.flatMap(({ profile, results }) => results[at]?.passing ?? usual(profile) ?? []);
  const comparable = figures.filter(({ unit }) => unit === sortedUnit(criteria[at], key));
  return worstOf(comparable.length > 0 ? comparable : figures, key);
}

export function rankOf(evaluations: Evaluation[], criteria: readonly Criterion[], order: ParameterOrder): number {
  const figure = figureInSearch(evaluations, criteria, order);
  if (figure?.unit !== sortedUnit(criteria[criterionOn(criteria, order)], order.key)) return UNRANKED;
  return order.descending ? -figure.size : figure.size;
}
