import type { Reads } from './engine.js';
import { type Comparison, lookupOf } from './fact-comparisons.js';
import type { Window } from './listing.js';
import { type FactCondition, type FigureCondition, type FigureOrder, idsIn } from './queries.js';
import type { PartSheetFilter, PartSheetOrder } from './queries.js';

export const CATEGORY = 'category';
/** A longer value is no category's name, and might not fit in an index. */
export const LONGEST_CATEGORY = 100;

/** An index that leads to all the documents that can pass a filter. */
export type SheetSource =
  { entities: readonly string[] } | { lookup: Comparison[] } | { figures: FigureCondition } | { category: string };

/** A filter as an engine gets it. With neither `parts` nor `start`, the engine walks an index in the order asked for. */
export interface SheetPlan extends PartSheetFilter {
  /** Taken out of the ratings, since sheets are listed under it. */
  category?: string;
  /** A condition on figures that is the start is not among `figures`, and is tested whole. */
  start?: SheetSource;
}

/** Up to this many index entries for each sheet of a page, sorting them all is quicker than a walk in order. */
const ENTRIES_A_SHEET = 15;
/** Counting so many index entries holds up no other request. */
export const MOST_COUNTED_BRIEFLY = 2000;
/** Beyond this many, it matters little which of two indexes has fewer. */
const MOST_COUNTED = 50_000;

export const isByFigure = (order?: PartSheetOrder | FigureOrder): order is FigureOrder =>
  order !== undefined && 'figures' in order;

const namesCategory = ({ label, value, ...others }: FactCondition): boolean =>
  label === CATEGORY &&
  value !== undefined &&
  value.length <= LONGEST_CATEGORY &&
  Object.values(others).every((test) => test === undefined);

function sourcesOf({ packages, ratings = [], figures = [] }: PartSheetFilter): SheetSource[] {
  const targets = ratings.flatMap(({ refersTo }) => (refersTo === undefined ? [] : [idsIn(refersTo)]));
  return [
    ...[...(packages ? [packages] : []), ...targets].map((entities) => ({ entities })),
    ...ratings.map(lookupOf).flatMap((lookup) => (lookup.length > 0 ? { lookup } : [])),
    ...figures.map((each) => ({ figures: each })),
  ];
}

/**
 * Where most sheets pass a filter, a walk in order soon fills a page. Where few do, their index is short. Neither engine
 * can tell the two apart by its statistics, so the indexes are counted. Without a `limit`, all matches are wanted.
 */
export async function sheetPlan(
  reads: Pick<Reads, 'countSources'>,
  filter: PartSheetFilter,
  order?: PartSheetOrder | FigureOrder,
  limit = Infinity,
): Promise<SheetPlan> {
  const named = filter.ratings?.find(namesCategory);
  const plan = { ...filter, category: named?.value, ratings: filter.ratings?.filter((rating) => rating !== named) };
  if (plan.parts) return plan;
  const isByName = !isByFigure(order) && order?.label === undefined;
  const canStop = limit * ENTRIES_A_SHEET < MOST_COUNTED && (isByName || isByFigure(order));
  const sources = sourcesOf(plan);
  if (plan.category !== undefined && !(canStop && isByName)) sources.push({ category: plan.category });
  const startingAt = (start?: SheetSource): SheetPlan => ({
    ...plan,
    start,
    figures: plan.figures?.filter((one) => !(start && 'figures' in start && start.figures === one)),
  });
  if (sources.length <= (canStop ? 0 : 1)) return startingAt(sources[0]);
  const atMost = canStop ? limit * ENTRIES_A_SHEET : MOST_COUNTED;
  const counts = await reads.countSources(sources, atMost);
  const fewest = Math.min(...counts);
  return canStop && fewest >= atMost ? plan : startingAt(sources[counts.indexOf(fewest)]);
}

/** The sizes that are left of an order from a window's rank on, and that rank as a size. */
export function sizesFrom({ figures: { size }, descending }: FigureOrder, { rank }: Window) {
  const first = (descending ? -rank : rank) + 0;
  return {
    first,
    ...(descending ? { ...size, to: Math.min(size.to, first) } : { ...size, from: Math.max(size.from, first) }),
  };
}
