import type { DocumentClass } from '../../domain/document-class.js';
import { type Page, pageText } from '../../domain/page.js';
import { folded } from '../../values/folding.js';
import { CODE } from './datasheets.js';
import { sheetsBeforeHeading } from './drawing-sheets.js';
import { FORMS, showsSum } from './forms.js';
import { AMOUNT } from './content-pages.js';
import { factsOfType, type Trial } from './genre.js';
import { genreOf } from './first-page-finder.js';
import { type SourcePage, sourcePage } from './source-page.js';
import { requestedLaterPages } from './later-pages.js';
import { identityOf, isNumberedAfter } from './page-identity.js';
import { PATENTS } from './patents.js';

/** A shorter phrase turns up inside other words. */
const SHORTEST_PHRASE = 4;

/** A Japanese front page continues at the end of its gazette, under these words. */
const FRONT_PAGE_RESUMED = /フロント\s?ペ.ジの続き|第.頁の続き/;

/**
 * A title in the class's own words, such as "Electrical Characteristics", only heads a section. Patents are exempt,
 * since every patent's title names its office.
 */
function isSectionTitle(title: string, documentClass: DocumentClass): boolean {
  if (genreOf(documentClass) === PATENTS) return false;
  const phrases = [...documentClass.signs, ...documentClass.labels.flatMap(({ aliases }) => aliases)].map(folded);
  return phrases.some((phrase) => phrase.length >= SHORTEST_PHRASE && title.includes(phrase));
}

/** Whether a page has a title of its own, and no name, running head or page number that ties it to those before. */
function isForeign(page: Page, before: readonly Page[], trial: Trial): boolean {
  const identity = identityOf(page);
  if (identity.title === '' || isSectionTitle(identity.title, trial.documentClass)) return false;
  const known = { ...trial, facts: trial.facts.filter((fact) => fact.page < page.number) };
  const issuers = genreOf(trial.documentClass) === PATENTS ? [] : factsOfType(known, 'maker', 'name');
  const names = [...genreOf(trial.documentClass).names(known), ...issuers.map(({ value }) => value)];
  const text = folded(pageText(page));
  if (names.length === 0 || names.some((name) => text.includes(folded(name)))) return false;
  const earlier = before.map(identityOf);
  const isRunningHead = (word: string): boolean => CODE.test(word) && earlier.some(({ words }) => words.includes(word));
  return !identity.saysLater && !isNumberedAfter(identity, earlier.at(-1)!) && !identity.words.some(isRunningHead);
}

/**
 * The pages before an attached document of no class. It stays part of the current document, but must not supply facts.
 * Only the class's first pages are checked, up to the last one with a fact.
 */
export function beforeForeignPages(pages: readonly Page[], trial: Trial): readonly Page[] {
  const end = pages.slice(0, trial.documentClass.pages).at(-1)!.number;
  const last = Math.max(...trial.facts.map(({ page }) => page).filter((page) => page <= end));
  const at = pages.findIndex((page, i) => i > 0 && page.number <= last && isForeign(page, pages.slice(0, i), trial));
  return at < 0 ? pages : pages.slice(0, at);
}

/** Skips the drawing sheets before an old US patent's heading. The number of laid-out pages stays the same. */
export function withoutDrawingSheets(
  pages: readonly Page[],
  later: readonly SourcePage[],
): { pages: readonly Page[]; later: readonly SourcePage[] } {
  const all = [...pages.map(sourcePage), ...later];
  const sheets = sheetsBeforeHeading(all);
  if (sheets === 0) return { pages, later };
  const end = sheets + pages.length;
  return { pages: all.slice(sheets, end).map((page) => page.laidOut()), later: all.slice(end) };
}

/**
 * The pages that a class reads: its first ones, and later ones that its value types ask for. A form's total follows all
 * its items, however many pages they fill, so the page with the total replaces the last of the first pages.
 */
export function pagesFor(documentClass: DocumentClass, pages: readonly Page[], later: readonly SourcePage[]): Page[] {
  const front = pages.slice(0, documentClass.pages);
  if (pages.length + later.length === front.length) return front;
  const all = [...pages.map(sourcePage), ...later];
  const requested = requestedLaterPages(documentClass, all.slice(front.length)).map((page) => page.laidOut());
  const resumed =
    genreOf(documentClass) === PATENTS ? all.findLastIndex(({ text }) => FRONT_PAGE_RESUMED.test(text)) : -1;
  if (resumed > 1) return [front[0]!, ...all.slice(resumed, resumed + front.length - 1).map((page) => page.laidOut())];
  if (genreOf(documentClass) !== FORMS || front.length < 2) return [...front, ...requested];
  const end = all.findIndex(({ text }) => !AMOUNT.test(text) || showsSum(text, documentClass));
  const isClosing = end >= front.length && showsSum(all[end]!.text, documentClass);
  return [...(isClosing ? front.with(-1, all[end]!.laidOut()) : front), ...requested];
}
