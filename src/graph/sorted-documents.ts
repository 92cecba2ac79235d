import type { FoundDocument, Reads } from './engine.js';
import { type Keyed, UNRANKED, type Window } from './listing.js';
import type { DocumentFilter, DocumentOrder } from './queries.js';

const SEPARATOR = '\u0001';

/** Decodes a cursor. By magnitude, the rank is the magnitude and the key an id. By value, the key has both. */
function lastSeen({ by }: DocumentOrder, { rank, key }: Window): { sorted: string | number; id: string } | undefined {
  if (key === '') return undefined;
  if (by === 'magnitude') return { sorted: rank, id: key };
  const at = key.lastIndexOf(SEPARATOR);
  return { sorted: key.slice(0, at), id: key.slice(at + 1) };
}

/**
 * First the documents that have a value, in the order of an index, and then the others by name. The second query runs
 * only when the first does not fill the page.
 */
export async function sortedDocuments(
  reads: Reads,
  filter: DocumentFilter,
  order: DocumentOrder,
  window: Window,
): Promise<Keyed<FoundDocument>[]> {
  const pastValues = window.rank === UNRANKED;
  const valued = pastValues ? [] : await reads.documentsByValue(filter, order, lastSeen(order, window), window.limit);
  const rows = valued.map(({ sorted, item }) =>
    typeof sorted === 'number'
      ? { rank: sorted, key: item.id, item }
      : { rank: 0, key: sorted + SEPARATOR + item.id, item },
  );
  if (rows.length === window.limit) return rows;
  const rest = { rank: 0, key: pastValues ? window.key : '', limit: window.limit - rows.length };
  const others = await reads.findDocuments({ ...filter, lacking: order.label }, rest);
  return [...rows, ...others.map((row) => ({ ...row, rank: UNRANKED }))];
}
