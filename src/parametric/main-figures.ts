import type { ParameterKey } from '../domain/document-class.js';
import { holdsAtRoomTemperature } from '../search/parameters/conditions.js';
import { type Figure, figuresOf, guaranteedFigure, type Limit } from '../search/parameters/figures.js';
import { rowsOf, textOf, worstOf } from './figure.js';
import { inPackages, packageNames } from './packages.js';
import type { PartProfile } from './profile.js';
import { mainKeysOf } from './variants.js';

export interface KeyedFigure extends Figure {
  key?: string;
  text: string;
}

export const keyedFigure = (key: string | undefined, figure: Figure): KeyedFigure => ({
  ...figure,
  key,
  text: textOf(figure),
});

/** The one figure that stands for a key: the worst of those at room temperature, or of all where none is. */
export function figureFor(
  profile: PartProfile,
  key: ParameterKey,
  limit?: Limit,
  section?: string,
): Figure | undefined {
  const figures = rowsOf(profile, key, section).flatMap(
    (row) => (limit ? figuresOf(row, key)[limit] : guaranteedFigure(row, key)) ?? [],
  );
  const usual = figures.filter(({ row }) => holdsAtRoomTemperature(row));
  return worstOf(usual.length > 0 ? usual : figures, key);
}

/** The same, or a typical figure where nothing is guaranteed. */
export const mainFigure = (profile: PartProfile, key: ParameterKey): Figure | undefined =>
  figureFor(profile, key) ?? figureFor(profile, key, 'typ');

/** One figure for each main key of the part's category that its sheet gives. Without a package, the worst of its packages. */
export function mainFigures(profile: PartProfile, packageName?: string): KeyedFigure[] {
  const own = inPackages(profile, packageName === undefined ? packageNames(profile) : [packageName]);
  return mainKeysOf(own).flatMap((name) => {
    const figure = mainFigure(own, profile.vocabulary.key(name));
    return figure ? keyedFigure(name, figure) : [];
  });
}
