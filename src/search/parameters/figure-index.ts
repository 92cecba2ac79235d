import type { ParameterKey } from '../../domain/document-class.js';
import { groupedBy, groupsOf } from '../../domain/grouped-by.js';
import { LEAST_SURE } from '../../domain/record.js';
import { holdsAtRoomTemperature } from './conditions.js';
import { type Figure, figuresOf, guaranteedFigure, type Limit, LIMITS } from './figures.js';
import { circumstancesOf, type Row } from './row.js';

/*
 * The index of figures only proposes sheets, which a search then judges. It must hold every figure that can count,
 * whatever a class file declares of its key, because class files change and the index does not. It is stored, so a change
 * to what this folder derives takes a migration.
 */

export interface FigureEntry {
  /** Its key, its limit, and whether it stands for its row where less is better, and where more is. */
  series: string;
  size: number;
  /** The nearest sizes on each side among the figures that count wherever this one does. */
  lower?: number;
  higher?: number;
  /** The units of its row's test conditions, and the two ends of each. */
  units: string[];
  ends: number[];
}

const seriesName = (key: string, limit: Limit, forLess: boolean, forMore: boolean): string =>
  `${key} ${limit}${forLess ? ' less' : ''}${forMore ? ' more' : ''}`;

/** Where the figures at a limit are. Without one, the guaranteed figures, and perhaps the typical ones that stand in. */
export function seriesOf(keys: readonly string[], better: ParameterKey['better'], limit?: Limit, orTypical = false) {
  const only = limit ?? (better === 'equal' ? 'typ' : undefined);
  const guaranteed: Limit[] = better === 'more' ? ['min', 'max'] : ['max'];
  const limits: Limit[] = only ? [only] : orTypical ? [...guaranteed, 'typ'] : guaranteed;
  const [forLess, forMore] = [better !== 'more', better === 'more'].map((is) => (is && !only ? [true] : [false, true]));
  return keys.flatMap((key) =>
    limits.flatMap((each) => forLess!.flatMap((less) => forMore!.map((more) => seriesName(key, each, less, more)))),
  );
}

interface Reading extends Pick<Figure, 'limit' | 'size' | 'row'> {
  forLess: boolean;
  forMore: boolean;
  /** Whether the row has this figure whatever its key declares. */
  isCertain: boolean;
}

/** The figures that a row has under any declaration of its key. `wider` gives the sizes that no declaration does. */
function readingsOf(row: Row): Reading[] {
  const [usual, whereLess] = [figuresOf(row), figuresOf(row, { better: 'less' })];
  const standing = (better: ParameterKey['better']) => guaranteedFigure(row, { better }) ?? usual.typ;
  const [less, wider, more, nominal] = (['less', 'wider', 'more', 'equal'] as const).map(standing);
  const readings: Reading[] = [];
  for (const figure of [...LIMITS.flatMap((limit) => [usual[limit], whereLess[limit]]), nominal]) {
    const isIt = (other?: Pick<Figure, 'limit' | 'size'>) =>
      other?.limit === figure!.limit && other.size === figure!.size;
    if (!figure || readings.some(isIt)) continue;
    const { limit, size } = figure;
    const isCertain = isIt(usual[limit]) && isIt(whereLess[limit]);
    readings.push({ limit, size, row, forLess: isIt(less) || isIt(wider), forMore: isIt(more), isCertain });
  }
  return readings;
}

/**
 * Tells the rows that count wherever another of their key, section and unit does, unless a search asks for conditions:
 * those that hold for every part and package, are sure, and that no row can replace, overrule or show to be a least load.
 */
function alwaysCounting(rows: readonly Row[]): (row: Row) => boolean {
  const places = (row: Row): string[] => row.columns.keys!.map((key) => key + circumstancesOf(row));
  const taken = groupedBy(rows.flatMap(places), (place) => place);
  const leastLoads = rows.flatMap(({ columns: { section, min } }) => (section === 'recommended' ? (min ?? []) : []));
  return (row) => {
    const { parts = [], packages = [], section, min = '' } = row.columns;
    return (
      parts.length + packages.length === 0 &&
      row.confidence >= LEAST_SURE &&
      (section !== 'characteristics' || !leastLoads.includes(min)) &&
      places(row).every((place) => taken.get(place)!.length === 1) &&
      holdsAtRoomTemperature(row)
    );
  };
}

/** The index entries of one document, by key. `rows` are all its parameters that have keys and are not rejected. */
export function figureEntries(rows: readonly Row[]): Map<string, { rows: Row[]; figures: FigureEntry[] }> {
  const counting = new Set(rows.filter(alwaysCounting(rows)));
  const keyed = rows.flatMap((row) => [...new Set(row.columns.keys)].map((key) => ({ key, row })));
  return new Map(
    [...groupedBy(keyed, ({ key }) => key)].map(([key, found]) => {
      const own = found.map(({ row }) => row);
      const named = ({ limit, forLess, forMore }: Reading): string => seriesName(key, limit, forLess, forMore);
      const likeness = (one: Reading): string => `${named(one)}\n${one.row.columns.section}\n${one.row.columns.unit}`;
      const figures = groupsOf(own.flatMap(readingsOf), likeness).flatMap((alike) => {
        const sizes = alike.flatMap(({ size, row, isCertain }) => (isCertain && counting.has(row) ? size : []));
        sizes.sort((a, b) => a - b);
        return alike.map((reading): FigureEntry => {
          const quantities = reading.row.testConditions?.map(({ quantity }) => quantity) ?? [];
          return {
            series: named(reading),
            // Adding 0 turns -0 into 0, which an index might sort apart.
            size: reading.size + 0,
            lower: sizes.findLast((size) => size < reading.size),
            higher: sizes.find((size) => size > reading.size),
            units: quantities.map(({ unit }) => unit),
            ends: quantities.flatMap(({ min, max }) => [min, max]),
          };
        });
      });
      return [key, { rows: own, figures }];
    }),
  );
}
