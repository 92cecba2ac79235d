import { keysOfCategory, type PartCategory } from '../domain/document-class.js';
import { mapInSlices } from '../domain/time-slices.js';
import type { GraphReader } from '../graph/graph-store.js';
import { polaritiesOf, type Polarity } from './polarity.js';
import type { PartProfile } from './profile.js';
import { categoryOf, variantsOf } from './variants.js';

/** A subdivision of a category that a search can ask for: a variant, such as "zener", or a polarity. */
export interface Kind {
  name: string;
  /** The axis that it lies on, such as "polarity". A part has at most one kind in each respect. */
  respect: string;
  /** Main keys that replace its category's. */
  main?: string[];
}

export const polarityName = ({ polarity: phrases }: PartCategory, polarity: Polarity): string =>
  phrases?.[polarity][0] ?? polarity;

export function kindsIn(category: PartCategory | undefined): Kind[] {
  const polarities: Polarity[] = category?.polarity ? ['positive', 'negative'] : [];
  return [
    ...polarities.map((polarity) => ({ name: polarityName(category!, polarity), respect: 'polarity' })),
    ...Object.entries(category?.variants ?? {}).flatMap(([respect, variants]) =>
      variants.map(({ name, main }) => ({ name, respect, main })),
    ),
  ];
}

/** The keys that a profile needs for `kindsOf`. */
export function keysOfKinds(category: PartCategory | undefined): string[] {
  const hasNominals = Object.values(category?.variants ?? {}).some((each) => each.some(({ main }) => main));
  return category && hasNominals ? keysOfCategory(category) : category?.polarity ? [category.polarity.key] : [];
}

/** The names of the kinds that each part is known to be of. */
export async function kindsOf(
  store: GraphReader,
  profiles: readonly PartProfile[],
): Promise<Map<PartProfile, string[]>> {
  const polarities = await polaritiesOf(store, profiles);
  const named = await mapInSlices(profiles, (profile) => {
    const polarity = polarities.get(profile);
    const variants = [...variantsOf(profile).values()].flatMap((variant) => variant?.name ?? []);
    return [profile, polarity ? [polarityName(categoryOf(profile)!, polarity), ...variants] : variants] as const;
  });
  return new Map(named);
}

/** Whether the part has one of the wanted kinds in every respect that is asked about. */
export const isOfKinds = (own: readonly string[], wanted: readonly Kind[]): boolean =>
  wanted.every(({ respect }) => wanted.some((kind) => kind.respect === respect && own.includes(kind.name)));
