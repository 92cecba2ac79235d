import type { Reads } from './engine.js';
import { type Comparison, lookupRangeOf } from './fact-comparisons.js';
import type { Window } from './listing.js';
import type { Parameters } from './parameters.js';
import { type FactCondition, type FigureCondition, type FigureOrder, toIds } from './queries.js';
import type { PartSheetFilter, PartSheetOrder } from './queries.js';

export const CATEGORY = 'category';
/** A longer value is not a real category, and might not fit in an index. */
export const MAX_CATEGORY_LENGTH = 100;

/** An index that leads to all the documents that can pass a filter. */
export type SheetSource =
  { entities: readonly string[] } | { lookup: Comparison[] } | { figures: FigureCondition } | { category: string };

/** A filter as an engine gets it. With neither `parts` nor `start`, the engine scans in the requested order. */
export interface SheetPlan extends PartSheetFilter {
  /** Taken out of `ratings`, because part sheets have an index by category. */
  category?: string;
  /** The index to start from. If it is a FigureCondition, it is removed from `figures` and must be tested in full. */
  start?: SheetSource;
}

/** Up to this many index entries per requested row, sorting all of them is faster than an ordered scan. */
const ENTRIES_PER_SHEET = 15;
/** Counting this many index entries is too quick to delay other requests. */
export const MAX_QUICK_COUNT = 2000;
/** Beyond this many, it matters little which of two indexes has fewer. */
const MAX_COUNTED = 50_000;

export const isByFigure = (order?: PartSheetOrder | FigureOrder): order is FigureOrder =>
  order !== undefined && 'figures' in order;

const isCategoryTest = ({ label, value, ...others }: FactCondition): boolean =>
  label === CATEGORY &&
  value !== undefined &&
  value.length <= MAX_CATEGORY_LENGTH &&
  Object.values(others).every((test) => test === undefined);

function sourcesOf({ packages, ratings = [], figures = [] }: PartSheetFilter): SheetSource[] {
  const targets = ratings.flatMap(({ refersTo }) => (refersTo === undefined ? [] : [toIds(refersTo)]));
  return [
    ...[...(packages ? [packages] : []), ...targets].map((entities) => ({ entities })),
    ...ratings.map(lookupRangeOf).flatMap((lookup) => (lookup.length > 0 ? { lookup } : [])),
    ...figures.map((each) => ({ figures: each })),
  ];
}

/**
 * Chooses the index to start from. If most part sheets match, an ordered scan soon fills a page. If few do, it is
 * faster to start from the filter's index. Neither engine's statistics can tell these cases apart, so the index entries
 * are counted first. Without a `limit`, all matches are wanted.
 */
export async function sheetPlan(
  reads: Pick<Reads, 'countSources'>,
  filter: PartSheetFilter,
  order?: PartSheetOrder | FigureOrder,
  limit = Infinity,
): Promise<SheetPlan> {
  const named = filter.ratings?.find(isCategoryTest);
  const plan = { ...filter, category: named?.value, ratings: filter.ratings?.filter((rating) => rating !== named) };
  if (plan.parts) return plan;
  const isByName = !isByFigure(order) && order?.label === undefined;
  const canStop = limit * ENTRIES_PER_SHEET < MAX_COUNTED && (isByName || isByFigure(order));
  const sources = sourcesOf(plan);
  if (plan.category !== undefined && !(canStop && isByName)) sources.push({ category: plan.category });
  const startingAt = (start?: SheetSource): SheetPlan => ({
    ...plan,
    start,
    figures: plan.figures?.filter((one) => !(start && 'figures' in start && start.figures === one)),
  });
  if (sources.length <= (canStop ? 0 : 1)) return startingAt(sources[0]);
  const atMost = canStop ? limit * ENTRIES_PER_SHEET : MAX_COUNTED;
  const counts = await reads.countSources(sources, atMost);
  const fewest = Math.min(...counts);
  return canStop && fewest >= atMost ? plan : startingAt(sources[counts.indexOf(fewest)]);
}

/** The range of sizes that remains after a window's cursor. `first` is the size at the cursor. */
export function remainingSizes({ figures: { size }, descending }: FigureOrder, { rank }: Window) {
  const first = (descending ? -rank : rank) + 0;
  const rest = descending ? { to: Math.min(size.to, first) } : { from: Math.max(size.from, first) };
  return { first, ...size, ...rest };
}

/** The test for `FigureOrder.worse` on the figure `g`. It is the same in SQL and Cypher. */
export function neighbourTests({ worse, figures: { size } }: FigureOrder, parameters: Parameters): string[] {
  if (worse === 'lower') return [`coalesce(g.lower <= ${parameters.bind(size.from)}, true)`];
  return worse === 'higher' ? [`coalesce(g.higher >= ${parameters.bind(size.to)}, true)`] : [];
}
