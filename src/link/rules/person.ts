import type { Spelling } from '../../domain/entity.js';
import { legibility, equalUpToOcrErrors, ocrShapeOf } from '../letters.js';
import { memoizedName } from '../memoize-name.js';
import { COMMON_GIVEN_NAMES, SYLLABIC_FAMILY_NAMES } from '../words/personal-names.js';
import { compareFamily, DOUBTFUL_SCORE, isOneLetterOff, SHORTEST_MISSPELT, withoutWeakLetters } from './family-name.js';
import { indexedBlocks, nameBlocks, searchedBlocks } from './person-blocks.js';
import {
  formal,
  isCommonFamily,
  isKnownGiven,
  isSyllable,
  type PersonName,
  type Reading,
  readPerson,
} from './person-name.js';
import { best, type EntityRules, IDENTICAL, type Match, match, LINK_THRESHOLD, normalizeName } from './rules.js';

/**
 * An uncommon name, printed in full, is one person whatever its word order. Any other match (a common name, an initial,
 * a nickname or a typo) needs shared context. A spelling's context lists its document's applicants and other inventors,
 * each as `kind:key`.
 */

const SHARED: Record<string, string> = {
  o: 'a shared applicant',
  p: 'a shared co-inventor or applicant',
  d: 'the same document',
};
/** What a match loses where no context is shared. */
const WITHOUT_CONTEXT = 0.3;

/**
 * Whether two adjacent letters are swapped or an inner consonant is lost. Losing a vowel, n, g, h or a syllable's onset
 * makes another name: Masaki and Masaaki, Yukio and Yukiko.
 */
function isTypo(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  const at = [...long].findIndex((letter, i) => letter !== short[i]);
  if (at < 1 || short.length < SHORTEST_MISSPELT - 1) return false;
  if (short.length === long.length) return short === long.slice(0, at) + long[at + 1] + long[at] + long.slice(at + 2);
  if (/^[aeiou].[aeiou]/.test(long.slice(at - 1)) || (isKnownGiven(a) && isKnownGiven(b))) return false;
  return at < short.length && !/[aeiouyngh]/.test(long[at]!) && short === long.slice(0, at) + long.slice(at + 1);
}

function compareGivenWord(a: string, b: string, family: string): Match | undefined {
  if (equalUpToOcrErrors(a, b)) return match(LINK_THRESHOLD);
  if (a.length === 1 || b.length === 1)
    return a[0] === b[0] ? match(LINK_THRESHOLD, 'an initial stands for a name') : undefined;
  if (formal(a) === formal(b)) return match(LINK_THRESHOLD, 'a familiar form of the given name');
  if (SYLLABIC_FAMILY_NAMES.has(family) || (COMMON_GIVEN_NAMES.has(a) && COMMON_GIVEN_NAMES.has(b))) return undefined;
  if (isTypo(a, b) || withoutWeakLetters(a) === withoutWeakLetters(b))
    return match(LINK_THRESHOLD, 'a slip in a given name');
  return isOneLetterOff(a, b) ? match(DOUBTFUL_SCORE, 'the given names differ in one letter') : undefined;
}

function compareReadings(a: Reading, b: Reading): Match | undefined {
  if ((a.guessed && b.guessed) || a.given.length === 0 || b.given.length === 0) return undefined;
  const family = compareFamily(a.family, b.family);
  if (!family) return undefined;
  const [fewer, more] = a.given.length <= b.given.length ? [a.given, b.given] : [b.given, a.given];
  const parts = [family, ...fewer.map((word, i) => compareGivenWord(word, more[i]!, a.family))];
  const omitted = more.slice(fewer.length);
  if (SYLLABIC_FAMILY_NAMES.has(a.family) && omitted.some(isSyllable))
    parts.push(match(DOUBTFUL_SCORE, 'one lacks a syllable'));
  else if (omitted.length > 0) parts.push(match(LINK_THRESHOLD, 'one lacks a middle name'));
  if (isCommonFamily(a.family) && [fewer, more].some((given) => given.every((word) => word.length === 1))) {
    parts.push(match(DOUBTFUL_SCORE, 'only initials stand beside a common family name'));
  }
  if (!parts.every((part) => part !== undefined)) return undefined;
  const reasons = new Set(parts.flatMap((part) => part.reasons));
  return match(Math.min(...parts.map((part) => part.score)), ...reasons);
}

function isIdentical(a: PersonName, b: PersonName): boolean {
  if (a.generation !== b.generation || !a.keys.some((key) => b.keys.includes(key))) return false;
  // The keys ignore order, but "Thomas, Martin" and "Martin, Thomas" are two people.
  const rotations = (reading: Reading): string[] => {
    const words = [...reading.given, reading.family];
    return words.map((_, i) => [...words.slice(i), ...words.slice(0, i)].join(''));
  };
  const tried = a.ordered && b.ordered ? 1 : undefined;
  const orders = (name: PersonName): string[] =>
    name.readings.flatMap((reading) => rotations(reading).slice(0, tried).map(ocrShapeOf));
  const others = orders(b);
  return orders(a).some((order) => others.includes(order));
}

/** How the names alone compare, as if context were shared. */
export function compareNames(first: string, second: string): Match | undefined {
  if (first === second) return match(IDENTICAL, 'the same name');
  const [a, b] = [readPerson(first), readPerson(second)];
  if (a.generation && b.generation && a.generation !== b.generation) return undefined;
  if (isIdentical(a, b)) return match(IDENTICAL, 'the same name');
  return best(a.readings.flatMap((reading) => b.readings.map((other) => compareReadings(reading, other))));
}

function compare(a: Spelling, b: Spelling): Match | undefined {
  const names = compareNames(a.text, b.text);
  if (!names) return undefined;
  if (!a.context && !b.context) {
    if (names.score === IDENTICAL && !readPerson(a.text).common && !readPerson(b.text).common) return names;
    const score = Math.round(100 * (names.score - WITHOUT_CONTEXT)) / 100;
    return match(score, ...names.reasons, 'no shared applicant or co-inventor');
  }
  // Their anchors join these.
  if (names.score === IDENTICAL && anchor(a) && anchor(b)) return undefined;
  const shared = a.context?.find((item) => b.context?.includes(item));
  return shared ? match(names.score, ...names.reasons, SHARED[shared[0]!]!) : undefined;
}

function anchor({ text, context }: Pick<Spelling, 'text' | 'context'>): string | undefined {
  return context && !readPerson(text).common ? text : undefined;
}

/** A person's key in other people's context. Undefined for a name as common as Wei Wang, which proves nothing. */
export const personKey = memoizedName((text): string | undefined => {
  const { readings, keys, common } = readPerson(text);
  const { given, family } = readings[0]!;
  if (!readings.some((reading) => SYLLABIC_FAMILY_NAMES.has(reading.family))) {
    return [formal(given[0] ?? ''), family].map(ocrShapeOf).sort().join('');
  }
  return common && given.length === 1 && isSyllable(given[0]!) ? undefined : keys[0];
});

export const person: EntityRules = {
  normalize: normalizeName,
  anchor,
  nameScore: (text) => legibility(text) - (/,(?! ?[JS]r)/.test(text) ? 1 : 0) + text.replace(/\P{L}/gu, '').length,
  similarity: {
    blocks: indexedBlocks,
    searched: searchedBlocks,
    nameBlocks,
    sameName: (a, b) => compareNames(a, b)?.score === IDENTICAL,
    compare,
    conflict: (a, b) => !compareNames(a.text, b.text),
  },
};
