import type { ParameterKey } from '../../domain/document-class.js';
import { groupedBy, groupsOf } from '../../domain/grouped-by.js';
import { MIN_RECORD_CONFIDENCE } from '../../domain/record.js';
import { holdsAtRoomTemperature } from './conditions.js';
import { type Figure, figuresOf, guaranteedFigure, type Limit, LIMITS } from './figures.js';
import { circumstancesOf, type ParameterRow } from './row.js';

/*
 * The figure index only proposes candidates, which a parametric search then checks exactly. It must hold every figure
 * that could match under any `better` setting of its key, because class files change and the index does not. The index
 * is stored, so changing what this folder derives needs a migration.
 */

export interface FigureEntry {
  /** Its key, its limit, and whether it represents its row when less is better, and when more is. */
  series: string;
  size: number;
  /** The next smaller and larger sizes among the figures that apply whenever this one does. */
  lower?: number;
  higher?: number;
  /** The units of its row's test conditions, and the two ends of each. */
  units: string[];
  ends: number[];
}

const seriesName = (key: string, limit: Limit, forLess: boolean, forMore: boolean): string =>
  `${key} ${limit}${forLess ? ' less' : ''}${forMore ? ' more' : ''}`;

/** The series that hold the figures at `limit`. With no limit, the guaranteed ones, and typical ones if asked. */
export function seriesOf(keys: readonly string[], better: ParameterKey['better'], limit?: Limit, orTypical = false) {
  const only = limit ?? (better === 'equal' ? 'typ' : undefined);
  const guaranteed: Limit[] = better === 'more' ? ['min', 'max'] : ['max'];
  const limits: Limit[] = only ? [only] : orTypical ? [...guaranteed, 'typ'] : guaranteed;
  const [forLess, forMore] = [better !== 'more', better === 'more'].map((is) => (is && !only ? [true] : [false, true]));
  return keys.flatMap((key) =>
    limits.flatMap((each) => forLess!.flatMap((less) => forMore!.map((more) => seriesName(key, each, less, more)))),
  );
}

interface IndexedFigure extends Pick<Figure, 'limit' | 'size' | 'row'> {
  forLess: boolean;
  forMore: boolean;
  /** Whether the row has this figure under every `better` setting. */
  isCertain: boolean;
}

/** The figures that a row has under any `better` setting. `wider` gives the same sizes as having no setting. */
function indexedFiguresOf(row: ParameterRow): IndexedFigure[] {
  const [usual, whereLess] = [figuresOf(row), figuresOf(row, { better: 'less' })];
  const representative = (better: ParameterKey['better']) => guaranteedFigure(row, { better }) ?? usual.typ;
  const [less, wider, more, nominal] = (['less', 'wider', 'more', 'equal'] as const).map(representative);
  const found: IndexedFigure[] = [];
  for (const figure of [...LIMITS.flatMap((limit) => [usual[limit], whereLess[limit]]), nominal]) {
    const isIt = (other?: Pick<Figure, 'limit' | 'size'>) =>
      other?.limit === figure!.limit && other.size === figure!.size;
    if (!figure || found.some(isIt)) continue;
    const { limit, size } = figure;
    const isCertain = isIt(usual[limit]) && isIt(whereLess[limit]);
    found.push({ limit, size, row, forLess: isIt(less) || isIt(wider), forMore: isIt(more), isCertain });
  }
  return found;
}

/**
 * Tests whether a row applies whenever another with its key, section and unit does, in a search without conditions. It
 * must hold for every part and package at room temperature and be confident enough. No other row may have the same key
 * and circumstances, and its minimum may not be a recommended minimum load.
 */
function alwaysApplies(rows: readonly ParameterRow[]): (row: ParameterRow) => boolean {
  const places = (row: ParameterRow): string[] => row.columns.keys!.map((key) => key + circumstancesOf(row));
  const taken = groupedBy(rows.flatMap(places), (place) => place);
  const leastLoads = rows.flatMap(({ columns: { section, min } }) => (section === 'recommended' ? (min ?? []) : []));
  return (row) => {
    const { parts = [], packages = [], section, min = '' } = row.columns;
    return (
      parts.length + packages.length === 0 &&
      row.confidence >= MIN_RECORD_CONFIDENCE &&
      (section !== 'characteristics' || !leastLoads.includes(min)) &&
      places(row).every((place) => taken.get(place)!.length === 1) &&
      holdsAtRoomTemperature(row)
    );
  };
}

/** The index entries of one document, by key. `rows` are all its parameters that have keys and are not rejected. */
export function figureEntries(
  rows: readonly ParameterRow[],
): Map<string, { rows: ParameterRow[]; figures: FigureEntry[] }> {
  const applying = new Set(rows.filter(alwaysApplies(rows)));
  const keyed = rows.flatMap((row) => [...new Set(row.columns.keys)].map((key) => ({ key, row })));
  return new Map(
    [...groupedBy(keyed, ({ key }) => key)].map(([key, found]) => {
      const own = found.map(({ row }) => row);
      const named = ({ limit, forLess, forMore }: IndexedFigure): string => seriesName(key, limit, forLess, forMore);
      const groupKey = (one: IndexedFigure): string =>
        `${named(one)}\n${one.row.columns.section}\n${one.row.columns.unit}`;
      const figures = groupsOf(own.flatMap(indexedFiguresOf), groupKey).flatMap((alike) => {
        const sizes = alike.flatMap(({ size, row, isCertain }) => (isCertain && applying.has(row) ? size : []));
        sizes.sort((a, b) => a - b);
        return alike.map((figure): FigureEntry => {
          const quantities = figure.row.testConditions?.map(({ quantity }) => quantity) ?? [];
          return {
            series: named(figure),
            // Adding 0 turns -0 into 0, which an index might sort apart.
            size: figure.size + 0,
            lower: sizes.findLast((size) => size < figure.size),
            higher: sizes.find((size) => size > figure.size),
            units: quantities.map(({ unit }) => unit),
            ends: quantities.flatMap(({ min, max }) => [min, max]),
          };
        });
      });
      return [key, { rows: own, figures }];
    }),
  );
}
