import type { DocumentGraph, StoredPage } from '../domain/document-graph.js';
import type { Spelling } from '../domain/entity.js';
import type { ExtractedDocument } from '../domain/fact.js';
import { type Page, pageText } from '../domain/page.js';
import { type LayoutRow, layoutRow, withRow } from '../graph/rows.js';
import type { SpelledLinks } from '../link/link-builder.js';

/**
 * Copies getters and not their values, so that words still unpack on demand. A long document's would not fit in memory.
 */
function storedPage(page: Page & { text?: string }): StoredPage {
  const properties: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(page);
  return Object.defineProperties({ text: page.text ?? pageText(page) }, properties) as StoredPage;
}

/** A document as a store takes it, with the spellings that must be linked first. */
export interface PreparedDocument {
  graph: DocumentGraph;
  spellings: Spelling[];
}

/**
 * A document's pages and tables in their stored form. A reader can make this, which spares the one process that writes.
 */
export const storedLayout = (id: string, { pages, tables }: Pick<ExtractedDocument, 'pages' | 'tables'>): LayoutRow =>
  layoutRow(id, { pages: pages.map(storedPage), tables });

export function prepareDocument(
  document: ExtractedDocument & { layout?: LayoutRow },
  { spellings, ...links }: SpelledLinks,
): PreparedDocument {
  const { id, name, mediaType, origin, facts, records, tables } = document;
  const pages = document.pages.map(storedPage);
  const graph: DocumentGraph = {
    id,
    name,
    mediaType,
    origin,
    class: document.class,
    pages,
    tables,
    facts,
    records,
    ...links,
  };
  return { graph: withRow(graph, document.layout), spellings };
}
