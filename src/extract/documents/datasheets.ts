import { maker } from '../../values/maker.js';
import { partNumber } from '../../values/part-number.js';
import { factsOfType, type FirstPage, type Genre, type PagePreview, SURE, sureLabels, type Trial } from './genre.js';
import { isNumberedAfter, shows } from './page-identity.js';

/** The headings with which a datasheet introduces its part. */
const INTRODUCTION =
  /^[^\p{L}\n]{0,6}(?:(?:key|main|product|general|device|special) )?(?:features?|description|applications|highlights|benefits|特[点性征長]|概述|概要)(?!\p{L}).{0,24}$/imu;
/** Later pages have descriptions and applications too, but seldom features. */
const FEATURES = /^[^\p{L}\n]{0,6}(?:\p{L}+ )?features\b.{0,24}$/imu;
/** The least signs on a first page, with such a heading and without. Package drawings and notices show three. */
const [MIN_SIGNS, MIN_SIGNS_UNINTRODUCED] = [2, 4];
/** A page with this many has ratings on it, and needs less else to be a first page. */
const MANY_SIGNS = 8;
/** A word that may be a part's number, and is not a year. */
export const CODE = /^(?!(?:19|20)\d\d$)(?=.*\d).{4,}$/u;

const isIntroduced = ({ text }: { text: string }): boolean => INTRODUCTION.test(text);
const partsOf = (trial: Trial): string[] => factsOfType(trial, 'part-number').map(({ value }) => value);
const titleParts = (firstPage: FirstPage): string[] =>
  partsOf(firstPage).filter((part) => shows(firstPage.identity(), part));

function followsInNumber(page: PagePreview): boolean {
  const before = page.before();
  return before !== undefined && isNumberedAfter(page.identity(), before);
}

/** Whether a page continues the previous one, by its page number or a running head. */
function continuesPrevious(page: PagePreview): boolean {
  const { words, saysFirst } = page.identity();
  const codes = words.filter((word) => CODE.test(word));
  const repeats = !saysFirst && codes.some((code) => page.before()?.words.includes(code));
  if (FEATURES.test(page.text)) return repeats && followsInNumber(page);
  return codes.length === 0 || followsInNumber(page) || (repeats && !isIntroduced(page));
}

function makersDiffer(...trials: Trial[]): boolean {
  const [a, b] = trials.map((trial) => factsOfType(trial, 'maker').find(({ confidence }) => confidence >= SURE));
  return Boolean(a && b && !maker.same(a.value, b.value));
}

/** Classes whose documents are about parts. */
export const DATASHEETS: Genre = {
  mayBeFirstPage: (page) =>
    page.signs >= (isIntroduced(page) ? MIN_SIGNS : MIN_SIGNS_UNINTRODUCED) && !continuesPrevious(page),

  isFirstPage(firstPage) {
    const hasTitlePart = titleParts(firstPage).length > 0;
    const others = sureLabels(factsOfType(firstPage, 'headline', 'maker')) + Number(firstPage.signs >= MANY_SIGNS);
    if (hasTitlePart) return others >= (FEATURES.test(firstPage.text) ? 0 : isIntroduced(firstPage) ? 1 : 2);
    return FEATURES.test(firstPage.text) && (others >= 2 || firstPage.signs >= MANY_SIGNS);
  },

  names: partsOf,

  differs(firstPage, current) {
    const [parts, known, identity] = [titleParts(firstPage), partsOf(current), firstPage.identity()];
    const startsOver = isIntroduced(firstPage) && isIntroduced(current);
    // Many makers sell the same part. A datasheet may also come after a notice from the firm that bought its maker.
    if (startsOver && makersDiffer(firstPage, current)) return true;
    const showsKnown = known.some((part) => shows(identity, part));
    if (followsInNumber(firstPage)) return startsOver && parts.length > 0 && known.length > 0 && !showsKnown;
    if (startsOver && identity.saysFirst) return true;
    // With a whole first page each, 1N4148 and 1N4148W are two datasheets. Elsewhere a longer number is a variant.
    const isKnown = (part: string): boolean => known.some((other) => partNumber.same(part, other));
    if (startsOver && FEATURES.test(firstPage.text) && parts.length > 0 && known.length > 0)
      return !parts.some(isKnown);
    // A title such as 74HC/HCT595 shows none of its parts in full.
    if (parts.length === 0 && partsOf(firstPage).some(isKnown)) return false;
    return !showsKnown && !parts.some((part) => current.shows(part));
  },
};
