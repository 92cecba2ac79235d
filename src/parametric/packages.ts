import { memoized } from '../domain/memoize.js';
import { packageRules } from '../link/rules/package.js';
import { packageKey } from '../values/package.js';
import { countsPinsOf, isFormOf } from './package-forms.js';
import type { PartProfile } from './profile.js';

const normalizedName = memoized((printed): string => packageRules.normalize(printed).toUpperCase());

/** Whether a name is a variant of another, as SOIC-8 is of SOIC and TO-220AB of TO-220. */
const narrows = (name: string, family: string): boolean =>
  name.startsWith(family) && /^(?:[A-Z]{1,2}|-\d+)$/.test(name.slice(family.length));

/** A key shared by all names of one Package entity, including those merged by a decision. */
function identityOf({ packageFacts }: PartProfile, name: string): { key: string; isListed: boolean } {
  const key = packageKey(normalizedName(name));
  const listed = packageFacts.find(({ value, replaces = value, entity }) =>
    [value, replaces, entity!.name].some((other) => packageKey(normalizedName(other)) === key),
  );
  return { key: listed ? packageKey(normalizedName(listed.entity!.name)) : key, isListed: listed !== undefined };
}

/** Tables often name a package less exactly than the title. Such a name counts if it fits just one of the part's. */
function keyOfPrinted(profile: PartProfile, printed: string): string {
  const { key, isListed } = identityOf(profile, printed);
  if (isListed) return key;
  const name = normalizedName(printed);
  const [meant, ...others] = profile.packages
    .map((entity) => normalizedName(entity.name))
    // A pin count after a registered number makes another package: SOT-23-5 is no SOT-23.
    .filter((own) => narrows(own, name) || (narrows(name, own) && !/\d-\d+$/.test(name)));
  return meant && others.length === 0 ? packageKey(meant) : key;
}

/** The packages to which the profile's facts and rows are limited, as printed. */
function scopesIn({ facts, parameters, pins }: PartProfile): string[] {
  const scopes: string[] = [];
  for (const { packages } of facts) if (packages) scopes.push(...packages);
  for (const { columns } of parameters) if (columns.packages) scopes.push(...columns.packages);
  for (const { columns } of pins) if (columns.package !== undefined) scopes.push(columns.package);
  return scopes.length > 1 ? [...new Set(scopes)] : scopes;
}

/** The datasheet's name for a requested package: SOIC for SOIC-8, or TO-220AB for TO-220. */
export function datasheetPackageName(profile: PartProfile, asked: string): string {
  const names = packageNames(profile);
  if (names.some((name) => keyOfPrinted(profile, name) === identityOf(profile, asked).key)) return asked;
  const [meant, other] = names.filter((name) => isFormOf(name, asked) || countsPinsOf(asked, name));
  return meant && !other ? meant : asked;
}

/** The profile without the facts and rows that apply only to other packages. */
export function inPackages(profile: PartProfile, names: readonly string[]): PartProfile {
  const scopes = scopesIn(profile);
  if (scopes.length === 0) return profile;
  const keys = names.map((name) => identityOf(profile, name).key);
  const meant = new Set(scopes.filter((printed) => keys.includes(keyOfPrinted(profile, printed))));
  const holds = (packages: readonly string[] = []): boolean =>
    packages.length === 0 || packages.some((printed) => meant.has(printed));
  return {
    ...profile,
    facts: profile.facts.filter(({ packages }) => holds(packages)),
    parameters: profile.parameters.filter(({ columns }) => holds(columns.packages)),
    pins: profile.pins.filter(({ columns }) => holds(columns.package ? [columns.package] : [])),
  };
}

/** The names of the part's packages. If it has none, the packages that its rows name. */
export const packageNames = (profile: PartProfile): string[] =>
  profile.packages.length > 0 ? profile.packages.map(({ name }) => name) : scopesIn(profile);

/** Whether the part may come in a package: its datasheet says so, or names no package at all. */
export function mayComeIn(profile: PartProfile, name: string): boolean {
  const ofOthers = (printed: string): boolean => profile.packages.length > 0 && identityOf(profile, printed).isListed;
  const named = [...packageNames(profile), ...scopesIn(profile).filter((printed) => !ofOthers(printed))];
  const { key } = identityOf(profile, name);
  const all = named.length > 0 ? named : profile.packageFacts.map(({ value }) => value);
  return all.length === 0 || all.some((other) => keyOfPrinted(profile, other) === key);
}

/** The profile in each of these packages, or just once if there are none. */
export function inEachPackage(
  profile: PartProfile,
  names: readonly string[] = packageNames(profile),
): { name?: string; profile: PartProfile }[] {
  return names.length === 0 ? [{ profile }] : names.map((name) => ({ name, profile: inPackages(profile, [name]) }));
}
