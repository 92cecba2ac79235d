import { enclosing } from '../domain/box.js';
import type { RawPage } from '../domain/page.js';
import { hashOf } from '../ml/bags.js';
import { unaccented } from '../values/folding.js';
import { bodyTypeSize } from './features/placement.js';

/** What a class's training examples have in common, for recognising its documents. Words are kept as hashes. */
export interface Profile {
  /** Each word that recurs on their first pages, with the share of them that print it. */
  words: [hash: number, share: number][];
  /** The least and the greatest width of the printed area, in type heights. */
  widths: [number, number];
  /** The least cosine at which a document belongs to the class. */
  least: number;
}

/** The hashed words of a first page, and the width of its printed area in type heights. */
export interface PageSummary {
  words: Set<number>;
  width?: number;
}

/** Words that every English text has, which therefore tell nothing about the class. */
const COMMON = new Set(
  'the and for are not with from this that you your our all any has have was will its per'.split(' '),
);

/** Summarizes plain text, whose width is not known. */
export function summarizeText(text: string): PageSummary {
  const words = unaccented(text).match(/\p{L}{3,}|\p{Lo}/gu) ?? [];
  return { words: new Set(words.filter((word) => !COMMON.has(word)).map((word) => hashOf(word))) };
}

export function summarizePage(page: RawPage): Required<PageSummary> {
  const legible = page.words.filter(({ text, confidence }) => text.length > 2 && confidence > 0.8);
  return {
    ...summarizeText(page.words.map(({ text }) => text).join(' ')),
    width: legible.length ? enclosing(legible).width / bodyTypeSize(page) : 0,
  };
}

/** The cosine between the shares and the page's words, so that much other text counts against a page. */
export function cosine(shares: Profile['words'], { words }: PageSummary): number {
  const shared = shares.reduce((sum, [word, share]) => sum + (words.has(word) ? share : 0), 0);
  return shared && shared / Math.sqrt(shares.reduce((sum, [, share]) => sum + share ** 2, 0) * words.size);
}

/** How similar a page is to the examples. From 1 up, it belongs to their class. */
export function likeness({ words, widths, least }: Profile, page: PageSummary): number {
  const misfit = page.width === undefined ? 1 : Math.max(1, widths[0] / page.width, page.width / widths[1]);
  return cosine(words, page) / least / misfit ** 2;
}
