import type { DocumentGraph, StoredPage } from '../domain/document-graph.js';
import type { Spelling } from '../domain/entity.js';
import type { ExtractedDocument } from '../domain/fact.js';
import { type Page, pageText } from '../domain/page.js';
import { type LayoutRow, layoutRow, withRow } from '../graph/rows.js';
import type { SpelledLinks } from '../link/link-builder.js';

/** A page's words may be unpacked on demand, and stay so: a long document's would not all fit in memory. */
function storedPage(page: Page & { text?: string }): StoredPage {
  const properties: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(page);
  return Object.defineProperties({ text: page.text ?? pageText(page) }, properties) as StoredPage;
}

/** A document as a store takes it, with the spellings that must be linked first. */
export interface Prepared {
  graph: DocumentGraph;
  spellings: Spelling[];
}

/** A document's pages and tables as a store keeps them. A reader can make this, and so spare the one process that writes. */
export const storedLayout = (id: string, { pages, tables }: Pick<ExtractedDocument, 'pages' | 'tables'>): LayoutRow =>
  layoutRow(id, { pages: pages.map(storedPage), tables });

export function prepared(
  document: ExtractedDocument & { layout?: LayoutRow },
  { spellings, ...links }: SpelledLinks,
): Prepared {
  const { id, name, mediaType, origin, facts, records, tables } = document;
  const graph: DocumentGraph = {
    id,
    name,
    mediaType,
    origin,
    class: document.class,
    pages: document.pages.map(storedPage),
    tables,
    facts,
    records,
    ...links,
  };
  return { graph: withRow(graph, document.layout), spellings };
}
