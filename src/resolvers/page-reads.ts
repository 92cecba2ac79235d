import pLimit from 'p-limit';
import type { StoredPage } from '../domain/document-graph.js';
import type { GraphReader } from '../graph/graph-store.js';

/** With their words, this many pages take some megabytes. */
export const PAGES_PER_READ = 50;
/** Shared by all requests, so that the memory for pages does not grow with the number of clients. */
const pageReads = pLimit(4);

/** A page in a list. Words take thirty times the memory of text, so they are dropped and read again if selected. */
export type ListedPage = StoredPage | (Omit<StoredPage, 'words' | 'rules'> & { document: string });

export const wholePages = (store: GraphReader, documents: readonly string[], from: number, to: number) =>
  pageReads(() => store.pagesOf(documents, { from, to }));

function withoutWords(page: StoredPage, document: string): ListedPage {
  const listed: Partial<StoredPage> = { ...page };
  delete listed.words;
  delete listed.rules;
  return { ...listed, document } as ListedPage;
}

export async function listedPages(store: GraphReader, documents: readonly string[], first: number, count: number) {
  const pages = documents.map((): ListedPage[] => []);
  for (let from = first; from < first + count; from += PAGES_PER_READ) {
    const found = await wholePages(store, documents, from, Math.min(from + PAGES_PER_READ, first + count) - 1);
    documents.forEach((document, i) => pages[i]!.push(...found[i]!.map((page) => withoutWords(page, document))));
  }
  return pages;
}
