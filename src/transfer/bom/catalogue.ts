import type { Entity } from '../../domain/entity.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { type Orderable, ORDERABLES } from '../../domain/orderable.js';
import type { GraphReader } from '../../graph/graph-store.js';
import { EVERY_ITEM } from '../../graph/listing.js';
import type { PartSheet, StoredRecord } from '../../graph/queries.js';
import { ascending } from '../../graph/sort-key.js';
import { orderKeyOf } from '../../link/order-numbers.js';
import { orderKey } from '../../values/part-number.js';

/** An order number as one datasheet lists it. */
export interface ListedOrderNumber
  extends Orderable, Pick<StoredRecord, 'id' | 'document' | 'page' | 'confidence' | 'status'> {
  key: string;
}

/** A part with its datasheets, and the order numbers that they list for it. */
export interface CatalogueEntry {
  part: Entity;
  sheets: PartSheet[];
  listed: ListedOrderNumber[];
}

/** Sized so that one read takes a few hundredths of a second. */
const [PARTS_PER_READ, DATASHEETS_PER_READ] = [200, 50];

export async function inBatches<In, Out>(
  items: readonly In[],
  size: number,
  read: (batch: In[]) => Promise<Out[]>,
): Promise<Out[]> {
  const results: Out[][] = [];
  for (let at = 0; at < items.length; at += size) results.push(await read(items.slice(at, at + size)));
  return results.flat();
}

/** The order numbers that each document lists, by document id and then by order key. */
async function listedIn(
  store: GraphReader,
  documents: string[],
): Promise<Map<string, Map<string, ListedOrderNumber[]>>> {
  const listings = await inBatches(documents, DATASHEETS_PER_READ, (batch) =>
    store.recordsOf(batch, { kind: ORDERABLES, held: true }, EVERY_ITEM, ['columns', 'page', 'confidence', 'status']),
  );
  const listedOf = ({
    item: { id, document, page, confidence, status, columns },
  }: {
    item: StoredRecord;
  }): ListedOrderNumber => ({
    ...(columns as unknown as Orderable),
    ...{ id, document, page, confidence, status, key: orderKey(String(columns.number)) },
  });
  return new Map(documents.map((id, i) => [id, groupedBy(listings[i]!.items.map(listedOf), ({ key }) => key)]));
}

/** The entries of these parts, by id. A part that no datasheet describes has none. */
export async function catalogueOf(store: GraphReader, parts: readonly string[]): Promise<Map<string, CatalogueEntry>> {
  const ids = [...new Set(parts)];
  const [sheets, spellings] = await Promise.all([
    inBatches(ids, PARTS_PER_READ, (batch) => store.sheetsOf(batch)),
    inBatches(ids, PARTS_PER_READ, (batch) => store.spellingsOf(batch)),
  ]);
  // Take a number's part from the links, which follow people's decisions. The record's column may be outdated.
  const keys = new Map(ids.map((id) => [id, new Set<string>()]));
  for (const spelling of spellings) {
    const key = orderKeyOf(spelling);
    if (key) keys.get(spelling.entity)?.add(key);
  }
  const ordered = sheets.flat().filter(({ part }) => keys.get(part.id)?.size);
  const listed = await listedIn(store, [...new Set(ordered.map(({ document }) => document))]);
  const entryOf = (datasheets: PartSheet[]): CatalogueEntry => ({
    part: datasheets[0]!.part,
    sheets: datasheets,
    listed: datasheets
      .flatMap(({ document, part }) =>
        [...(keys.get(part.id) ?? [])].flatMap((key) => listed.get(document)?.get(key) ?? []),
      )
      .sort((a, b) => ascending(a.key, b.key)),
  });
  return new Map(ids.flatMap((id, i) => (sheets[i]!.length ? [[id, entryOf(sheets[i]!)] as const] : [])));
}
