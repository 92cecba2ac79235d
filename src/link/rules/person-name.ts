import { GIVEN_NAMES } from '../../values/given-names.js';
import { plainLetters, plainForms, ocrShapeOf } from '../letters.js';
import { memoizedName } from '../memoize-name.js';
import {
  COMMON_FAMILY_NAMES,
  COMMON_GIVEN_NAMES,
  FORMAL_NAMES,
  GENERATIONS,
  PARTICLES,
  SYLLABIC_FAMILY_NAMES,
  TITLES,
} from '../words/personal-names.js';

/** One way to read a name. Of a family name in several words, all but the last count as further given names. */
export interface Reading {
  given: string[];
  family: string;
  /** The family name was taken to come first, though nothing in the print says so. */
  guessed?: boolean;
}

export interface PersonName {
  /** The likeliest first. */
  readings: Reading[];
  /** Keys that stay the same whatever the name's word order, spacing or transliteration. */
  keys: string[];
  /** A comma or a well-known given name shows which word is the family name. */
  ordered: boolean;
  /** Jr., III. */
  generation?: string;
  /** Many people bear this name. */
  common: boolean;
}

/** "Zhuang" is the longest syllable; two are written as one word in Xiaoming. */
const LONGEST_SYLLABLE = 6;

const wordsOf = (text: string): string[] => text.replace(/['’]/g, '').match(/[\p{L}\p{N}]+/gu) ?? [];
export const isGiven = (word: string): boolean => COMMON_GIVEN_NAMES.has(word) || FORMAL_NAMES.has(word);
export const formal = (word: string): string => FORMAL_NAMES.get(word) ?? word;
const KNOWN_GIVEN_NAMES = new Set(GIVEN_NAMES.map(plainLetters));
/** A wider test than `isGiven`, and so no sign of word order: many of these are family names too. */
export const isKnownGiven = (word: string): boolean => isGiven(word) || KNOWN_GIVEN_NAMES.has(word);
export const isCommonFamily = (word: string): boolean =>
  COMMON_FAMILY_NAMES.has(word) || SYLLABIC_FAMILY_NAMES.has(word);
export const isSyllable = (word: string): boolean =>
  word.length > 1 && word.length <= LONGEST_SYLLABLE && !isGiven(word);

function withParticlesJoined(words: string[]): string[] {
  const joined: string[] = [];
  for (const word of words.toReversed()) {
    if (PARTICLES.has(word) && (joined[0]?.length ?? 0) > 1) joined[0] = word + joined[0];
    else joined.unshift(word);
  }
  return joined;
}

const nameWords = (text: string): string[] =>
  withParticlesJoined(wordsOf(text).filter((word) => !TITLES.has(word) && !GENERATIONS.has(word)));

const familyLast = (words: string[]): Reading => ({ given: words.slice(0, -1), family: words.at(-1) ?? '' });
const familyFirst = (words: string[]): Reading => familyLast([...words.slice(1), ...words.slice(0, 1)]);

function readingsOf(form: string, startsInCapitals: boolean): Reading[] {
  const [first = [], ...rest] = form
    .split(',')
    .map(nameWords)
    .filter((words) => words.length > 0);
  // After "Robert D. Marshall," comes a suffix, however it was read.
  const isWhole = first.length > 2 && first[0]!.length > 1 && first.at(-2)!.length === 1;
  if (rest.length > 0 && !isWhole) return [familyLast([...rest.flat(), ...first])];
  if (startsInCapitals || (first.length > 1 && first.at(-1)!.length === 1)) return [familyFirst(first)];
  const certain = first.some((word) => word.length === 1) || (isGiven(first[0] ?? '') && !isGiven(first.at(-1)!));
  return certain ? [familyLast(first)] : [familyLast(first), { ...familyFirst(first), guessed: true }];
}

/** The smallest rotation of the letters: the family name may be at either end, but Jong Min is not Min Jong. */
function keyOf({ given, family }: Reading): string {
  const letters = ocrShapeOf(given.join('') + family);
  const twice = letters + letters;
  let least = letters;
  for (let i = 1, count = [...letters].length; i < count; i++) {
    const turned = twice.slice(i, i + letters.length);
    if (turned < least) least = turned;
  }
  return least;
}

function isCommon({ given, family }: Reading): boolean {
  if (given.every((word) => word.length === 1)) return true;
  if (SYLLABIC_FAMILY_NAMES.has(family))
    return given.every((word) => word.length > 1) && (given.length === 1 || given.every(isSyllable));
  if (!COMMON_FAMILY_NAMES.has(family)) return false;
  // One initial does not single out a John A. Smith.
  return given.length === 1
    ? isKnownGiven(given[0]!)
    : given.length === 2 && isGiven(given[0]!) && given[1]!.length === 1;
}

export const readPerson = memoizedName((text): PersonName => {
  const startsInCapitals = /^\p{Lu}{3,} /u.test(text) && /\p{Ll}$/u.test(text);
  const forms = plainForms(text);
  const readings = forms.flatMap((form) => readingsOf(form, startsInCapitals));
  return {
    readings,
    keys: [...new Set(readings.map(keyOf))],
    ordered: !readings.some((reading) => reading.guessed),
    generation: wordsOf(forms[0]!).find((word) => GENERATIONS.has(word)),
    common: readings.some(isCommon),
  };
});
