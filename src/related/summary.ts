import { firstPageOf } from '../domain/origin.js';
import type { GraphReader } from '../graph/graph-store.js';
import type { StoredDocument } from '../graph/queries.js';

/** The texts that say what a document is about. Any may be empty. */
export interface Summary {
  title: string;
  abstract: string;
  /** The lines of prose on its first pages. */
  opening: string;
}

/** A datasheet's `type` is its title. */
const [TITLES, ABSTRACT] = [['title', 'type'], 'abstract'];
/** Later pages are details, tables and notices, and made the ranking worse. */
const OPENING_PAGES = 2;
/** Boilerplate that all of a maker's datasheets share. */
const NOTICE = /warrant|liabilit|trademark|copyright|©|reserves the right|www\.|rohs|lead[- ]free|halogen/i;
const MIN_WORDS = 3;

const isProse = (line: string): boolean =>
  (line.match(/\p{Ll}{3,}|[\p{sc=Han}\p{sc=Hangul}]{2}/gu)?.length ?? 0) >= MIN_WORDS && !NOTICE.test(line);

export async function summariesOf(store: GraphReader, documents: readonly StoredDocument[]): Promise<Summary[]> {
  const ids = documents.map(({ id }) => id);
  const stated = await store.factsOf(ids, 'held', { labels: [...TITLES, ABSTRACT], fields: ['value'] });
  const summaries: Summary[] = [];
  for (const [i, document] of documents.entries()) {
    const valueOf = (labels: string[]): string => stated[i]!.find(({ label }) => labels.includes(label))?.value ?? '';
    const [abstract, from] = [valueOf([ABSTRACT]), firstPageOf(document)];
    // The rest of a patent's front page is names and addresses.
    const isFrontPage = abstract !== '' && document.pageCount === 1;
    const [pages = []] = isFrontPage ? [] : await store.pagesOf([document.id], { from, to: from + OPENING_PAGES - 1 });
    const lines = pages.flatMap(({ text }) => text.split('\n'));
    summaries.push({ title: valueOf(TITLES), abstract, opening: lines.filter(isProse).join('\n') });
  }
  return summaries;
}
