import { FactloomError } from '../domain/errors.js';
import { distinctBy } from '../domain/grouped-by.js';
import { EVERY_ITEM } from '../graph/listing.js';
import type { AnyOf, Relation } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { spellingOf } from '../link/spelling.js';
import type { Context } from './context.js';
import { filterId, UNKNOWN_ID } from './references.js';

/** An entity's id, then those of its predecessors. */
export async function withPredecessors(context: Context, id: string, otherKeys: string[] = []): Promise<string[]> {
  const earlier = (await context.ownership()).entitiesFrom([id, ...otherKeys], 'predecessor');
  return [...new Set([id, ...earlier.map((entity) => entity.id)])];
}

/**
 * Like `filterId`, optionally with predecessors. The company need not be in any document: "onsemi" may find only
 * Fairchild's datasheets.
 */
export async function filterIds(
  context: Context,
  reference: string | null | undefined,
  { includePredecessors }: { includePredecessors?: boolean },
  type?: 'maker',
): Promise<AnyOf | undefined> {
  if (!includePredecessors || typeof reference !== 'string') return filterId(context, reference, type);
  const name = spellingOf('Organization', reference);
  const listed = name ? context.graph.aliases.successions.names.typed(name) : [];
  const id = await filterId(context, reference, type).catch((error: unknown) => {
    if (listed.length === 1 && error instanceof FactloomError && error.code === 'NOT_FOUND') return UNKNOWN_ID;
    throw error;
  });
  const ids = await withPredecessors(context, id!, id === UNKNOWN_ID && listed.length === 1 ? listed : []);
  return ids.length > 1 ? ids : id;
}

/**
 * The outgoing relations of several companies, one for each far end, preferring the first company's. All are read,
 * because two makers may spell one part differently, so that it sorts differently in their lists.
 */
export async function relationsFromAll(context: Context, ids: string[], type: string): Promise<Relation[]> {
  const lists = await context.store.relationsOf(ids, type, 'out', EVERY_ITEM);
  const all = lists.toReversed().flatMap(({ items }) => items);
  return distinctBy(all, ({ item }) => item.to.id)
    .sort((a, b) => ascending(String(a.position.at(-1)), String(b.position.at(-1))))
    .map(({ item }) => item);
}
