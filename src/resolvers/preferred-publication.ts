import { CLAIMS } from '../domain/claim.js';
import { EVERY_ITEM } from '../graph/listing.js';
import type { StoredDocument } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { isOfficeFile } from '../ingest/formats/office/signatures.js';
import type { Entity } from '../schema/entity.js';
import { readPatentNumber } from '../values/patent-number.js';
import type { Context } from './context.js';

const OWN_FACTS = { labels: ['publication_number', 'publication_date'], fields: ['label', 'value'] as const };

/**
 * The document from which a patent's claims and description are taken. Prefers, in order: one that has claims, a later
 * kind code (B before A), a later date, a reviewed one, the office's XML (free of OCR errors), and more pages.
 */
export async function preferredPublication({ id }: Entity, context: Context): Promise<StoredDocument | undefined> {
  const documents = await context.describing(id);
  if (documents.length < 2) return documents[0];
  const reviewed = await context.store.findDocuments({ entity: id, reviewed: true }, EVERY_ITEM);
  const ranked = await Promise.all(
    documents.map(async (document) => {
      const [claims, facts] = await Promise.all([
        context.recordsOf(document.id, { kind: CLAIMS }, { first: 1 }, []),
        context.factsOf(document.id, 'held', OWN_FACTS),
      ]);
      const [number = '', date = ''] = OWN_FACTS.labels.map((name) => facts.find(({ label }) => label === name)?.value);
      const level = readPatentNumber(number)?.kind.charAt(0) ?? '';
      const isReviewed = reviewed.items.some(({ item }) => item.id === document.id);
      return { document, key: [claims.total > 0, level, date, isReviewed, isOfficeFile(document)].join(' ') };
    }),
  );
  return ranked.sort((a, b) => ascending(b.key, a.key) || b.document.pageCount - a.document.pageCount)[0]!.document;
}
