import type { GraphReader } from '../graph/graph-store.js';
import type { FactSelection, StoredFact } from '../graph/queries.js';

/** The DataLoader key for a selection of a document's facts. */
export const factsKey = (document: string, selection: FactSelection): string => JSON.stringify([document, selection]);

/** Undefined stands for everything. */
const union = <T>(lists: (readonly T[] | undefined)[]): T[] | undefined =>
  lists.includes(undefined) ? undefined : [...new Set((lists as T[][]).flat())].sort();

/** Serves simultaneous requests, such as for a patent's title and its date, with one read of their union. */
export async function readFacts(
  store: GraphReader,
  which: 'all' | 'held',
  keys: readonly string[],
): Promise<StoredFact[][]> {
  const wanted = keys.map((key) => JSON.parse(key) as [document: string, selection: FactSelection]);
  const documents = [...new Set(wanted.map(([document]) => document))];
  const found = await store.factsOf(documents, which, {
    labels: union(wanted.map(([, { labels }]) => labels)),
    fields: union(wanted.map(([, { fields }]) => fields)),
  });
  return wanted.map(([document, { labels }]) =>
    found[documents.indexOf(document)]!.filter(({ label }) => labels?.includes(label) ?? true),
  );
}
