import type { Entity } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import type { EntityType } from '../domain/fact.js';
import type { Context } from './context.js';

/** No name is twenty hexadecimal digits. */
const ENTITY_ID = /^[0-9a-f]{20}$/;
const NAMESAKES_SHOWN = 5;

/** The one entity that a name means. A name that means several is an error, since any choice could be wrong. */
export async function entityNamed(context: Context, name: string, type?: EntityType): Promise<Entity | null> {
  const found = await context.graph.entitiesNamed(name, type);
  if (found.length <= 1) return found[0] ?? null;
  const shown = found.slice(0, NAMESAKES_SHOWN).map((entity) => `${entity.type} "${entity.name}" (${entity.id})`);
  throw new FactloomError(
    'AMBIGUOUS_NAME',
    `"${name}" names ${found.length} entities, among them ${shown.join(', ')}. Give the id of one.`,
  );
}

/** Arguments take an entity by its id, present or former, or by any spelling. */
export function entityMeant(context: Context, reference: string, type?: EntityType): Promise<Entity | null> {
  return ENTITY_ID.test(reference) ? context.entity(reference) : entityNamed(context, reference, type);
}

/** The id to filter by. What the graph does not know gets an id that nothing has. */
export async function filterId(
  context: Context,
  reference?: string | null,
  type?: EntityType,
): Promise<string | undefined> {
  if (reference === undefined || reference === null) return undefined;
  return (await entityMeant(context, reference, type))?.id ?? 'unknown';
}
