import type { FigureCondition, FigureOrder } from '../graph/queries.js';
import { seriesOf } from '../search/parameters/figure-index.js';
import { isUnsigned } from '../values/quantity.js';
import { type Bounds, boundsAFigure } from './bounds.js';
import { betterFor, type Criterion } from './criterion.js';
import type { ParameterOrder } from './trials.js';
import type { Vocabulary } from './vocabulary.js';

/* What a store can test in its index of figures. Every figure that counts passes that, and so do some others. */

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

/** A lower end of volts or amperes counts with its sign or without, depending on its row. */
const mayBeSigned = ({ limit, bounds }: Criterion): boolean => limit === 'min' && isUnsigned(bounds?.unit);

function sizesOf(criterion: Criterion): Sizes {
  const { bounds } = criterion;
  if (!bounds) return ANY_SIZE;
  const [signed, unsigned] = [sizesWithin(bounds, true), sizesWithin(bounds, false)];
  if (mayBeSigned(criterion))
    return { from: Math.min(signed.from, unsigned.from), to: Math.max(signed.to, unsigned.to) };
  return isUnsigned(bounds.unit) ? unsigned : signed;
}

/** The ranges into one of which a printed test condition must reach. */
function testedAt(bounds: Bounds): FigureCondition['testedAt'][number] {
  const { unit, covers } = bounds;
  const range = covers ? { from: covers.max, to: covers.max } : sizesWithin(bounds, !isUnsigned(unit));
  if (!isUnsigned(unit)) return { unit, within: [range] };
  const from = covers ? range.from : Math.max(0, range.from);
  return {
    unit,
    within: [
      { from, to: range.to },
      { from: -range.to, to: -from },
    ],
  };
}

export function figureConditionOf(criterion: Criterion, vocabulary: Vocabulary): FigureCondition {
  const { key, limit, bounds, conditions } = criterion;
  const keys = vocabulary.synonyms(key.name);
  const onlyCovers = bounds?.covers && !boundsAFigure(bounds);
  return {
    keys,
    series: seriesOf(keys, betterFor(criterion), onlyCovers ? 'max' : limit),
    size: sizesOf(criterion),
    testedAt: conditions.flatMap((condition) => (condition.bounds ? testedAt(condition.bounds) : [])),
  };
}

/** Whether a row that always counts passes a criterion just if its figure is within the bounds. */
const asksOnlyForSize = (criterion: Criterion, { keys }: FigureCondition): boolean =>
  criterion.conditions.length === 0 &&
  criterion.symbol === undefined &&
  !criterion.minConfidence &&
  !criterion.bounds?.covers &&
  !mayBeSigned(criterion) &&
  keys.length === 1;

/** The figures among which is each sheet's rank. `criterion` is the one whose passing figures sort the search, if any. */
export function figureOrderOf(
  { key, limit, orTypical, descending }: ParameterOrder,
  criterion: Criterion | undefined,
  vocabulary: Vocabulary,
): FigureOrder {
  const keys = vocabulary.synonyms(key.name);
  const figures = criterion
    ? figureConditionOf(criterion, vocabulary)
    : { keys, series: seriesOf(keys, key.better, limit, orTypical), size: ANY_SIZE, testedAt: [] };
  // A sheet is ranked by its worst figure, so one beside which a worse one is sure to count need not be proposed.
  const takesWorst =
    key.better !== 'wider' && key.better !== 'equal' && (!criterion || asksOnlyForSize(criterion, figures));
  return { figures, descending, ...(takesWorst && { worse: key.better === 'more' ? 'lower' : 'higher' }) };
}
