import type { Orderable } from '../../domain/orderable.js';
import { rowsOf } from '../../parametric/figure.js';
import { type KeyedFigure, mainFigures } from '../../parametric/main-figures.js';
import { mayComeIn, packageNames } from '../../parametric/packages.js';
import type { PartProfile } from '../../parametric/profile.js';
import { guaranteedFigure } from '../../search/parameters/figures.js';

export type Packaging = Pick<Orderable, 'package' | 'pins'>;

/** If a datasheet gives several nominal values, as for a regulator's output voltage, the suffix decides which. */
function dependsOnSuffix(profile: PartProfile, { key: name }: KeyedFigure): boolean {
  const key = profile.vocabulary.key(name!);
  const values = rowsOf(profile, key).flatMap((row) => guaranteedFigure(row, key)?.value ?? []);
  return key.better === 'equal' && new Set(values).size > 1;
}

/** The main figures for an order number: those of its package, or else the worst among the part's packages. */
export function lineFigures(profile: PartProfile, { package: name, pins }: Packaging): KeyedFigure[] {
  const names = name && packageNames(profile).length > 0 ? [...(pins ? [`${name}-${pins}`] : []), name] : [];
  const own = names.find((each) => mayComeIn(profile, each));
  return mainFigures(profile, own).filter((figure) => !dependsOnSuffix(profile, figure));
}
