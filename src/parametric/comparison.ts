import { groupedBy } from '../domain/grouped-by.js';
import type { PartSheet } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { type Figure, figuresOf, type Limit } from '../search/parameters/figures.js';
import { folded } from '../values/folding.js';
import { packageKey } from '../values/package.js';
import { allConditionsOf, ratingsOf } from './likeness.js';
import { type KeyedFigure, keyedFigure } from './main-figures.js';
import { inPackages, packageNames } from './packages.js';
import type { PartProfile } from './profile.js';

/** One figure of a part, as each of its sheets gives it. */
export interface ParameterComparison {
  key?: string;
  name?: string;
  section?: string;
  limit: Limit;
  conditions?: string;
  disagree: boolean;
  values: { sheet: PartSheet; figures: KeyedFigure[] }[];
}

/** `likeness` is the same for figures of one key, rating, section, limit, unit, conditions and packages. */
export interface LikeFigure {
  likeness: string;
  key?: string;
  figure: Figure;
}

/** A row without a key is like those of its name and symbol. */
export function likeFiguresOf(whole: PartProfile): LikeFigure[] {
  const { parameters, vocabulary } = inPackages(whole, packageNames(whole));
  return parameters.flatMap((row) => {
    const { keys = [], name = '', symbol = '', section, unit, packages = [] } = row.columns;
    const shared = [section, unit, allConditionsOf(row), packages.map(packageKey).sort()].join('|');
    const subjects =
      keys.length > 0
        ? keys.flatMap((key) =>
            ratingsOf(row, vocabulary.key(key)).map((rating) => ({ key, subject: `0${key} ${rating}` })),
          )
        : [{ key: undefined, subject: `1${folded(name)} ${folded(symbol)}` }];
    return subjects.flatMap(({ key, subject }) =>
      Object.values(figuresOf(row, vocabulary.key(key ?? ''))).map((figure) => ({
        likeness: `${subject}|${shared}|${figure.limit}`,
        key,
        figure,
      })),
    );
  });
}

/** Whether some figure of the first list is missing from the second. */
export const exceeds = (figures: readonly Figure[], others: readonly Figure[]): boolean =>
  figures.some(({ size }) => !others.some((other) => other.size === size));

/** Most of a part's sheets say the same, so only those that differ are paired. */
function anyDisagree(sheets: readonly Figure[][]): boolean {
  const distinct = [...new Map(sheets.map((figures) => [figures.map(({ size }) => size).join(), figures])).values()];
  return distinct.some((a, i) => distinct.slice(0, i).some((b) => exceeds(a, b) && exceeds(b, a)));
}

/** Every figure of a part's sheets, with those that are alike together. Keys come first, by name. */
export function compareParameters(
  sheets: readonly { sheet: PartSheet; figures: LikeFigure[] }[],
): ParameterComparison[] {
  const all = sheets.flatMap(({ sheet, figures }) => figures.map((figure) => ({ sheet, ...figure })));
  const groups = [...groupedBy(all, ({ likeness }) => likeness)].sort(([a], [b]) => ascending(a, b));
  // A row that is VRRM and VR at once would stand there twice.
  const distinct = new Map(
    groups.map(([, alike]) => [alike.map(({ key, figure }) => key + figure.row.id + figure.limit).join(), alike]),
  );
  return [...distinct.values()].map((alike) => {
    const { key, figure } = alike[0]!;
    const { name, symbol, section, conditions } = figure.row.columns;
    const values = [...groupedBy(alike, ({ sheet }) => sheet)].map(([sheet, own]) => ({
      sheet,
      figures: own.map((one) => keyedFigure(key, one.figure)),
    }));
    const disagree = anyDisagree(values.map(({ figures }) => figures));
    return { key, name: name ?? symbol, section, limit: figure.limit, conditions, disagree, values };
  });
}
