import type { Cluster } from '../domain/entity.js';
import { groupsOf } from '../domain/grouped-by.js';
import { decisionsFromRows } from './decision-rows.js';
import type { MaybePromise, OwnedSpelling, Reads } from './engine.js';
import type { GraphReader, GraphStreams } from './graph-store.js';
import { EVERY_ITEM } from './listing.js';
import { withDismissed, findSpellings } from './lookups.js';
import { ascending } from './sort-key.js';

/** Documents come with their pages, so a batch of them is kept small. */
const DOCUMENTS_PER_BATCH = 50;
const ROWS_PER_BATCH = 1000;

async function* batches<T>(next: (after: string) => MaybePromise<T[]>, keyOf: (item: T) => string) {
  for (let batch = await next(''); batch.length > 0; batch = await next(keyOf(batch.at(-1)!))) yield batch;
}

function clusterOf(own: readonly OwnedSpelling[]): Cluster {
  const { id, type, name, dismissed } = own[0]!.owner;
  const spellings = own.map(({ id, type, text, blocks, context }) => ({
    id,
    type,
    text,
    blocks,
    ...(context && { context }),
  }));
  return { entity: withDismissed({ id, type, name }, dismissed), spellings };
}

export function graphStreams(reads: Reads, reader: GraphReader): GraphStreams {
  const ids = (kind: 'document' | 'entity', limit: number) =>
    batches((after) => reads.idsAfter(kind, after, limit), String);
  return {
    async *allDocuments() {
      for await (const batch of ids('document', DOCUMENTS_PER_BATCH)) {
        const states = await reader.documentStates(batch);
        const stored = states.map(({ id }) => id);
        const [pages, tables] = await Promise.all([reader.pagesOf(stored), reader.tablesOf(stored, EVERY_ITEM)]);
        yield states.map((state, index) => {
          const own = tables[index]!.items.map(({ item }) => item);
          return { ...state, pages: pages[index]!, ...(own.length > 0 && { tables: own }) };
        });
      }
    },

    async *allClusters() {
      for await (const batch of ids('entity', ROWS_PER_BATCH)) {
        const spellings = await findSpellings(reads, 'entity', batch);
        spellings.sort((a, b) => ascending(a.entity, b.entity) || ascending(a.id, b.id));
        yield groupsOf(spellings, ({ entity }) => entity).map(clusterOf);
      }
    },

    allSuggestions: () =>
      batches(
        (after) => reads.suggestionsAfter(after, ROWS_PER_BATCH),
        ({ first }) => first,
      ),
    allDecisions: () =>
      batches(
        async (after) => decisionsFromRows(await reads.decisionsAfter(after, ROWS_PER_BATCH)),
        ({ id }) => id,
      ),
    allRedirects: () =>
      batches(
        (after) => reads.redirectsAfter(after, ROWS_PER_BATCH),
        ({ id }) => id,
      ),
  };
}
