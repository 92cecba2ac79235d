import { distinctBy, groupedBy } from '../domain/grouped-by.js';
import type { PartSheet } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { type Figure, figuresOf, type Limit } from '../search/parameters/figures.js';
import { folded } from '../values/folding.js';
import { packageKey } from '../values/package.js';
import { type KeyedFigure, keyedFigure } from './main-figures.js';
import { inPackages, packageNames } from './packages.js';
import type { PartProfile } from './profile.js';
import { conditionSignature, ratingsOf } from './signatures.js';

/** One figure of a part, as each of its datasheets gives it. */
export interface ParameterComparison {
  key?: string;
  name?: string;
  section?: string;
  limit: Limit;
  conditions?: string;
  disagree: boolean;
  values: { sheet: PartSheet; figures: KeyedFigure[] }[];
}

/** Figures are comparable if they share a `signature`: key, rating, section, limit, unit, conditions and packages. */
export interface ComparableFigure {
  signature: string;
  key?: string;
  figure: Figure;
}

/** A row without a key is identified by its name and symbol. */
export function comparableFiguresOf(whole: PartProfile): ComparableFigure[] {
  const { parameters, vocabulary } = inPackages(whole, packageNames(whole));
  return parameters.flatMap((row) => {
    const { keys = [], name = '', symbol = '', section, unit, packages = [] } = row.columns;
    const shared = [section, unit, conditionSignature(row), packages.map(packageKey).sort()].join('|');
    const subjects =
      keys.length > 0
        ? keys.flatMap((key) =>
            ratingsOf(row, vocabulary.key(key)).map((rating) => ({ key, subject: `0${key} ${rating}` })),
          )
        : [{ key: undefined, subject: `1${folded(name)} ${folded(symbol)}` }];
    return subjects.flatMap(({ key, subject }) =>
      Object.values(figuresOf(row, vocabulary.key(key ?? ''))).map((figure) => ({
        signature: `${subject}|${shared}|${figure.limit}`,
        key,
        figure,
      })),
    );
  });
}

export const figuresToCompare = (part: PartProfile) => ({ sheet: part.sheet, figures: comparableFiguresOf(part) });

/** Whether some figure of the first list is missing from the second. */
export const hasExtraFigure = (figures: readonly Figure[], others: readonly Figure[]): boolean =>
  figures.some(({ size }) => !others.some((other) => other.size === size));

/** Whether any two items contradict each other both ways. Most datasheets say the same, so equal ones are skipped. */
export function anyDisagree<T>(items: readonly T[], keyOf: (item: T) => string, contradicts: (a: T, b: T) => boolean) {
  const distinct = distinctBy(items, keyOf);
  return distinct.some((a, i) => distinct.slice(0, i).some((b) => contradicts(a, b) && contradicts(b, a)));
}

const sizesOf = (figures: readonly Figure[]): string => figures.map(({ size }) => size).join();

/** Groups the comparable figures of a part's datasheets. Those with a key come first, sorted by key. */
export function compareParameters(sheets: readonly ReturnType<typeof figuresToCompare>[]): ParameterComparison[] {
  const all = sheets.flatMap(({ sheet, figures }) => figures.map((figure) => ({ sheet, ...figure })));
  const groups = [...groupedBy(all, ({ signature }) => signature)].sort(([a], [b]) => ascending(a, b));
  // A row that is both VRRM and VR would otherwise be listed twice.
  const idOf = ({ key, figure }: ComparableFigure): string => key + figure.row.id + figure.limit;
  return distinctBy(groups, ([, alike]) => alike.map(idOf).join()).map(([, alike]) => {
    const { key, figure } = alike[0]!;
    const { name, symbol, section, conditions } = figure.row.columns;
    const values = [...groupedBy(alike, ({ sheet }) => sheet)].map(([sheet, own]) => ({
      sheet,
      figures: own.map((one) => keyedFigure(key, one.figure)),
    }));
    const figuresBySheet: (readonly Figure[])[] = values.map(({ figures }) => figures);
    const disagree = anyDisagree(figuresBySheet, sizesOf, hasExtraFigure);
    return { key, name: name ?? symbol, section, limit: figure.limit, conditions, disagree, values };
  });
}
