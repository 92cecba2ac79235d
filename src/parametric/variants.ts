import type { PartCategory, Variant } from '../domain/document-class.js';
import { remembered, rememberedWith } from '../domain/remembered.js';
import { type Figure, guaranteedFigure } from '../search/parameters/figures.js';
import { folded } from '../values/folding.js';
import { rowsOf } from './figure.js';
import type { PartProfile } from './profile.js';

/** No phrase of a class file has more words. */
const LONGEST_PHRASE = 4;

/** All sheets are tested for the same phrases. */
const foldedPhrase = remembered(folded);

/** Whether a text has one of some phrases, as whole words or in the plural. "RS485" is "RS-485". */
export function namer(text = ''): (phrases: readonly string[]) => boolean {
  const words = text.split(/[^\p{L}\d]+/u).map(folded);
  const runs = new Set<string>();
  for (let start = 0; start < words.length; start++) {
    let run = '';
    for (const word of words.slice(start, start + LONGEST_PHRASE)) runs.add((run += word));
  }
  return (phrases) => phrases.some((phrase) => runs.has(foldedPhrase(phrase)) || runs.has(`${foldedPhrase(phrase)}s`));
}

const namerOf = remembered(namer);
export const headlineNamer = ({ headline = '' }: PartProfile) => namerOf(headline);

export const categoryOf = ({ vocabulary, category }: PartProfile): PartCategory | undefined =>
  vocabulary.categories.get(category ?? '');

/** The part's nominal values of a key, such as a zener voltage. None for a key that is not nominal. */
export function nominalsOf(profile: PartProfile, name: string): Figure[] {
  const key = profile.vocabulary.key(name);
  return key.better === 'equal' ? rowsOf(profile, key).flatMap((row) => guaranteedFigure(row, key) ?? []) : [];
}

/** For each respect that its category declares, the part's variant: by its headline, or by a nominal value that it has. */
export const variantsOf = rememberedWith((profile: PartProfile): Map<string, Variant | undefined> => {
  const isNamed = headlineNamer(profile);
  const hasNominal = ({ main = [] }: Variant): boolean => main.some((key) => nominalsOf(profile, key).length > 0);
  return new Map(
    Object.entries(categoryOf(profile)?.variants ?? {}).map(([respect, variants]) => {
      const named = variants.filter(({ aliases }) => isNamed(aliases));
      return [respect, named.find(hasNominal) ?? named[0] ?? variants.find(hasNominal)];
    }),
  );
});

/** The keys by which such a part is chosen. */
export const mainKeysOf = (profile: PartProfile): string[] =>
  [...variantsOf(profile).values()].find((variant) => variant?.main)?.main ?? categoryOf(profile)?.main ?? [];
