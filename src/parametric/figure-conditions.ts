import type { FigureCondition, FigureOrder } from '../graph/queries.js';
import { seriesOf } from '../search/parameters/figure-index.js';
import { isUnsigned } from '../values/quantity.js';
import { type Bounds, hasSimpleBound } from './bounds.js';
import { betterFor, type Criterion } from './criterion.js';
import type { ParameterOrder } from './part-query.js';
import type { Vocabulary } from './vocabulary.js';

/* Translates criteria into tests on the store's figure index. They pass every true match, and some false ones. */

type Sizes = FigureCondition['size'];

const ANY_SIZE: Sizes = { from: -Number.MAX_VALUE, to: Number.MAX_VALUE };

function sizesWithin({ atLeast, atMost, above, below }: Bounds, isSigned: boolean): Sizes {
  const sizes = (...bounds: (number | undefined)[]): number[] =>
    bounds.flatMap((bound) => (bound === undefined ? [] : isSigned ? bound : Math.abs(bound)));
  return {
    from: Math.max(ANY_SIZE.from, ...sizes(atLeast, above)),
    to: Math.min(ANY_SIZE.to, ...sizes(atMost, below)),
  };
}

/** Whether a minimum in volts or amperes keeps its sign depends on its row, so both must be allowed for. */
const mayBeSigned = ({ limit, bounds }: Criterion): boolean => limit === 'min' && isUnsigned(bounds?.unit);

function sizesOf(criterion: Criterion): Sizes {
  const { bounds } = criterion;
  if (!bounds) return ANY_SIZE;
  const [signed, unsigned] = [sizesWithin(bounds, true), sizesWithin(bounds, false)];
  if (mayBeSigned(criterion))
    return { from: Math.min(signed.from, unsigned.from), to: Math.max(signed.to, unsigned.to) };
  return isUnsigned(bounds.unit) ? unsigned : signed;
}

/** The ranges that a row's test condition must overlap, any one being enough. */
function testedAt(bounds: Bounds): FigureCondition['testedAt'][number] {
  const { unit, covers } = bounds;
  const range = covers ? { from: covers.max, to: covers.max } : sizesWithin(bounds, !isUnsigned(unit));
  if (!isUnsigned(unit)) return { unit, within: [range] };
  const from = covers ? range.from : Math.max(0, range.from);
  const mirrored = { from: -range.to, to: -from };
  return { unit, within: [{ from, to: range.to }, mirrored] };
}

export function figureConditionOf(criterion: Criterion, vocabulary: Vocabulary): FigureCondition {
  const { key, limit, bounds, conditions } = criterion;
  const keys = vocabulary.synonyms(key.name);
  const onlyCovers = bounds?.covers && !hasSimpleBound(bounds);
  return {
    keys,
    series: seriesOf(keys, betterFor(criterion), onlyCovers ? 'max' : limit),
    size: sizesOf(criterion),
    testedAt: conditions.flatMap((condition) => (condition.bounds ? testedAt(condition.bounds) : [])),
  };
}

/** Whether the criterion tests nothing but a figure's size, so that the index can decide it alone. */
const asksOnlyForSize = (criterion: Criterion, { keys }: FigureCondition): boolean =>
  criterion.conditions.length === 0 &&
  criterion.symbol === undefined &&
  !criterion.minConfidence &&
  !criterion.bounds?.covers &&
  !mayBeSigned(criterion) &&
  keys.length === 1;

/** The indexed figures that may give a part its rank. `criterion` is the one on the sort key, if there is one. */
export function figureOrderOf(
  { key, limit, orTypical, descending }: ParameterOrder,
  criterion: Criterion | undefined,
  vocabulary: Vocabulary,
): FigureOrder {
  const keys = vocabulary.synonyms(key.name);
  const figures = criterion
    ? figureConditionOf(criterion, vocabulary)
    : { keys, series: seriesOf(keys, key.better, limit, orTypical), size: ANY_SIZE, testedAt: [] };
  // A part ranks by its worst figure, so the store may skip a figure if a worse one is sure to count.
  const takesWorst =
    key.better !== 'wider' && key.better !== 'equal' && (!criterion || asksOnlyForSize(criterion, figures));
  return { figures, descending, ...(takesWorst && { worse: key.better === 'more' ? 'lower' : 'higher' }) };
}
