import { distance } from 'fastest-levenshtein';
import type { Spelling } from '../../domain/entity.js';
import { folded } from '../../values/folding.js';
import { legibility, coarseShapeOf, equalUpToOcrErrors, ocrShapeOf } from '../letters.js';
import { memoizedName } from '../memoize-name.js';
import { TRADE_NAMES } from '../words/company-words.js';
import { initialsOf, kindOf, type OrganizationName as Name, readOrganization } from './organization-name.js';
import { best, type EntityRules, IDENTICAL, type Match, match, LINK_THRESHOLD, normalizeName } from './rules.js';

/**
 * Organizations match on their words, ignoring case, accents, legal form and OCR errors. Rare words carry the identity
 * and must be equal, while common ones may be shortened, misread or left out of a logo. A spelling's context is its
 * role in its document, or else the label that it was printed under.
 */

const ONE_LACKS_FORM = 0.97;
/** Scales the score of a doubtful match if one name is a patent agent's and the other a party's. */
const OTHER_ROLE = 0.5;
const PARTY_ROLES = ['applicant', 'manufacturer'];
/** Two letters are the initials of too many companies. */
const SHORTEST_ACRONYM = 3;
const LONGEST_ACRONYM = 6;
/** "semi" in onsemi. */
const CLIPPED_LETTERS = 4;
/** In a shorter name, one other letter more often makes another company than a misreading. */
const SHORTEST_MISSPELT = 10;

const joinedWords = (name: Name): string => name.words.join('');
const isBare = (name: Name): boolean => name.families.length === 0;
const formsAgree = (a: Name, b: Name): boolean =>
  isBare(a) || isBare(b) || a.families.some((family) => b.families.includes(family));
const isRare = (word: string): boolean => kindOf(word) === undefined;
const isNoGroup = (word: string): boolean => kindOf(word) !== 'group';

/** The key that all spellings of a company's name share. */
export const organizationKey = memoizedName((text): string => ocrShapeOf(joinedWords(readOrganization(text)[0]!)));

const FULL_NAMES = new Map(
  TRADE_NAMES.map(([full, short]) => [joinedWords(readOrganization(short!)[0]!), organizationKey(full!)]),
);

function acronymsOf(name: Name): string[] {
  if (name.words.length < 2) return [];
  const initials = initialsOf(name.words);
  const all = [initials, initials + name.formInitials.slice(0, 1), initials + name.formInitials];
  return all.filter(({ length }) => length >= SHORTEST_ACRONYM && length <= LONGEST_ACRONYM);
}

function clippedOf({ words: [first, second, third] }: Name): string[] {
  return second && !third && kindOf(second) === 'generic' ? [first + second.slice(0, CLIPPED_LETTERS)] : [];
}

function sameWords(a: Name, b: Name): boolean {
  if (a.letters === b.letters || joinedWords(a) === joinedWords(b)) return true;
  return a.words.length === b.words.length && a.words.every((word, i) => equalUpToOcrErrors(word, b.words[i]!));
}

function compareWhole(a: Name, b: Name): Match | undefined {
  if (!sameWords(a, b)) return undefined;
  if (isBare(a) !== isBare(b)) return match(ONE_LACKS_FORM, 'the same name, with and without its legal form');
  if (formsAgree(a, b)) {
    // Kabushiki Kaisha agrees with both Inc. and Ltd., which do not agree with each other.
    const alike = new Set(a.families).size === new Set(b.families).size;
    return match(alike ? IDENTICAL : ONE_LACKS_FORM, 'the same name and legal form');
  }
  return match(0.75, 'the same name', 'different legal forms');
}

/** `short` is one word that stands for `long`. */
function compareShortForm(short: Name, long: Name, roles: string[]): Match | undefined {
  if (FULL_NAMES.get(joinedWords(short)) === ocrShapeOf(joinedWords(long)))
    return match(formsAgree(short, long) ? 0.95 : 0.5, 'a well-known trade name');
  if (short.words.length > 1 && short.words.some((word) => word.length > 1)) return undefined;
  if (isBare(short) && clippedOf(long).includes(short.letters))
    return match(LINK_THRESHOLD, 'a contraction of the name');
  if (!isBare(short) || !acronymsOf(long).includes(short.letters)) return undefined;
  // Three letters are the initials of many companies, of which the graph may hold only the wrong one.
  const sure = !roles.includes('representative') && short.letters.length > SHORTEST_ACRONYM;
  return match(sure ? LINK_THRESHOLD : 0.5, 'the initials of the name');
}

/** A logo may run the first two words together, as LITEON does for Lite-On Semiconductor. */
function spacedLike(short: Name, long: Name): Name {
  const joined = long.words.slice(0, 2).join('');
  return short.words[0] === joined ? { ...long, words: [joined, ...long.words.slice(2)] } : long;
}

/** A Chinese company's registered name begins with its city, which its trade name leaves out. */
function withoutCity(name: Name): Name | undefined {
  const [city = '', ...words] = name.words;
  return kindOf(city) === 'place' && words[0] && isRare(words[0]) ? { ...name, words } : undefined;
}

const identityOf = ({ words }: Name): string => words.filter((word) => kindOf(word) !== 'generic').join('');

function compareWithoutCity(short: Name, long: Name): Match | undefined {
  const rest = withoutCity(long);
  return rest && identityOf(rest) === identityOf(short) ? match(0.6, 'the longer begins with a place') : undefined;
}

/** Compares names that start alike, by the kinds of word that follow. */
function compareExtension(short: Name, long: Name, roles: string[]): Match | undefined {
  let shared = 0;
  while (shared < short.words.length && equalUpToOcrErrors(short.words[shared]!, long.words[shared] ?? '')) shared++;
  const head = short.words.slice(0, shared);
  if (!head.some(isRare) && shared < 2) return undefined;
  const [own, added] = [short.words.slice(shared), long.words.slice(shared)];
  const begins = `both begin with "${head.join(' ')}"`;
  if (added.length === 0) return undefined;
  if (own.length > 0) {
    return own.some(isNoGroup) ? undefined : match(0.5, begins, 'one is named as a group');
  }
  const addsOnly = (...kinds: string[]): boolean => added.every((word) => kinds.includes(kindOf(word) ?? ''));
  if (addsOnly('generic', 'group')) {
    // A logo drops such words, and a datasheet's masthead adds them. Two registered names, or a law firm's, do neither.
    // The masthead names a division, whereas Mitsubishi Electric is another company than Mitsubishi Corporation.
    const informal = isBare(short) || (isBare(long) && roles[1] === 'manufacturer' && added[0] === 'semiconductor');
    const logo = informal && head.some(isRare) && !roles.includes('representative');
    return match(logo ? LINK_THRESHOLD : 0.7, begins, 'the longer adds only common words');
  }
  if (addsOnly('generic', 'group', 'trade', 'place')) return match(0.6, begins, 'the longer adds a trade or a place');
  return added[0] === 'and' || shared > 1 ? match(0.5, begins, 'the longer adds other names') : undefined;
}

function compareMisspelt(a: Name, b: Name): Match | undefined {
  const [first, second] = [joinedWords(a), joinedWords(b)];
  const differs = first.length >= SHORTEST_MISSPELT && first.length === second.length && distance(first, second) === 1;
  return differs && a.words[0] === b.words[0] ? match(0.7, 'the names differ in one letter') : undefined;
}

function compareNames(a: Name, b: Name, roles: string[]): Match | undefined {
  return (
    compareWhole(a, b) ??
    best([
      compareShortForm(a, b, roles),
      compareShortForm(b, a, roles),
      compareExtension(a, spacedLike(a, b), roles),
      compareExtension(b, spacedLike(b, a), roles.toReversed()),
      compareWithoutCity(a, b),
      compareWithoutCity(b, a),
      compareMisspelt(a, b),
    ])
  );
}

/** A company may act as its own agent, but then under its own name. A mere resemblance is more often another firm. */
function underRoles(found: Match, roles: string[]): Match {
  const differ = roles.includes('representative') && roles.some((role) => PARTY_ROLES.includes(role));
  if (!differ || found.score >= LINK_THRESHOLD) return found;
  return match(found.score * OTHER_ROLE, ...found.reasons, 'only one is named as a patent agent');
}

function compare(a: Pick<Spelling, 'text' | 'context'>, b: Pick<Spelling, 'text' | 'context'>): Match | undefined {
  // A name that somebody asks for has no role, and takes that of what it is compared with.
  const roles = [a.context?.[0] ?? b.context?.[0] ?? '', b.context?.[0] ?? a.context?.[0] ?? ''];
  const others = readOrganization(b.text);
  const found = best(
    readOrganization(a.text).flatMap((name) => others.map((other) => compareNames(name, other, roles))),
  );
  return found && underRoles(found, roles);
}

const nameKeys = (name: Name): string[] => [joinedWords(name), name.letters];
const NAME = 'o:';
const blocksOf = (prefix: string, keys: string[]): string[] => keys.map((key) => prefix + ocrShapeOf(key));

/** The fewest words by which a name can be known: the first where it is rare, or else two. */
const headLength = ({ words }: Name): number => Math.min(words.length, isRare(words[0] ?? '') ? 1 : 2);

/** The keys of a name's prefixes, from `fewest` words up to the whole name. */
const prefixKeys = ({ words }: Name, fewest: number): string[] =>
  words.map((_, i) => coarseShapeOf(words.slice(0, i + 1).join(''))).slice(Math.max(fewest, 1) - 1);

/** Each leaves out every third letter, so two names that differ in one letter share one of them. */
function misspeltKeys(name: Name): string[] {
  const [joined, head] = [joinedWords(name), prefixKeys(name, headLength(name))[0]];
  if (joined.length < SHORTEST_MISSPELT || name.words.length < 2) return [];
  const rest = [...joined.slice(name.words[0]!.length)];
  return [0, 1, 2].map((gap) => `o/${head} ${gap}${rest.filter((_, i) => i % 3 !== gap).join('')}`);
}

/**
 * Thousands of names share their initials or their first word, and must not all be compared with each other. So a rule
 * that relates a short name to a long one has two blocks: each name is indexed in one and searches the other.
 *
 * The prefixes: `o:` a whole name, `o.` its initials, `o<` a name without final group words, `o>` a longer name's
 * prefix, `o~` a name without generic words, `o@` the same after a leading city, `o/` a name with letters left out.
 */
function blocksFor(name: Name): Record<'indexed' | 'searched', string[]> {
  const full = FULL_NAMES.get(joinedWords(name));
  const [prefixes, rest] = [prefixKeys(name, headLength(name)), withoutCity(name)];
  const stems = prefixKeys(name, Math.max(headLength(name), name.words.findLastIndex(isNoGroup) + 1));
  const shared = [
    ...blocksOf(NAME, [...nameKeys(name), ...clippedOf(name), ...(full ? [full] : [])]),
    ...blocksOf('o<', prefixes.slice(-1)),
    ...misspeltKeys(name),
  ];
  const identity = kindOf(name.words[0] ?? '') === 'generic' ? [] : [identityOf(name)];
  const inCity = rest ? [identityOf(rest)] : [];
  const letters = name.letters.length <= LONGEST_ACRONYM ? [name.letters] : [];
  return {
    indexed: [
      ...shared,
      ...blocksOf('o.', acronymsOf(name)),
      ...blocksOf('o<', stems),
      ...blocksOf('o>', prefixes.slice(0, -1)),
      ...blocksOf('o~', identity),
      ...blocksOf('o@', inCity),
    ],
    searched: [
      ...shared,
      ...blocksOf(NAME, acronymsOf(name)),
      ...blocksOf('o.', letters),
      ...blocksOf('o>', stems),
      ...blocksOf('o<', prefixes.slice(0, -1)),
      ...blocksOf('o@', identity),
      ...blocksOf('o~', inCity),
    ],
  };
}

const blocksOfText = memoizedName((text) => {
  const readings = readOrganization(text).map(blocksFor);
  const all = (use: 'indexed' | 'searched'): string[] => [...new Set(readings.flatMap((blocks) => blocks[use]))];
  return { indexed: all('indexed'), searched: all('searched') };
});

/** An acronym or a logo says too little to contradict anything. */
function isShortForm(text: string): boolean {
  const name = readOrganization(text)[0]!;
  return isBare(name) && name.words.length === 1;
}

export const organization: EntityRules = {
  normalize: (value) => normalizeName(value.replace(/^\s*c\/o\s/i, '')),
  // The fullest name, and of equals the one with the least punctuation.
  nameScore(text) {
    const name = readOrganization(text)[0]!;
    return (
      legibility(text) +
      (isBare(name) ? 0 : 3) +
      4 * Math.min(name.words.length, 3) -
      20 * name.ocrErrors +
      (2 * folded(text).length - text.length) / 1000
    );
  },
  similarity: {
    blocks: ({ text }) => blocksOfText(text).indexed,
    searched: ({ text }) => blocksOfText(text).searched,
    nameBlocks: (text) => [...new Set(blocksOf(NAME, readOrganization(text).flatMap(nameKeys)))],
    sameName: (a, b) => (compare({ text: a }, { text: b })?.score ?? 0) >= ONE_LACKS_FORM,
    compare,
    conflict(a, b) {
      if (isShortForm(a.text) || isShortForm(b.text)) return false;
      // Mueller and Muller may both be Müller.
      const [first, second] = [a, b].map(({ text }) => ({ text: text.replace(/(?<=[aou])e/gi, '') }));
      return Math.max(compare(a, b)?.score ?? 0, compare(first!, second!)?.score ?? 0) < LINK_THRESHOLD;
    },
  },
};
