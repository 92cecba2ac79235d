import { distance } from 'fastest-levenshtein';
import { LEADING_FORMS, LEGAL_FORM_FAMILIES, TRANSLATED_FORMS } from '../../values/legal-forms.js';
import { plainForms, ocrShapeOf } from '../letters.js';
import { memoizedName } from '../memoize-name.js';
import {
  ABBREVIATIONS,
  DESCRIPTIONS,
  GENERIC_WORDS,
  GROUP_WORDS,
  OPENING_WORDS,
  PLACE_WORDS,
  TRADE_WORDS,
} from '../words/company-words.js';
import { COMMON_FAMILY_NAMES, SYLLABIC_FAMILY_NAMES } from '../words/personal-names.js';

/** A company's name, taken apart. */
export interface OrganizationName {
  /** What is left without the legal form; common words are in their listed form. */
  words: string[];
  /** The words as printed, without spaces, so that Saint Gobain meets SaintGobain. */
  letters: string;
  /** The families that its legal form can belong to; none for a bare name. */
  families: string[];
  /** The first letter of each word of the legal form. */
  formInitials: string;
  /** How many words had an OCR error corrected. */
  ocrErrors: number;
}

export type WordKind = 'group' | 'generic' | 'trade' | 'place' | 'opening';

const KINDS = new Map<string, WordKind>([
  ...[...OPENING_WORDS, ...COMMON_FAMILY_NAMES, ...SYLLABIC_FAMILY_NAMES].map((word) => [word, 'opening'] as const),
  ...PLACE_WORDS.map((word) => [word, 'place'] as const),
  ...TRADE_WORDS.map((word) => [word, 'trade'] as const),
  ...GENERIC_WORDS.map((word) => [word, 'generic'] as const),
  ...GROUP_WORDS.map((word) => [word, 'group'] as const),
]);
const ABBREVIATED = new Map(Object.entries(ABBREVIATIONS));

/** In a common word this long, one wrong letter is an OCR error and not another word. */
const SHORTEST_CORRECTED = 9;
const CORRECTABLE = [
  ...GROUP_WORDS,
  ...GENERIC_WORDS,
  ...TRADE_WORDS,
  'incorporated',
  'corporation',
  'aktiengesellschaft',
].filter((word) => word.length >= SHORTEST_CORRECTED);

const FAMILIES = new Map<string, string[]>();
for (const { form, family } of LEGAL_FORM_FAMILIES) {
  const shape = ocrShapeOf(form);
  FAMILIES.set(shape, [...(FAMILIES.get(shape) ?? []), family, ...(TRANSLATED_FORMS[family] ?? [])]);
}
/** In words, as in S.A. de C.V. */
const LONGEST_FORM = 5;
/** Forms that are also words or initials. Before another form they belong to the name: Norvane IP B.V., Coral Spa Inc. */
const WORDLIKE_FORM = /^(?:(?!co)..|spa|lid)$/;
/** What may follow any form: AG & Co. KG, AB (publ). */
const AFTER_A_FORM = ['andco', 'co', 'publ', ...DESCRIPTIONS];

/** Undefined for a rare word. A German compound is of the kind of its last part. */
export const kindOf = (word: string): WordKind | undefined =>
  KINDS.get(word) ?? (/.{4}(?:systeme|technik|werke|elektronik)$/.test(word) ? 'trade' : undefined);

const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/s$/, '');

function listedForm(word: string): string {
  return ABBREVIATED.get(word) ?? (!KINDS.has(word) && KINDS.has(singular(word)) ? singular(word) : word);
}

function corrected(word: string): string {
  if (word.length < SHORTEST_CORRECTED || KINDS.has(word)) return word;
  const shapes = [ocrShapeOf(word), ocrShapeOf(singular(word))];
  return CORRECTABLE.find((listed) => shapes.some((shape) => distance(shape, ocrShapeOf(listed)) <= 1)) ?? word;
}

export const initialsOf = (words: readonly string[]): string =>
  words.map((word) => (/^(?:and|of|de|des|for|the)$/.test(word) ? '' : word[0])).join('');

/** The largest number of words at one end that pass the test when joined. Never the whole name. */
function countAtEnd(words: string[], end: 'first' | 'last', test: (joined: string) => boolean): number {
  for (let count = Math.min(LONGEST_FORM, words.length - 1); count > 0; count--) {
    const taken = end === 'first' ? words.slice(0, count) : words.slice(-count);
    if (test(taken.join(''))) return count;
  }
  return 0;
}

function parse(text: string): OrganizationName {
  const printed =
    text
      .replace(/[&+]/g, ' and ')
      .replace(/['’]/g, '')
      .replace(/\bsemi-(?=c)/, 'semi')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const listed = printed.map((word, i) => (i === 0 && ABBREVIATED.has(word) ? word : listedForm(word)));
  // The first word is the brand, where one letter tells companies apart.
  const words = listed.map((word, i) => (i === 0 ? word : corrected(word)));
  const ocrErrors = words.filter((word, i) => word !== listed[i]).length;

  const forms: string[] = [];
  let start = 0;
  const startsName = (word: string): boolean => DESCRIPTIONS.includes(word) || LEADING_FORMS.includes(word);
  for (let count; (count = countAtEnd(words, 'first', startsName));) {
    forms.push(words.splice(0, count).join(''));
    start += count;
  }
  let formInitials = '';
  let following: string | undefined;
  const endsName = (word: string): boolean =>
    DESCRIPTIONS.includes(word) ||
    (FAMILIES.has(ocrShapeOf(word)) && (!following || AFTER_A_FORM.includes(following) || !WORDLIKE_FORM.test(word)));
  for (let count; (count = countAtEnd(words, 'last', endsName));) {
    const taken = words.splice(-count);
    forms.push((following = taken.join('')));
    formInitials = following[0] + formInitials;
  }
  // A name may carry its own acronym: BSH Bosch und Siemens Hausgeräte, Leshan Radio Company (LRC).
  if (words.length > 2 && words[0] === initialsOf(words.slice(1))) {
    words.shift();
    start++;
  } else if (words.length > 2 && words.at(-1) === initialsOf(words.slice(0, -1))) words.pop();

  // "Co." beside another form, as in Co., Ltd. and GmbH & Co. KG, says nothing of its own.
  const significant = forms.filter((form) => !/^(?:and)?co(?:mpany)?$/.test(form));
  const families = (significant.length ? significant : forms).flatMap((form) => FAMILIES.get(ocrShapeOf(form)) ?? []);
  return { words, letters: printed.slice(start, start + words.length).join(''), families, formInitials, ocrErrors };
}

/** One reading, or two where the name has an umlaut. */
export const readOrganization = memoizedName((text): OrganizationName[] => plainForms(text).map(parse));
