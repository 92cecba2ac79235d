import type { GraphReader } from '../graph/graph-store.js';
import { openGraph, type OpenGraph, type StoreOptions } from '../server/stores.js';

/** Outdated links are renewed when the graph opens. Extraction takes longer, so it is left to the user. */
export async function suggestReextract(store: GraphReader): Promise<void> {
  if ((await store.outdatedDocuments('extraction', 1)).length === 0) return;
  console.error(
    'Some documents were extracted by older rules. Run "factloom reextract" to bring their text, tables, facts and records up to date. It needs no OCR, and keeps all decisions.',
  );
}

/** Opens the graph for as long as `use` runs, and first tells the user if it needs `reextract`. */
export async function withGraph<T>(options: StoreOptions, use: (opened: OpenGraph) => Promise<T>): Promise<T> {
  const opened = await openGraph(options);
  return suggestReextract(opened.graph.store)
    .then(() => use(opened))
    .finally(opened.close);
}
