import type { Entity } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import type { EntityType } from '../domain/fact.js';
import { entitiesMatchingName, entitiesLike } from '../pipeline/name-lookup.js';
import { TYPO_TOLERANT_TYPES } from '../search/typos.js';
import type { Context } from './context.js';

/** An entity's id. No real name looks like this. */
const ENTITY_ID = /^[0-9a-f]{20}$/;
const NAMESAKES_SHOWN = 5;

type Wanted = EntityType | 'maker';

const describeEntities = (entities: readonly Entity[]): string =>
  entities
    .slice(0, NAMESAKES_SHOWN)
    .map((entity) => `${entity.type} "${entity.name}" (${entity.id})`)
    .join(', ');

/** In a filter on makers, an ambiguous name can only mean the companies that make some part. */
async function makersAmong({ store }: Context, entities: Entity[]): Promise<Entity[]> {
  const ids = entities.map(({ id }) => id);
  const parts = await store.relationsOf(ids, 'MAKES', 'out', { first: 0 });
  const makers = entities.filter((_, i) => parts[i]!.total > 0);
  return makers.length > 0 ? makers : entities;
}

/**
 * Finds the entity with a name. An ambiguous name is an error, since any choice could be wrong. So is a near miss,
 * since an empty answer would hide the typo.
 */
export async function findEntityByName(context: Context, name: string, wanted?: Wanted): Promise<Entity | null> {
  const type = wanted === 'maker' ? 'Organization' : wanted;
  let found = await entitiesMatchingName(context.store, context.graph, name, type);
  if (found.length > 1 && wanted === 'maker') found = await makersAmong(context, found);
  if (found.length === 1) return found[0]!;
  if (found.length > 1) {
    const message = `"${name}" names ${found.length} entities, among them ${describeEntities(found)}. Give the id of one.`;
    throw new FactloomError('AMBIGUOUS_NAME', message);
  }
  const isSpelt = (kind: EntityType): boolean => TYPO_TOLERANT_TYPES.includes(kind);
  const near = !type || isSpelt(type) ? await entitiesLike(context.store, name, type) : [];
  const offered = near.filter((entity) => isSpelt(entity.type));
  if (offered.length === 0) return null;
  throw new FactloomError('NOT_FOUND', `Nothing is named "${name}". Did you mean ${describeEntities(offered)}?`);
}

/** Arguments take an entity by its id, present or former, or by any spelling. */
export function findEntity(context: Context, reference: string, type?: Wanted): Promise<Entity | null> {
  return ENTITY_ID.test(reference) ? context.entity(reference) : findEntityByName(context, reference, type);
}

export const UNKNOWN_ID = 'unknown';

/** The id to filter by. An unknown entity gets an id that matches nothing. */
export async function filterId(
  context: Context,
  reference?: string | null,
  type?: Wanted,
): Promise<string | undefined> {
  if (reference === undefined || reference === null) return undefined;
  return (await findEntity(context, reference, type))?.id ?? UNKNOWN_ID;
}
