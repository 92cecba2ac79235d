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

/** The figure that represents a key: the worst at room temperature, or else the worst of all. */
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

/** Like `figureFor`, with a typical figure as the fallback. */
export const mainFigure = (profile: PartProfile, key: ParameterKey): Figure | undefined =>
  figureFor(profile, key) ?? figureFor(profile, key, 'typ');

/** One figure for each main key that the part has. Without a package, the worst across its packages. */
export function mainFigures(profile: PartProfile, packageName?: string): KeyedFigure[] {
  const own = inPackages(profile, packageName === undefined ? packageNames(profile) : [packageName]);
  return mainKeysOf(own).flatMap((name) => {
    const figure = mainFigure(own, profile.vocabulary.key(name));
    return figure ? keyedFigure(name, figure) : [];
  });
}
