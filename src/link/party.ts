import { plainLetters } from './letters.js';
import { memoizedName } from './memoize-name.js';
import { kindOf, readOrganization } from './rules/organization-name.js';
import { isCommonFamily, isGiven, isSyllable } from './rules/person-name.js';
import { compareNames } from './rules/person.js';
import { IDENTICAL, LINK_THRESHOLD } from './rules/rules.js';
import type { HeldValue } from './held-values.js';
import { BODY_WORDS } from './words/company-words.js';
import { SYLLABIC_FAMILY_NAMES } from './words/personal-names.js';

/** The roles that either a person or an organization can have. */
const EITHER_KIND: HeldValue['role'][] = ['applicant', 'representative'];
const MAX_WORDS = 6;

function looksLikeOrganization(text: string, words: string[]): boolean {
  if (/[&+\d]|\b(?:and|und|et|of|law|IP)\b/i.test(text) || words.length < 2 || words.length > MAX_WORDS) return true;
  if (words.some((word) => BODY_WORDS.some((start) => word.startsWith(start)))) return true;
  const name = readOrganization(text)[0]!;
  return name.families.length > 0 || name.words.some((word) => /group|generic|trade/.test(kindOf(word) ?? ''));
}

function looksLikePerson(text: string, words: string[]): boolean {
  const hasInitial = /(?:^|[\s,])\p{Lu}(?:[.,\s]|$)|\b(?:Jr|Sr|Dr)\b/u.test(text);
  // "Family, Given" has one comma. More are partners' names, unless the first is in capitals as WIPO prints it.
  const inverted = /^[^,]+, ?[\p{Lu}l][^,]*$|^\P{Ll}+,.*\p{Ll}/u.test(text);
  const syllabic =
    [words[0]!, words.at(-1)!].some((word) => SYLLABIC_FAMILY_NAMES.has(word)) && words.every(isSyllable);
  return (
    hasInitial ||
    inverted ||
    syllabic ||
    (!text.includes(',') && (words.some(isGiven) || isCommonFamily(words.at(-1)!)))
  );
}

const formOf = memoizedName((text) => {
  const words = plainLetters(text).match(/\p{L}+/gu) ?? [];
  return looksLikeOrganization(text, words) ? 'organization' : looksLikePerson(text, words) ? 'person' : 'either';
});

function namesPerson({ role, value }: HeldValue, facts: readonly HeldValue[]): boolean {
  const isInventor = (least: number): boolean =>
    facts.some((other) => other.role === 'inventor' && (compareNames(value, other.value)?.score ?? 0) >= least);
  const form = formOf(value);
  // A family's firm may be named like its inventor, and a person's initials may look like a legal form.
  if (form === 'organization') return isInventor(IDENTICAL);
  // With no sign either way, an applicant is most often a company, and an agent of two words a person.
  return form === 'person' || isInventor(LINK_THRESHOLD) || (role === 'representative' && /^\S+ \S+$/.test(value));
}

/** A class gives each label one entity type, but an applicant or agent may be a person. This retypes those by name. */
export const withPartiesTyped = (facts: readonly HeldValue[]): HeldValue[] =>
  facts.map((fact) =>
    fact.entityType === 'Organization' && EITHER_KIND.includes(fact.role) && namesPerson(fact, facts)
      ? { ...fact, entityType: 'Person' }
      : fact,
  );
