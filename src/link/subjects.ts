import type { Spelling } from '../domain/entity.js';
import { OPERATING_RANGE } from '../domain/fact.js';
import { groupedBy } from '../domain/grouped-by.js';
import { findPackageNames, packageKey } from '../values/package.js';
import { familyPattern, partKey } from '../values/part-number.js';
import type { LinkBuilder, NamedMention } from './link-builder.js';
import { packagesOrdered } from './ordered-packages.js';
import { anchorOf, spellingOf } from './spelling.js';
import type { HeldValue } from './held-values.js';

/** Something that a document describes, with the facts that hold for it. */
export interface Subject {
  named: NamedMention;
  facts: HeldValue[];
}

export function describedPatent(
  links: LinkBuilder,
  named: Map<HeldValue, NamedMention>,
  facts: HeldValue[],
  { id, name }: { id: string; name: string },
): Subject[] {
  const find = (role: HeldValue['role']): HeldValue | undefined => facts.find((fact) => fact.role === role);
  // A page whose number is unreadable still describes a patent, with a holder and inventors.
  const unnumbered = (): Spelling =>
    spellingOf('Patent', find('title')?.value ?? name, [id]) ?? spellingOf('Patent', id, [id])!;
  const patent = [...named].find(([{ role }]) => role === 'publication_number')?.[1] ?? links.mention(unnumbered());
  const filed = find('filing_date')?.date;
  Object.assign(patent.mention, { describes: true }, filed && { filed });
  return [{ named: patent, facts }];
}

const keyOf = (spelling: Spelling): string => (anchorOf(spelling) ?? spelling).id;

interface DatasheetPart {
  part: NamedMention;
  own: HeldValue[];
}

/**
 * A column headed BC237 also applies to the title's BC237B, and 1N4004 to 1N4004-E3. The exception is when another
 * suffix of that stem has figures of its own, since the suffixes then matter.
 */
function withStemFigures(parts: DatasheetPart[]): DatasheetPart[] {
  const tabled = parts
    .map(({ part, own }) => ({ key: partKey(part.spelling.text), figures: own.filter(({ quantity }) => quantity) }))
    .filter(({ figures }) => figures.length > 0);
  const addsSuffix = (key: string, stem: string): boolean =>
    key.startsWith(stem) && /\p{L}/u.test(key.charAt(stem.length));
  return parts.map(({ part, own }) => {
    const key = partKey(part.spelling.text);
    const stem = own.length > 0 ? undefined : tabled.find((other) => addsSuffix(key, other.key));
    return { part, own: stem && !tabled.some((other) => addsSuffix(other.key, stem.key)) ? stem.figures : own };
  });
}

/** A name is a series if this many parts extend it with a digit. */
const MIN_SERIES_PARTS = 3;

/** Whether a name such as MC78LXXA or P6SMB is only a series title, and parts of that series are among `names`. */
function isSeriesTitle(name: string, names: readonly string[]): boolean {
  const pattern = familyPattern(name);
  if (pattern) return names.some((other) => !familyPattern(other) && pattern.test(other));
  const members = names.filter((other) => other.startsWith(name) && /\d/.test(other.charAt(name.length)));
  return members.length >= MIN_SERIES_PARTS;
}

/** A datasheet's parts, from its title, order numbers and columns, each with the facts printed for it alone. */
function partsOf(links: LinkBuilder, titled: NamedMention[], facts: HeldValue[]): DatasheetPart[] {
  const parts = new Map<string, DatasheetPart>();
  for (const part of titled) if (!parts.has(keyOf(part.spelling))) parts.set(keyOf(part.spelling), { part, own: [] });
  for (const fact of facts) {
    for (const spelling of fact.parts?.flatMap((name) => spellingOf('Part', name) ?? []) ?? []) {
      const key = keyOf(spelling);
      if (!parts.has(key)) parts.set(key, { part: { ...links.mention(spelling), fact }, own: [] });
      parts.get(key)!.own.push(fact);
    }
  }
  const printed = ({ part: { fact, spelling } }: DatasheetPart): string =>
    fact?.entityType === 'Part' ? fact.value : spelling.text;
  const names = [...parts.values()].map(printed);
  const isSeries = (one: DatasheetPart): boolean =>
    !one.own.some(({ quantity }) => quantity) && !one.part.fact?.orderNumber && isSeriesTitle(printed(one), names);
  return withStemFigures([...parts.values()].filter((one) => !isSeries(one)));
}

/** Whether these facts name different standard outlines, and not just one with its variants, as TO-220 and TO-220AB. */
function nameSeveralOutlines(packages: HeldValue[]): boolean {
  const keys = packages.flatMap(({ value }) => (findPackageNames(value).length > 0 ? packageKey(value) : [])).sort();
  return keys.some((key) => !key.startsWith(keys[0]!));
}

/** A part's facts without the ratings for packages that the datasheet gives to other parts. */
function inItsPackages(facts: HeldValue[]): HeldValue[] {
  const own = facts.flatMap(({ entityType, parts, value }) =>
    entityType === 'Package' && parts ? packageKey(value) : [],
  );
  const isOwn = (name: string): boolean =>
    own.some((key) => key.startsWith(packageKey(name)) || packageKey(name).startsWith(key));
  return own.length ? facts.filter(({ packages }) => packages?.some(isOwn) ?? true) : facts;
}

export function describedParts(links: LinkBuilder, named: Map<HeldValue, NamedMention>, facts: HeldValue[]): Subject[] {
  const titled = facts.flatMap((fact) => (fact.entityType === 'Part' && named.get(fact)) || []);
  const orders = [...named].filter(([{ orderNumber }]) => orderNumber);
  const ordersOf = groupedBy(orders, ([, { spelling }]) => keyOf(spelling));
  const parts = partsOf(links, [...titled, ...orders.map(([, part]) => part)], facts);
  // "50 to 1000 V" on a family's datasheet spans its parts, and is the rating of none of them.
  // The same goes for several packages, unless the order numbers say which part comes in which.
  const overall = facts.filter((fact) => !fact.parts && fact.entityType !== 'Part');
  const packages = overall.filter(({ entityType }) => entityType === 'Package');
  // Parts that are all ordered in one package have it under all its names, as in "SOIC", "HSOP" and "SO PowerPAD".
  const outlines = new Set(orders.map(([{ orderedIn }]) => orderedIn?.package && packageKey(orderedIn.package)));
  const areOrderedAlike =
    outlines.size === 1 &&
    orders.every(([{ orderedIn }]) => orderedIn?.package && packagesOrdered(orderedIn, packages).length === 0) &&
    parts.every(({ part }) => ordersOf.has(keyOf(part.spelling)));
  const severalOutlines = nameSeveralOutlines(packages) && !areOrderedAlike;
  const spansFamily = ({ role, entityType, quantity, qualifiers }: HeldValue): boolean =>
    entityType === 'Package'
      ? severalOutlines
      : role === 'family_range' && quantity?.min !== quantity?.max && qualifiers?.condition !== OPERATING_RANGE;
  const shared = overall.filter((fact) => parts.length === 1 || !spansFamily(fact));
  return parts.map(({ part, own }) => {
    const isOverridden = (fact: HeldValue): boolean =>
      own.some((other) => other.label === fact.label && other.qualifiers?.condition === fact.qualifiers?.condition);
    const rows = ordersOf.get(keyOf(part.spelling)) ?? [];
    const ordered = rows.flatMap(([{ orderedIn = {} }]) => packagesOrdered(orderedIn, packages));
    const ratings = inItsPackages([...new Set([...own, ...shared.filter((fact) => !isOverridden(fact)), ...ordered])]);
    Object.assign(part.mention, {
      describes: true,
      ratings: ratings.filter(({ entityType }) => entityType !== 'Patent').map(({ key }) => key),
    });
    return { named: part, facts: ratings };
  });
}
