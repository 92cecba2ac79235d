import { remembered } from '../domain/remembered.js';
import { outline } from '../link/rules/package.js';
import { packageKey } from '../values/package.js';
import { countsPinsOf, isFormOf } from './package-forms.js';
import type { PartProfile } from './profile.js';

const usualName = remembered((printed): string => outline.tidy(printed).toUpperCase());

/** Whether a name is a variant of another, as SOIC-8 is of SOIC and TO-220AB of TO-220. */
const narrows = (name: string, family: string): boolean =>
  name.startsWith(family) && /^(?:[A-Z]{1,2}|-\d+)$/.test(name.slice(family.length));

/** The same for all the names of one Package entity, those that people have merged into it on this sheet included. */
function identityOf({ packageFacts }: PartProfile, name: string): { key: string; isListed: boolean } {
  const key = packageKey(usualName(name));
  const listed = packageFacts.find(({ value, replaces = value, entity }) =>
    [value, replaces, entity!.name].some((other) => packageKey(usualName(other)) === key),
  );
  return { key: listed ? packageKey(usualName(listed.entity!.name)) : key, isListed: listed !== undefined };
}

/** A table often names a package less exactly than the title does. That counts where only one of the part's can be meant. */
function keyOfPrinted(profile: PartProfile, printed: string): string {
  const { key, isListed } = identityOf(profile, printed);
  if (isListed) return key;
  const name = usualName(printed);
  const [meant, ...others] = profile.packages
    .map((entity) => usualName(entity.name))
    // A pin count after a registered number makes another package: SOT-23-5 is no SOT-23.
    .filter((own) => narrows(own, name) || (narrows(name, own) && !/\d-\d+$/.test(name)));
  return meant && others.length === 0 ? packageKey(meant) : key;
}

/** The packages to which the profile's facts and rows are limited, as printed. */
function limitsIn({ facts, parameters, pins }: PartProfile): string[] {
  const limits: string[] = [];
  for (const { packages } of facts) if (packages) limits.push(...packages);
  for (const { columns } of parameters) if (columns.packages) limits.push(...columns.packages);
  for (const { columns } of pins) if (columns.package !== undefined) limits.push(columns.package);
  return limits.length > 1 ? [...new Set(limits)] : limits;
}

/** A person may ask for SOIC-8 where the sheet says SOIC, or for TO-220 where it says TO-220AB. Gives the sheet's name. */
export function asOnSheet(profile: PartProfile, asked: string): string {
  const names = packageNames(profile);
  if (names.some((name) => keyOfPrinted(profile, name) === identityOf(profile, asked).key)) return asked;
  const [meant, other] = names.filter((name) => isFormOf(name, asked) || countsPinsOf(asked, name));
  return meant && !other ? meant : asked;
}

/** What holds for the part in any of these packages. */
export function inPackages(profile: PartProfile, names: readonly string[]): PartProfile {
  const limits = limitsIn(profile);
  if (limits.length === 0) return profile;
  const keys = names.map((name) => identityOf(profile, name).key);
  const meant = new Set(limits.filter((printed) => keys.includes(keyOfPrinted(profile, printed))));
  const holds = (packages: readonly string[] = []): boolean =>
    packages.length === 0 || packages.some((printed) => meant.has(printed));
  return {
    ...profile,
    facts: profile.facts.filter(({ packages }) => holds(packages)),
    parameters: profile.parameters.filter(({ columns }) => holds(columns.packages)),
    pins: profile.pins.filter(({ columns }) => holds(columns.package ? [columns.package] : [])),
  };
}

/** The names of the part's packages. Where its sheet gives it none, those to which any of its rows are limited. */
export const packageNames = (profile: PartProfile): string[] =>
  profile.packages.length > 0 ? profile.packages.map(({ name }) => name) : limitsIn(profile);

/** Whether the part may come in a package: its sheet says so, or names no package at all. */
export function mayComeIn(profile: PartProfile, name: string): boolean {
  const ofOthers = (printed: string): boolean => profile.packages.length > 0 && identityOf(profile, printed).isListed;
  const named = [...packageNames(profile), ...limitsIn(profile).filter((printed) => !ofOthers(printed))];
  const { key } = identityOf(profile, name);
  const all = named.length > 0 ? named : profile.packageFacts.map(({ value }) => value);
  return all.length === 0 || all.some((other) => keyOfPrinted(profile, other) === key);
}

/** The part as it can be bought: once for each of these packages, or just once if it has none. */
export function inEachPackage(
  profile: PartProfile,
  names: readonly string[] = packageNames(profile),
): { name?: string; profile: PartProfile }[] {
  return names.length === 0 ? [{ profile }] : names.map((name) => ({ name, profile: inPackages(profile, [name]) }));
}
