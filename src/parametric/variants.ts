import type { PartCategory, Variant } from '../domain/document-class.js';
import { memoized, memoizedByObject } from '../domain/memoize.js';
import { type Figure, guaranteedFigure } from '../search/parameters/figures.js';
import { folded } from '../values/folding.js';
import { rowsOf } from './figure.js';
import type { PartProfile } from './profile.js';

/** No phrase of a class file has more words. */
const MAX_PHRASE_WORDS = 4;

/** All datasheets are tested for the same phrases. */
const foldedPhrase = memoized(folded);

/** Returns a test for whether the text has any of some phrases, as whole words or plurals. "RS485" is "RS-485". */
export function phraseMatcher(text = ''): (phrases: readonly string[]) => boolean {
  const words = text.split(/[^\p{L}\d]+/u).map(folded);
  const runs = new Set<string>();
  for (let start = 0; start < words.length; start++) {
    let run = '';
    for (const word of words.slice(start, start + MAX_PHRASE_WORDS)) runs.add((run += word));
  }
  return (phrases) => phrases.some((phrase) => runs.has(foldedPhrase(phrase)) || runs.has(`${foldedPhrase(phrase)}s`));
}

const cachedPhraseMatcher = memoized(phraseMatcher);
export const headlineMatcher = ({ headline = '' }: PartProfile) => cachedPhraseMatcher(headline);

export const categoryOf = ({ vocabulary, category }: PartProfile): PartCategory | undefined =>
  vocabulary.categories.get(category ?? '');

/** The part's nominal values of a key, such as a zener voltage. None for a key that is not nominal. */
export function nominalsOf(profile: PartProfile, name: string): Figure[] {
  const key = profile.vocabulary.key(name);
  return key.better === 'equal' ? rowsOf(profile, key).flatMap((row) => guaranteedFigure(row, key) ?? []) : [];
}

/** The part's variant in each respect of its category, from its headline or from a nominal value that it has. */
export const variantsOf = memoizedByObject((profile: PartProfile): Map<string, Variant | undefined> => {
  const isNamed = headlineMatcher(profile);
  const hasNominal = ({ main = [] }: Variant): boolean => main.some((key) => nominalsOf(profile, key).length > 0);
  return new Map(
    Object.entries(categoryOf(profile)?.variants ?? {}).map(([respect, variants]) => {
      const named = variants.filter(({ aliases }) => isNamed(aliases));
      return [respect, named.find(hasNominal) ?? named[0] ?? variants.find(hasNominal)];
    }),
  );
});

/** The keys by which an engineer chooses such a part. */
export const mainKeysOf = (profile: PartProfile): string[] =>
  [...variantsOf(profile).values()].find((variant) => variant?.main)?.main ?? categoryOf(profile)?.main ?? [];
