import type { PartCategory, Variant } from '../domain/document-class.js';
import { type Figure, guaranteedFigure } from '../search/parameters/figures.js';
import { folded } from '../values/folding.js';
import { rowsOf } from './figure.js';
import type { PartProfile } from './profile.js';

/** No phrase of a class file has more words. */
const LONGEST_PHRASE = 4;

/** Whether a text has one of some phrases, as whole words or in the plural. "RS485" is "RS-485". */
export function namer(text = ''): (phrases: readonly string[]) => boolean {
  const words = text.split(/[^\p{L}\d]+/u).map(folded);
  const runs = new Set(
    words.flatMap((_, i) => Array.from({ length: LONGEST_PHRASE }, (_, n) => words.slice(i, i + n + 1).join(''))),
  );
  return (phrases) => phrases.map(folded).some((phrase) => runs.has(phrase) || runs.has(`${phrase}s`));
}

export const categoryOf = ({ vocabulary, category }: PartProfile): PartCategory | undefined =>
  vocabulary.categories.get(category ?? '');

/** The part's nominal values of a key, such as a zener voltage. None for a key that is not nominal. */
export function nominalsOf(profile: PartProfile, name: string): Figure[] {
  const key = profile.vocabulary.key(name);
  return key.better === 'equal' ? rowsOf(profile, key).flatMap((row) => guaranteedFigure(row, key) ?? []) : [];
}

/** For each respect that its category declares, the part's variant: by its headline, or by a nominal value that it has. */
export function variantsOf(profile: PartProfile): Map<string, Variant | undefined> {
  const isNamed = namer(profile.headline);
  const hasNominal = ({ main = [] }: Variant): boolean => main.some((key) => nominalsOf(profile, key).length > 0);
  return new Map(
    Object.entries(categoryOf(profile)?.variants ?? {}).map(([respect, variants]) => {
      const named = variants.filter(({ aliases }) => isNamed(aliases));
      return [respect, named.find(hasNominal) ?? named[0] ?? variants.find(hasNominal)];
    }),
  );
}

/** The keys by which such a part is chosen. */
export const mainKeysOf = (profile: PartProfile): string[] =>
  [...variantsOf(profile).values()].find((variant) => variant?.main)?.main ?? categoryOf(profile)?.main ?? [];
