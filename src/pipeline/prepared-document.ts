import type { DocumentGraph, StoredPage } from '../domain/document-graph.js';
import type { Spelling } from '../domain/entity.js';
import type { ExtractedDocument } from '../domain/fact.js';
import { type Page, pageText } from '../domain/page.js';
import { withRow } from '../graph/rows.js';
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

export function prepared(document: ExtractedDocument, { spellings, ...links }: SpelledLinks): Prepared {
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
  return { graph: withRow(graph), spellings };
}
