import type { Orderable } from '../domain/orderable.js';
import { findPackageNames, packageKey, splitPackage } from '../values/package.js';
import { packageRules } from './rules/package.js';
import type { HeldValue } from './held-values.js';

const standardName = (printed: string): string => findPackageNames(printed)[0]?.[0] ?? printed;
const keyOf = (name: string): string => packageKey(packageRules.normalize(name));

/**
 * The datasheet's packages that a row of its ordering table means. A row often names one less or more exactly, such as
 * SOIC for SOIC-8. Such a name counts only if a single package fits it.
 */
export function packagesOrdered(
  { package: printed, pins }: Partial<Orderable>,
  packages: readonly HeldValue[],
): HeldValue[] {
  if (!printed) return [];
  const row = splitPackage(standardName(printed));
  const count = row.pins ?? pins;
  for (const key of [...(count ? [`${row.family}-${count}`] : []), printed, standardName(printed)].map(keyOf)) {
    const same = packages.filter(({ value }) => keyOf(value) === key);
    if (same.length > 0) return same;
  }
  const alike = packages.filter(({ value }) => {
    const own = splitPackage(value);
    return own.family === row.family && !(own.pins && count);
  });
  return alike.length === 1 ? alike : [];
}
